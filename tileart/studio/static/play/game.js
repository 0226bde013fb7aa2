// A game as plain data, and its history. `places` holds a tile or null for each cell and then for each slot of the
// tray, `turns` is by tile, and `order` lists the tiles on the board, the most recently touched last.
import { remembered } from "../lib/store.js";

const MOST_STEPS = 300;

export const cellsIn = (game) => game.size ** 2;
export const choiceOf = ({ size, challenge, seed }) => ({ size, challenge, seed });
export const positionOf = (game) => ({
  ...choiceOf(game),
  laid: game.order.map((tile) => [game.places.indexOf(tile), tile, game.turns[tile]]),
});

export function dealt(choice, { tray, turns }) {
  return { ...choiceOf(choice), places: [...tray.map(() => null), ...tray], turns, order: [], hints: 0 };
}

function touched(game, ...tiles) {
  const order = [...game.order.filter((tile) => !tiles.includes(tile)), ...tiles];
  return { ...game, order: order.filter((tile) => tile !== null && game.places.indexOf(tile) < cellsIn(game)) };
}

export function turned(game, tile, by) {
  return touched({ ...game, turns: game.turns.with(tile, (game.turns[tile] + by + 4) % 4) }, tile);
}

/** Tiles swap, except that one put back on a full slot of the tray takes a free slot instead. */
export function moved(game, tile, to) {
  const [from, cells] = [game.places.indexOf(tile), cellsIn(game)];
  if (from < cells && to >= cells && game.places[to] !== null) to = game.places.indexOf(null, cells);
  const other = game.places[to];
  return from === to ? game : touched({ ...game, places: game.places.with(from, other).with(to, tile) }, other, tile);
}

export function hinted(game, { cell, tile, turns }) {
  return { ...moved(game, tile, cell), turns: game.turns.with(tile, turns), hints: game.hints + 1 };
}

const isBelow = (limit) => (value) => Number.isInteger(value) && value >= 0 && value < limit;

function isGame(game, boards) {
  if (!boards.find(({ size }) => size === game?.size)?.challenges.includes(game.challenge)) return false;
  const [{ places, turns, order }, cells] = [game, cellsIn(game)];
  if (![places, turns, order].every(Array.isArray) || ![game.seed, game.hints].every(isBelow(2 ** 31))) return false;
  const [tiles, laid] = [places, places.slice(0, cells)].map((some) => some.filter((tile) => tile !== null));
  return (
    places.length === 2 * cells && tiles.length === cells && new Set(tiles).size === cells &&
    tiles.every(isBelow(cells)) && turns.length === cells && turns.every(isBelow(4)) &&
    order.length === laid.length && laid.every((tile) => order.includes(tile))
  );
}

export function isPlan(plan, game) {
  const isStep = (step) => Array.isArray(step) && step.length === 3 && step.every(isBelow(cellsIn(game))) && step[2] < 4;
  const isWhole = (part) => new Set(plan.map((step) => step[part])).size === cellsIn(game);
  return Array.isArray(plan) && plan.length === cellsIn(game) && plan.every(isStep) && isWhole(0) && isWhole(1);
}

/** Every state that undo and redo can reach, kept across reloads. `now` is undefined until the first `add`. */
export function keptHistory(boards) {
  const store = remembered("play.history", {});
  let { games, at } = store.get();
  if (!Array.isArray(games) || !isBelow(games.length)(at) || !games.every((game) => isGame(game, boards))) {
    [games, at] = [[], -1];
  }
  return {
    get now() {
      return games[at];
    },
    can: (by) => games[at + by] !== undefined,
    step(by) {
      at += by;
      store.set({ games, at });
    },
    add(game) {
      games = [...games.slice(0, at + 1), game].slice(-MOST_STEPS);
      at = games.length - 1;
      store.set({ games, at });
    },
  };
}
