// An answer on the board: the solution's picture, or the cells at fault.
import { newestOnly } from "../lib/api.js";
import { questionOf, requestOf } from "./drawing.js";

const PICTURES_KEPT = 12;

/** Pictures are too large to store, so the server draws one again if this page has not got it. */
export function answerOverlay(drawing, board) {
  const [requests, pictures] = [newestOnly(), new Map()];
  const keyOf = (solution) => JSON.stringify([questionOf(drawing.get()), solution.mark]);
  let shown = null;

  function remember(solution, picture) {
    pictures.set(keyOf(solution), picture);
    if (pictures.size > PICTURES_KEPT) pictures.delete(pictures.keys().next().value);
  }

  async function show() {
    const { solution, reason } = (shown = drawing.get().answer);
    const known = solution && pictures.get(keyOf(solution));
    requests.cancel();
    board.markFaults(reason?.cells ?? []);
    board.cover(known);
    if (known || !solution) return;
    // Without its picture the board still shows the region, and main.js tells of a server that has gone.
    const result = await requests.run("draw/picture", { ...requestOf(drawing.get()), placements: solution.placements }).catch(() => null);
    if (!result) return;
    remember(solution, result.picture);
    board.cover(result.picture);
  }

  drawing.watch(({ answer }) => answer === shown || show());
  addEventListener("server-back", show);
  return { remember };
}
