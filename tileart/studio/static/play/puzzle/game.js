// A puzzle's state as plain data. `places` holds a piece or null for each cell and then for each slot of the tray,
// `turns` is by piece, and `order` lists the player's pieces on the board, the most recently touched last.

export const cellsIn = (state) => state.turns.length;
export const looseIn = (state) => state.places.length - cellsIn(state);
export const isOnBoard = (state, piece) => state.places.indexOf(piece) < cellsIn(state);
/** The given pieces are numbered after those that the player may move. */
export const isGiven = (state, piece) => piece !== null && piece >= looseIn(state);
export const laidIn = (state) => state.order.map((piece) => [state.places.indexOf(piece), piece, state.turns[piece]]);

export function dealt(given, { cells, tray, turns }) {
  const loose = tray.filter((piece) => piece < cells.length - given.length);
  const state = { places: [...cells.map(() => null), ...loose], turns: [...turns], order: [] };
  for (const [cell, piece, turned] of given) [state.places[cell], state.turns[piece]] = [piece, turned];
  return state;
}

function touched(state, ...pieces) {
  const order = [...state.order.filter((piece) => !pieces.includes(piece)), ...pieces];
  const onBoard = new Set(state.places.slice(0, cellsIn(state)));
  return { ...state, order: order.filter((piece) => piece !== null && onBoard.has(piece)) };
}

const turned = (state, piece, turns) => touched({ ...state, turns: state.turns.with(piece, turns) }, piece);

/** Pieces swap, except that one put back on a full slot of the tray takes a free slot instead. */
function moved(state, piece, to) {
  const [from, cells] = [state.places.indexOf(piece), cellsIn(state)];
  if (from < cells && to >= cells && state.places[to] !== null) to = state.places.indexOf(null, cells);
  const other = state.places[to];
  return touched({ ...state, places: state.places.with(from, other).with(to, piece) }, other, piece);
}

const MOVES = {
  turn: turned,
  move: moved,
  lay: (state, piece, cell, turns) => turned(moved(state, piece, cell), piece, turns),
  set: (_, state) => state,
};

/** A move is its name and then its arguments. */
export const after = (state, [name, ...details]) => MOVES[name](state, ...details);

const isBelow = (limit) => (value) => Number.isInteger(value) && value >= 0 && value < limit;

/** Whether a state from storage could have come from `first`. `waysOf(piece)` is how many ways a piece may lie. */
export function couldFollow(state, first, waysOf) {
  const [{ places, turns, order }, cells] = [state, cellsIn(first)];
  const pieces = places.filter((piece) => piece !== null);
  const laid = new Set(places.slice(0, cells).filter((piece) => piece !== null && !isGiven(first, piece)));
  return (
    places.length === first.places.length && pieces.length === cells && new Set(pieces).size === cells &&
    pieces.every(isBelow(cells)) && turns.length === cells && turns.every((own, piece) => isBelow(waysOf(piece))(own)) &&
    first.places.every((piece, place) => !isGiven(first, piece) || places[place] === piece) &&
    order.length === laid.size && order.every((piece) => laid.delete(piece))
  );
}

export function isPlan(plan, state) {
  const isStep = (step) => Array.isArray(step) && step.length === 3 && step.slice(0, 2).every(isBelow(cellsIn(state))) && isBelow(6)(step[2]);
  return Array.isArray(plan) && plan.length === looseIn(state) && plan.every(isStep);
}
