// Games as the browser keeps them: `{choice, title, history, hints, progress, picture, finished}`, and for a puzzle its
// `pieces`, `given` and `plan`. `choice` is what the server deals the game from.
import { h } from "../lib/dom.js";
import { workStore } from "../lib/store.js";
import { unbroken } from "./words.js";

const isGame = (value) => typeof value?.title === "string" && value.choice instanceof Object;
const isUnfinished = (value) => isGame(value) && !value.finished && value.history?.moves?.length > 0;

/** Release 1 kept every state of its last few games in one list. This gives those games, and the current one. */
function fromReleaseOne({ games, at }) {
  const runs = [];
  games.forEach((state, place) => {
    const { size, challenge, seed } = state;
    if (JSON.stringify(runs.at(-1)?.choice) !== JSON.stringify({ size, challenge, seed })) {
      runs.push({ choice: { size, challenge, seed }, first: place, states: [] });
    }
    runs.at(-1).states.push(state);
  });
  const current = runs.findLast((run) => run.first <= at);
  const asGame = (run) => {
    const [base, ...later] = run.states.map(({ places, turns, order }) => ({ places, turns, order }));
    return {
      choice: run.choice,
      title: `Eight segments, ${run.choice.size} × ${run.choice.size}`,
      history: { base, moves: later.map((state) => ["set", state]), at: run === current ? at - run.first : later.length },
      hints: Math.max(...run.states.map((state) => state.hints)),
    };
  };
  return { current: asGame(current), others: runs.filter((run) => run !== current).map(asGame) };
}

function upgrade(store, entry) {
  try {
    const { current, others } = fromReleaseOne(entry.value);
    for (const game of others.filter(isUnfinished)) store.add(game);
    store.take(entry);
    store.set(current);
  } catch {
    store.discard(entry);
    store.release();
  }
}

export function savedGames() {
  const store = workStore("play.history");
  const isOld = (value) => Array.isArray(value?.games);
  if (isOld(store.get())) store.release();
  for (const entry of store.others().filter(({ value }) => isOld(value))) upgrade(store, entry);

  /** Lets go of this tab's game. Only games that are begun and not finished are worth their room. */
  function putAway() {
    store.release();
    for (const entry of store.others()) if (!isUnfinished(entry.value)) store.discard(entry);
  }

  return { store, putAway, current: () => (isGame(store.get()) ? store.get() : null) };
}

/** A game's name and picture for the shelf. */
export function describe(game) {
  if (!isUnfinished(game)) return null;
  const source = String(game.picture).startsWith("data:image/") ? game.picture : "icon.svg";
  return { name: [unbroken(game.title), game.progress?.replaceAll?.(" ", "\u00a0")].filter(Boolean).join(" · "), picture: h("img", { src: source, alt: "" }) };
}
