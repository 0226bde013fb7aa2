// The bar above a game: its name and rules, and the choices that start another like it.
import { h } from "../lib/dom.js";

const GRADES = ["very easy", "easy", "easy", "medium", "medium", "hard", "hard", "very hard", "very hard", "hardest"];
const USUAL_DIFFICULTY = 4;

const challengeName = (name) =>
  name.replace(/\bx\b/, "X").replace(/ and (?=.* and )/g, ", ").replace(/^./, (first) => first.toUpperCase());

/** Each is the key of a choice, its label, its value and its options. */
function choicesFor(choice, deal, menu) {
  if (choice.config) {
    const numbers = Array.from({ length: deal.games }, (_, number) => [number, `${number + 1} of ${deal.games}`]);
    return deal.games > 1 ? [["number", "Number", choice.number ?? 0, numbers]] : [];
  }
  if (choice.maze) {
    return [
      ["maze", "Kind", choice.maze, menu.mazes.map((offer) => [offer.choice.maze, offer.title.replace(/ maze$/, "")])],
      ["difficulty", "Difficulty", choice.difficulty ?? USUAL_DIFFICULTY, GRADES.map((name, n) => [n + 1, `${n + 1}, ${name}`])],
    ];
  }
  if (choice.puzzle) return [];
  const { challenges } = menu.boards.find(({ size }) => size === choice.size);
  return [
    ["size", "Board", choice.size, menu.boards.map(({ size }) => [size, `${size} × ${size}`])],
    ["challenge", "Challenge", choice.challenge ?? "none", challenges.map((name) => [name, challengeName(name)])],
  ];
}

/** `actions` has `leave()`, `change(key, value)`, `again()`, `restart()`, `print()` and `focusBoard()`. */
export function makeBar(menu, actions) {
  const button = (text, onclick, more) => h("button", { onclick, ...more }, text);
  const [title, rules, zoom, selects] = [h("h2"), h("p", { class: "quiet rules" }), h("div", { class: "zooming" }), h("div", { class: "row" })];
  const print = button("", actions.print);
  const more = button("Options", () => unfold(more.ariaExpanded !== "true"), { class: "more", "aria-expanded": "false" });
  const options = h("div", { class: "row options" }, selects,
    h("div", { class: "row", onclick: () => unfold(false) }, button("New game", actions.again), button("Restart", actions.restart), print));
  const element = h("div", { class: "bar-of-choices" },
    button(h("span", {}, "Games"), actions.leave, { class: "back" }), h("div", { class: "title" }, title, rules), zoom, more, options);
  let byPointer = false;

  const unfold = (open) => (more.ariaExpanded = String(open));

  function select([key, label, value, offered]) {
    const onchange = () => {
      actions.change(key, offered[list.selectedIndex][0]);
      // Someone who chose with the mouse expects the arrows to play, and not to go on choosing.
      if (byPointer) actions.focusBoard();
    };
    const list = h("select", { name: key, onchange, onpointerdown: () => (byPointer = true), onkeydown: () => (byPointer = false) },
      offered.map(([own, text]) => h("option", { value: own, selected: own === value }, text)));
    return h("label", { class: "row" }, h("span", {}, label), list);
  }

  function show(session) {
    const { choice } = session.game();
    const focused = selects.contains(document.activeElement) && document.activeElement.name;
    [title.textContent, title.title, rules.textContent] = [session.deal.title, session.deal.title, session.board.rules];
    print.textContent = choice.config || choice.maze ? "Open in Design" : "Printable kit";
    zoom.replaceChildren(session.board.frame.zoomButtons);
    selects.replaceChildren(...choicesFor(choice, session.deal, menu).map(select));
    if (focused) selects.querySelector(`[name="${focused}"]`)?.focus();
  }

  addEventListener("pointerdown", (event) => element.contains(event.target) || unfold(false));
  element.addEventListener("keydown", (event) => event.key === "Escape" && unfold(false));
  return { element, show };
}
