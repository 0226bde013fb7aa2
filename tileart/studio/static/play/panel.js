// What stands beside any game: its progress, Undo, Redo and Hint, advice, and the card that says it is solved.
import { h } from "../lib/dom.js";
import { oncePerDoubleClick } from "../lib/double-click.js";

/** Makes the panel. `actions` has `stepHistory(direction)`, `hint`, `playAgain` and `openInDesign`. */
export function makePanel(actions) {
  const progressText = h("p", { class: "count", role: "status" });
  const progressBar = h("progress", { "aria-label": "Tiles laid", hidden: true });
  const undoButton = h("button", { onclick: () => actions.stepHistory(-1) }, "Undo");
  const redoButton = h("button", { onclick: () => actions.stepHistory(1) }, "Redo");
  const hintButton = h("button", { onclick: oncePerDoubleClick(actions.hint), class: "primary hint" }, "Hint");
  const upperPart = h(
    "div",
    { class: "row moves" },
    h("div", { class: "progress" }, progressText, progressBar),
    undoButton,
    redoButton,
    hintButton,
  );

  const praiseText = h("p");
  const solvedCard = h(
    "div",
    { class: "finish", hidden: true },
    h("h2", {}, "Solved"),
    praiseText,
    h(
      "div",
      { class: "row" },
      h("button", { onclick: actions.playAgain, class: "primary" }, "Play again"),
      h("button", { onclick: actions.openInDesign }, "Print it"),
    ),
  );
  const trayBox = h("div", { class: "box" });
  const note = h("div", { class: "note", role: "status" });
  const help = h("div", { class: "help quiet" });
  const lowerPart = h("div", { class: "lower" }, trayBox, h("div", { class: "foot" }, note, help), solvedCard);

  const announcement = h("p", { class: "visually-hidden", role: "status" });
  const element = h("div", { class: "side" }, upperPart, lowerPart, announcement);

  /** Says something to a screen reader alone. */
  function announce(text) {
    announcement.textContent = text;
  }

  /** Shows advice, perhaps with a button. Its `tone` may be "good", "warning", "error" or "busy". */
  function showNote(text, tone = "", button = null) {
    note.replaceChildren(h("p", { class: `message ${tone}` }, h("span", {}, text), button));
  }

  function clearNote() {
    note.replaceChildren();
  }

  /** Shows how to play: a sentence for the pointer, and each key as `[key, what it does]`. */
  function showHelp(pointerHelp, keys) {
    const keyItems = keys.map(([key, action]) => [h("span", {}, h("kbd", {}, key), ` ${action}`), " "]);
    help.replaceChildren(h("p", {}, pointerHelp), h("p", { id: "play-keys" }, keyItems));
  }

  /** Enables Undo and Redo as the history allows. If the focused one is disabled, the other takes the focus. */
  function showHistory(history) {
    const focused = document.activeElement;
    undoButton.disabled = !history.canStep(-1);
    redoButton.disabled = !history.canStep(1);
    if (!focused?.disabled) return;
    const otherButton = focused === undoButton ? redoButton : undoButton;
    otherButton.focus();
  }

  /** Shows the card with this praise, or with null hides it. Gives true if that leaves the focus with no place. */
  function showSolved(praise) {
    const isSolved = praise !== null;
    const wasSolved = !solvedCard.hidden;
    const holdsFocus = [hintButton, lowerPart].some((part) => part.contains(document.activeElement));
    solvedCard.hidden = !isSolved;
    hintButton.disabled = isSolved;
    praiseText.textContent = praise;
    if (isSolved) {
      clearNote();
      announce(`Solved. ${praise}`);
    }
    return holdsFocus && isSolved !== wasSolved;
  }

  return {
    element,
    trayBox,
    progressText,
    progressBar,
    hintButton,
    announce,
    showNote,
    clearNote,
    showHelp,
    showHistory,
    showSolved,
  };
}
