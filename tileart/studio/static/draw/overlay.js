// An answer on the board: the solution's picture, or the cells at fault.
// Pictures are too large to store, so the page remembers a few, and has the server draw any other again.
import { newestOnly } from "../lib/api.js";
import { questionOf, requestOf } from "./drawing.js";

const MOST_PICTURES = 12;

/** Keeps the board showing the drawing's answer. `remember(solution, picture)` spares a request for that picture. */
export function makeAnswerOverlay(drawing, board) {
  const requests = newestOnly();
  const pictures = new Map();
  const keyOf = (solution) => JSON.stringify([questionOf(drawing.get()), solution.mark]);
  let shownAnswer = null;

  function remember(solution, picture) {
    pictures.set(keyOf(solution), picture);
    const [oldestKey] = pictures.keys();
    if (pictures.size > MOST_PICTURES) pictures.delete(oldestKey);
  }

  async function show() {
    shownAnswer = drawing.get().answer;
    const { solution, reason } = shownAnswer;
    const picture = solution && pictures.get(keyOf(solution));
    requests.cancel();
    board.markFaults(reason?.cells ?? []);
    board.showPacking(picture);
    if (picture || !solution) return;

    const request = { ...requestOf(drawing.get()), placements: solution.placements };
    // Without its picture the board still shows the region, and main.js tells of a server that has gone.
    const result = await requests.run("draw/picture", request).catch(() => null);
    if (!result) return;
    remember(solution, result.picture);
    board.showPacking(result.picture);
  }

  drawing.watch(({ answer }) => {
    if (answer !== shownAnswer) show();
  });
  addEventListener("server-back", show);
  return { remember };
}
