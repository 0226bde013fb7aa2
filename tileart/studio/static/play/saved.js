// Games as the browser keeps them. Users have these stored, so their shape may not change without an upgrade.
//
//   choice              What the server deals the game from.
//   stamp               The server's fingerprint of the deal, by which it notices that a config has changed.
//   history             The moves (history.js).
//   hints, finished     How many hints were taken, and whether the game is solved.
//   title, progress, picture    What the shelf shows.
//   pieces, given, plan         For a puzzle: its tiles, those that are pinned, and the last hint's solution.
import { h } from "../lib/dom.js";
import { workStore } from "../lib/store.js";
import { keepSizesWhole, keepWhole } from "./words.js";

const isGame = (value) => typeof value?.title === "string" && value.choice instanceof Object;
const isUnfinished = (value) => isGame(value) && !value.finished && value.history?.moves?.length > 0;

// Release 1 kept `{games, at}`: every state of its last few games in one list, and the index of the current state.
const isFromRelease1 = (value) => Array.isArray(value?.games);

/** Splits release 1's list into runs of states that have the same choice. Each run is one game. */
function splitIntoRuns(states) {
  const runs = [];
  for (const [index, state] of states.entries()) {
    const choice = { size: state.size, challenge: state.challenge, seed: state.seed };
    const isSameGame = JSON.stringify(runs.at(-1)?.choice) === JSON.stringify(choice);
    if (!isSameGame) runs.push({ choice, firstIndex: index, states: [] });
    runs.at(-1).states.push(state);
  }
  return runs;
}

/** Makes a game of a run, with so many of its moves in force. */
function gameFromRun({ choice, states }, movesInForce = states.length - 1) {
  const [base, ...laterStates] = states.map(({ places, turns, order }) => ({ places, turns, order }));
  return {
    choice,
    title: `Eight segments, ${choice.size} × ${choice.size}`,
    history: { base, moves: laterStates.map((state) => ["set", state]), at: movesInForce },
    hints: Math.max(...states.map((state) => state.hints)),
  };
}

/** Replaces release 1's entry by its current game, and shelves its other unfinished ones. A damaged one is dropped. */
function upgradeRelease1(store, entry) {
  try {
    const { games: states, at: currentIndex } = entry.value;
    const runs = splitIntoRuns(states);
    const currentRun = runs.findLast((run) => run.firstIndex <= currentIndex);
    const currentGame = gameFromRun(currentRun, currentIndex - currentRun.firstIndex);
    const otherGames = runs.filter((run) => run !== currentRun).map((run) => gameFromRun(run));
    for (const game of otherGames.filter(isUnfinished)) store.add(game);
    store.take(entry);
    store.set(currentGame);
  } catch {
    store.discard(entry);
    store.release();
  }
}

/** Opens the store of games, and upgrades what release 1 left there. */
export function openSavedGames() {
  const store = workStore("play.history");
  if (isFromRelease1(store.get())) store.release();
  for (const entry of store.others()) {
    if (isFromRelease1(entry.value)) upgradeRelease1(store, entry);
  }

  /** Gives this tab's game, or null. */
  function current() {
    return isGame(store.get()) ? store.get() : null;
  }

  /** Lets go of this tab's game. Only games that are begun and not finished are worth their room. */
  function putAway() {
    store.release();
    for (const entry of store.others()) {
      if (!isUnfinished(entry.value)) store.discard(entry);
    }
  }

  return { store, current, putAway };
}

/** Gives a game's name and picture for the shelf, or null if it does not belong there. */
export function describeForShelf(game) {
  if (!isUnfinished(game)) return null;
  const progress = typeof game.progress === "string" ? keepWhole(game.progress) : "";
  const name = [keepSizesWhole(game.title), progress].filter(Boolean).join(" · ");
  const hasPicture = String(game.picture).startsWith("data:image/");
  return { name, picture: h("img", { src: hasPicture ? game.picture : "icon.svg", alt: "" }) };
}
