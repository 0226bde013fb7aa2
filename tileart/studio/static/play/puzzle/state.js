// A puzzle's state, and the moves that change it. Saved games hold both, so their shapes may not change.
//
//   piece   One of the puzzle's tiles, known by a number. There are as many as cells. The loose pieces, which the
//           player may move, come first, and then the given ones, which are pinned to the board.
//   place   Where a piece may lie, known by a number. The board's cells come first, and then the tray's slots.
//   state   `places` has the piece in each place, or null. `turns` has how far each piece is turned. `order` lists
//           the loose pieces that are on the board, the most recently touched last.
//   move    A name from `MOVES`, and then its arguments.

/** A hexagon's sides. No puzzle's tile has more. */
const MOST_SIDES = 6;

export const cellCount = (state) => state.turns.length;
export const looseCount = (state) => state.places.length - cellCount(state);
export const placeOfPiece = (state, piece) => state.places.indexOf(piece);
export const isOnBoard = (state, piece) => placeOfPiece(state, piece) < cellCount(state);
export const isGiven = (state, piece) => piece !== null && piece >= looseCount(state);
export const firstSlot = (state) => cellCount(state);
export const firstFreeSlot = (state) => state.places.indexOf(null, firstSlot(state));

/** Lists what the player has laid, each as `[cell, piece, turns]`, which is how the server reads it. */
export function laidPieces(state) {
  return state.order.map((piece) => [placeOfPiece(state, piece), piece, state.turns[piece]]);
}

/** Gives the state in which a game begins. `given` lists the pinned pieces, each as `[cell, piece, turns]`. */
export function makeFirstState(given, deal) {
  const emptyBoard = deal.cells.map(() => null);
  const loosePieces = deal.tray.filter((piece) => piece < deal.cells.length - given.length);
  const state = { places: [...emptyBoard, ...loosePieces], turns: [...deal.turns], order: [] };
  for (const [cell, piece, turns] of given) {
    state.places[cell] = piece;
    state.turns[piece] = turns;
  }
  return state;
}

/** Brings `order` up to date: these pieces go to its end, and any that have left the board are dropped. */
function markTouched(state, touchedPieces) {
  const untouchedPieces = state.order.filter((piece) => !touchedPieces.includes(piece));
  const onBoard = new Set(state.places.slice(0, cellCount(state)));
  const order = [...untouchedPieces, ...touchedPieces].filter((piece) => piece !== null && onBoard.has(piece));
  return { ...state, order };
}

function turnPiece(state, piece, turns) {
  return markTouched({ ...state, turns: state.turns.with(piece, turns) }, [piece]);
}

/** Swaps a piece with whatever lies in a place. One put back on a full slot of the tray takes a free slot instead. */
function movePiece(state, piece, place) {
  const isPutBack = isOnBoard(state, piece) && place >= firstSlot(state);
  const from = placeOfPiece(state, piece);
  const to = isPutBack && state.places[place] !== null ? firstFreeSlot(state) : place;
  const displaced = state.places[to];
  const places = state.places.with(from, displaced).with(to, piece);
  return markTouched({ ...state, places }, [displaced, piece]);
}

function layPiece(state, piece, cell, turns) {
  return turnPiece(movePiece(state, piece, cell), piece, turns);
}

const MOVES = { turn: turnPiece, move: movePiece, lay: layPiece, set: (oldState, newState) => newState };

/** Gives the state after a move. */
export function applyMove(state, [name, ...details]) {
  return MOVES[name](state, ...details);
}

const isIndex = (value, length) => Number.isInteger(value) && value >= 0 && value < length;

/** Tells whether a list has each of these different items once, and nothing else. */
function isPermutation(list, items) {
  const listed = new Set(list);
  return list.length === items.length && items.every((item) => listed.has(item));
}

/** Tells whether a state from storage could have come from the first. `orientationsOf(piece)` counts its turns. */
export function isReachable(state, firstState, orientationsOf) {
  const { places, turns, order } = state;
  const cells = cellCount(firstState);
  if (places.length !== firstState.places.length || turns.length !== cells) return false;

  const placedPieces = places.filter((piece) => piece !== null);
  const hasEachPieceOnce = isPermutation(placedPieces, [...firstState.turns.keys()]);
  if (!hasEachPieceOnce) return false;

  const areTurnsPossible = turns.every((count, piece) => isIndex(count, orientationsOf(piece)));
  const areGivenInPlace = firstState.places.every(
    (piece, place) => !isGiven(firstState, piece) || places[place] === piece,
  );
  const laid = places.slice(0, cells).filter((piece) => piece !== null && !isGiven(firstState, piece));
  return areTurnsPossible && areGivenInPlace && isPermutation(order, laid);
}

/** Tells whether a value from storage has the shape of a solution: `[cell, piece, turns]` for each loose piece. */
export function isPlan(plan, state) {
  function isPlacement(placement) {
    if (!Array.isArray(placement) || placement.length !== 3) return false;
    const [cell, piece, turns] = placement;
    return isIndex(cell, cellCount(state)) && isIndex(piece, cellCount(state)) && isIndex(turns, MOST_SIDES);
  }
  return Array.isArray(plan) && plan.length === looseCount(state) && plan.every(isPlacement);
}
