// One game on the screen: its history, its panel, and the keys that all games share.
//
// The rest comes from the kind of game, maze/maze.js or puzzle/puzzle.js. Each exports:
//   rulesFor(game, deal)       `firstState`, `applyMove(state, move)`, `isLegal(state)` and `restartMove`.
//   makeBoard(deal, session)   The board, which shows the session's state and turns the player's gestures into moves.
//
// A board has:
//   frame, rules               Its frame (frame.js), and the rules in words.
//   show(), fit(), focus()     Show the current state, fit the room, and take the focus.
//   hint(), handleKey(event)   Answer the player. `handleKey` tells whether the key was the board's.
//   letGo(), end()             Drop what the player is holding or tracing, and stop for good.
//   summary()                  `{progress, picture}`, for the shelf.
import { h } from "../lib/dom.js";
import { historyShortcut, holdsCommand } from "../lib/input.js";
import { makeHistory } from "./history.js";
import * as maze from "./maze/maze.js";
import { makePanel } from "./panel.js";
import * as puzzle from "./puzzle/puzzle.js";

const KINDS = { puzzle, maze };
const ZOOM_KEYS = { "+": 1, "=": 1, "-": -1 };

/**
 * Sets out a game from its deal. `actions` has `save(game)`, `playAgain` and `openInDesign`.
 * Nothing is saved until something changes, so a tab that only looks at a game never makes a copy of it.
 */
export async function makeSession(savedGame, deal, actions) {
  const kind = KINDS[deal.kind];
  const rules = kind.rulesFor(savedGame, deal);
  const history = makeHistory(savedGame.history, rules);
  const { playAgain, openInDesign } = actions;
  const panel = makePanel({ stepHistory, hint: () => board.hint(), playAgain, openInDesign });
  const element = h("div", { class: `stage ${deal.kind}` });
  let game = savedGame;
  let hasEnded = false;

  function save(changes = {}) {
    game = { ...game, ...board.summary(), history: history.toStored(), ...changes };
    if (!hasEnded) actions.save(game);
  }

  function show() {
    panel.clearNote();
    panel.showHistory(history);
    board.show();
  }

  /** Makes a move, and tells a screen reader of it in these words. */
  function play(move, announcement = "") {
    history.add(move);
    save({ finished: false });
    panel.announce(announcement);
    show();
  }

  /** Undoes (-1) or redoes (1) a move, if there is one. */
  function stepHistory(direction) {
    if (!history.canStep(direction)) return;
    board.letGo();
    history.step(direction);
    save({ finished: false });
    panel.announce(direction < 0 ? "Undone." : "Redone.");
    show();
  }

  function restart() {
    const isAtStart = JSON.stringify(history.state()) === JSON.stringify(rules.firstState);
    if (isAtStart) return;
    board.letGo();
    play(rules.restartMove);
    panel.showNote("Restarted. Undo brings back what you had done.");
  }

  /** Counts a hint. The count is no part of the history, so a hint that is undone or taken back still counts. */
  function countHint(changes = {}) {
    save({ hints: game.hints + 1, ...changes });
  }

  /** Shows the game as solved, with this praise, or with null as not solved. */
  function showSolved(praise) {
    const isSolved = praise !== null;
    element.classList.toggle("solved", isSolved);
    const hasLostFocus = panel.showSolved(praise);
    if (hasLostFocus) board.focus();
    if (isSolved && !game.finished) save({ finished: true });
  }

  /** Acts on a key, and tells whether it was one of the game's. */
  function handleKey(event) {
    if (event.altKey) return false;
    if (holdsCommand(event)) {
      const shortcut = historyShortcut(event);
      if (shortcut) stepHistory(shortcut === "undo" ? -1 : 1);
      return Boolean(shortcut);
    }
    if (event.key.toLowerCase() === "h") {
      if (!panel.hintButton.disabled) board.hint();
      return true;
    }
    if (event.key in ZOOM_KEYS) {
      board.frame.zoom(ZOOM_KEYS[event.key]);
      return true;
    }
    return board.handleKey(event);
  }

  function end() {
    hasEnded = true;
    board.end();
  }

  const session = { element, deal, panel, game: () => game, state: history.state, play, countHint, showSolved };
  const board = await kind.makeBoard(deal, session);
  element.style.setProperty("--aspect", board.frame.aspect);
  element.append(h("div", { class: "layout" }, board.frame.element, panel.element));
  return { ...session, board, save, show, restart, handleKey, end };
}
