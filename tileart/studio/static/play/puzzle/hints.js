// Asking the server for a hint, which may take a search, and showing its answer.
// An answer lays a piece, or names one to take back. Its `plan` is the solution behind it, which is sent with the next
// request, so that a player who follows the hints never waits for another search.
import { newestOnly } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { firstSlot, isPlan } from "./state.js";
import { describeHint } from "./words.js";

/** Makes a puzzle's hints. `actions` has `move(piece, place)`, `letGo()`, `position()` and `showError(error)`. */
export function makeHints(deal, session, table, actions) {
  const { panel } = session;
  const requests = newestOnly();
  let isSearching = false;

  /** Stops any search, and says nothing. */
  function stop() {
    requests.cancel();
    isSearching = false;
  }

  /** Stops any search, at the player's wish. */
  function cancel() {
    if (!isSearching) return;
    stop();
    panel.showNote("Hint cancelled.");
  }

  function makeCancelButton() {
    function cancelAndRefocus() {
      cancel();
      panel.hintButton.focus();
    }
    return h("button", { onclick: cancelAndRefocus }, "Cancel");
  }

  function takeBack(cell) {
    const state = session.state();
    actions.move(state.places[cell], firstSlot(state));
    panel.hintButton.focus();
  }

  function showAnswer(answer) {
    actions.letGo();
    session.countHint({ plan: answer.plan });
    if (answer.kind === "lay") {
      session.play(["lay", answer.tile, answer.cell, answer.turns]);
      panel.showNote(describeHint(deal, answer), "good");
      table.highlight("shown", answer.cell);
    } else {
      const takeBackButton = h("button", { onclick: () => takeBack(answer.cell) }, "Take it back");
      panel.showNote(describeHint(deal, answer), "warning", takeBackButton);
      table.highlight("blamed", answer.cell);
    }
    table.buttons[answer.cell].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Asks for a hint, unless one is on its way. */
  async function ask() {
    if (isSearching) return;
    isSearching = true;
    panel.showNote("Looking for a solution that keeps your tiles…", "busy", makeCancelButton());
    const storedPlan = session.game().plan;
    const plan = isPlan(storedPlan, session.state()) ? storedPlan : [];
    try {
      const answer = await requests.run("play/hint", { ...actions.position(), plan });
      if (!answer) return;
      stop();
      if (answer.kind !== "solved") showAnswer(answer);
    } catch (error) {
      stop();
      actions.showError(error);
    }
  }

  return { ask, stop, cancel };
}
