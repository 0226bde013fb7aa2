// The bar above a game: its name and rules, and the menus that start another like it.
import { h } from "../lib/dom.js";
import { capitalise } from "../lib/words.js";

/** The names of a maze's difficulties, from 1 to 10. */
const GRADES = ["very easy", "easy", "easy", "medium", "medium", "hard", "hard", "very hard", "very hard", "hardest"];
const DEFAULT_DIFFICULTY = 4;

/** Words a challenge's name for a menu: "diagonal and x and border" becomes "Diagonal, X and border". */
function challengeLabel(name) {
  const everyAndButTheLast = / and (?=.* and )/g;
  return capitalise(name.replace(/\bx\b/, "X").replace(everyAndButTheLast, ", "));
}

// A setting is one `key` of a choice, with its `label`, its `value`, and its `options`, each as `[value, text]`.

function configSettings(choice, gameCount) {
  if (gameCount <= 1) return [];
  const options = Array.from({ length: gameCount }, (_, number) => [number, `${number + 1} of ${gameCount}`]);
  return [{ key: "number", label: "Number", value: choice.number ?? 0, options }];
}

function mazeSettings(choice, mazeOffers) {
  const kinds = mazeOffers.map((offer) => [offer.choice.maze, offer.title.replace(/ maze$/, "")]);
  const difficulties = GRADES.map((grade, index) => [index + 1, `${index + 1}, ${grade}`]);
  return [
    { key: "maze", label: "Kind", value: choice.maze, options: kinds },
    { key: "difficulty", label: "Difficulty", value: choice.difficulty ?? DEFAULT_DIFFICULTY, options: difficulties },
  ];
}

function eightSegmentSettings(choice, boards) {
  const sizes = boards.map(({ size }) => [size, `${size} × ${size}`]);
  const board = boards.find(({ size }) => size === choice.size);
  const challenges = board.challenges.map((name) => [name, challengeLabel(name)]);
  return [
    { key: "size", label: "Board", value: choice.size, options: sizes },
    { key: "challenge", label: "Challenge", value: choice.challenge ?? "none", options: challenges },
  ];
}

/** Lists what the player may change in this kind of choice. */
function settingsOf(choice, deal, menu) {
  if (choice.config) return configSettings(choice, deal.games);
  if (choice.maze) return mazeSettings(choice, [...menu.mazes, ...menu.lessons]);
  if (choice.puzzle) return [];
  return eightSegmentSettings(choice, menu.boards);
}

/**
 * Makes the bar. On a narrow screen, its options fold away behind a button.
 * `actions` has `leave`, `changeChoice(key, value)`, `playAgain`, `restart`, `openInDesign` and `focusBoard`.
 */
export function makeBar(menu, actions) {
  const title = h("h2");
  const rules = h("p", { class: "quiet rules" });
  const zoomSlot = h("div", { class: "zooming" });
  const selects = h("div", { class: "row" });
  const designButton = h("button", { onclick: actions.openInDesign });
  const optionsButton = h("button", { onclick: toggleOptions, class: "more", "aria-expanded": "false" }, "Options");
  const commands = h(
    "div",
    { class: "row", onclick: foldOptions },
    h("button", { onclick: actions.playAgain }, "New game"),
    h("button", { onclick: actions.restart }, "Restart"),
    designButton,
  );
  const element = h(
    "div",
    { class: "bar-of-choices" },
    h("button", { onclick: actions.leave, class: "back" }, h("span", {}, "Games")),
    h("div", { class: "title" }, title, rules),
    zoomSlot,
    optionsButton,
    h("div", { class: "row options" }, selects, commands),
  );
  let isUsingPointer = false;

  function toggleOptions() {
    const isUnfolded = optionsButton.ariaExpanded === "true";
    optionsButton.ariaExpanded = String(!isUnfolded);
  }

  function foldOptions() {
    optionsButton.ariaExpanded = "false";
  }

  function makeSelect({ key, label, value, options }) {
    const optionElements = options.map(([optionValue, text]) =>
      h("option", { value: optionValue, selected: optionValue === value }, text),
    );
    const select = h("select", { name: key }, optionElements);
    select.addEventListener("pointerdown", () => (isUsingPointer = true));
    select.addEventListener("keydown", () => (isUsingPointer = false));
    select.addEventListener("change", () => {
      const [chosenValue] = options[select.selectedIndex];
      actions.changeChoice(key, chosenValue);
      // Someone who chose with the mouse expects the arrows to play, and not to go on choosing.
      if (isUsingPointer) actions.focusBoard();
    });
    return h("label", { class: "row" }, h("span", {}, label), select);
  }

  function show(session) {
    const { choice } = session.game();
    const focusedKey = selects.contains(document.activeElement) ? document.activeElement.name : null;
    title.textContent = session.deal.title;
    // A long title is cut short, so the tooltip has it whole.
    title.title = session.deal.title;
    rules.textContent = session.board.rules;
    designButton.textContent = choice.config || choice.maze ? "Open in Design" : "Printable kit";
    zoomSlot.replaceChildren(session.board.frame.zoomButtons);
    selects.replaceChildren(...settingsOf(choice, session.deal, menu).map(makeSelect));
    if (focusedKey) selects.querySelector(`[name="${focusedKey}"]`)?.focus();
  }

  addEventListener("pointerdown", (event) => {
    if (!element.contains(event.target)) foldOptions();
  });
  element.addEventListener("keydown", (event) => {
    if (event.key === "Escape") foldOptions();
  });
  return { element, show };
}
