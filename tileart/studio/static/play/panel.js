// What stands beside any game: its progress, Undo, Redo and Hint, advice, and the card that says it is solved.
import { h } from "../lib/dom.js";

/** `actions` has `step(by)`, `hint()`, `again()` and `print()`. */
export function makePanel(actions) {
  const button = (text, onclick, more) => h("button", { onclick, ...more }, text);
  const [undo, redo] = [button("Undo", () => actions.step(-1)), button("Redo", () => actions.step(1))];
  const hint = button("Hint", actions.hint, { class: "primary hint" });
  const [count, meter] = [h("p", { class: "count", role: "status" }), h("progress", { "aria-label": "Tiles laid", hidden: true })];
  const [note, spoken] = [h("div", { class: "note", role: "status" }), h("p", { class: "unseen", role: "status" })];
  const [box, help, praise] = [h("div", { class: "box" }), h("div", { class: "help quiet" }), h("p")];
  const finish = h("div", { class: "finish", hidden: true }, h("h2", {}, "Solved"), praise,
    h("div", { class: "row" }, button("Play again", actions.again, { class: "primary" }), button("Print it", actions.print)));
  const lower = h("div", { class: "lower" }, box, h("div", { class: "foot" }, note, help), finish);
  const element = h("div", { class: "side" },
    h("div", { class: "row moves" }, h("div", { class: "progress" }, count, meter), undo, redo, hint), lower, spoken);

  const announce = (text) => (spoken.textContent = text);

  function showHistory(history) {
    const focused = document.activeElement;
    [undo.disabled, redo.disabled] = [!history.can(-1), !history.can(1)];
    if (focused?.disabled) (focused === undo ? redo : undo).focus();
  }

  /** With null, the game is not solved. It is true if the focus has lost its place. */
  function showFinish(text) {
    const solved = text !== null;
    const strandsFocus = finish.hidden === solved && [hint, lower].some((part) => part.contains(document.activeElement));
    [finish.hidden, hint.disabled, praise.textContent] = [!solved, solved, text];
    if (solved) {
      note.replaceChildren();
      announce(`Solved. ${text}`);
    }
    return strandsFocus;
  }

  return {
    element, box, help, count, meter, hint, announce, showHistory, showFinish,
    tell: (text, tone = "", ...more) => note.replaceChildren(h("p", { class: `message ${tone}` }, h("span", {}, text), more)),
    hush: () => note.replaceChildren(),
  };
}
