// One game on the screen: its history, its hints and its keys. A puzzle or a maze supplies the rules and the board.
import { h } from "../lib/dom.js";
import { makeHistory } from "./history.js";
import * as maze from "./maze/maze.js";
import { makePanel } from "./panel.js";
import * as puzzle from "./puzzle/puzzle.js";

const KINDS = { puzzle, maze };
const ZOOM_KEYS = { "+": 1, "=": 1, "-": -1 };

/**
 * `game` is what the browser keeps, and `deal` what the server gave for it. `outside` has `save(game)`, `again()` and
 * `print()`. Nothing is saved until something changes, so a tab that only looks at a game never makes a copy of it.
 */
export async function makeSession(game, deal, outside) {
  const kind = KINDS[deal.kind];
  const first = kind.firstState(game, deal);
  const history = makeHistory(game.history, first, kind.rulesFor(game, deal));
  const panel = makePanel({ step, hint: () => board.hint(), again: outside.again, print: outside.print });
  const element = h("div", { class: `stage ${deal.kind}` });
  let isOver = false;

  function save(changes = {}) {
    game = { ...game, ...board.summary(), history: history.stored(), ...changes };
    if (!isOver) outside.save(game);
  }

  function show() {
    panel.hush();
    panel.showHistory(history);
    return board.show();
  }

  function play(move, said) {
    history.add(move);
    save({ finished: false });
    panel.announce(said);
    return show();
  }

  function step(by) {
    if (!history.can(by)) return;
    board.letGo();
    history.step(by);
    save({ finished: false });
    panel.announce(by < 0 ? "Undone." : "Redone.");
    show();
  }

  function restart() {
    if (JSON.stringify(history.now) === JSON.stringify(first)) return;
    board.letGo();
    play(kind.moveTo(first), "");
    panel.tell("Restarted. Undo brings back what you had done.");
  }

  /** `praise` is null while the game is not solved. */
  function finish(praise) {
    element.classList.toggle("solved", praise !== null);
    if (panel.showFinish(praise)) board.focus();
    if (praise !== null && !game.finished) save({ finished: true });
  }

  function key(event) {
    const name = event.key.toLowerCase();
    if (event.altKey) return false;
    if (event.ctrlKey || event.metaKey) {
      if (name !== "z" && name !== "y") return false;
      step(name === "y" || event.shiftKey ? 1 : -1);
    } else if (name === "h") {
      if (!panel.hint.disabled) board.hint();
    } else if (name in ZOOM_KEYS) board.frame.zoom(ZOOM_KEYS[name]);
    else return board.key(event);
    return true;
  }

  function end() {
    isOver = true;
    board.end();
  }

  const board = await kind.makeBoard(deal, {
    area: element, panel, play, save, finish,
    now: () => history.now,
    game: () => game,
    // The count is no part of the history, so a hint that is undone or taken back still counts.
    countHint: (changes) => save({ hints: game.hints + 1, ...changes }),
  });
  element.style.setProperty("--aspect", board.frame.aspect);
  element.append(h("div", { class: "layout" }, board.frame.element, panel.element));
  return { element, deal, board, game: () => game, save, show, restart, key, end };
}
