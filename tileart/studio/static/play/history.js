// Undo and redo for a game.
//
// A history is stored as `{base, moves, at}`: a first state, the moves since, and how many of them are in force. Moves
// are far smaller than states, and storage is scarce. The states are found again by replaying the moves.
// A game's `rules` have its `firstState`, `applyMove(state, move)`, which gives the next state, and `isLegal(state)`.

const MOST_MOVES = 300;

/** Lists the states that a stored history passes through, or gives null if it is missing or damaged. */
function replay(stored, rules) {
  try {
    const states = [stored.base];
    if (!rules.isLegal(stored.base)) return null;
    for (const move of stored.moves) {
      const state = rules.applyMove(states.at(-1), move);
      if (!rules.isLegal(state)) return null;
      states.push(state);
    }
    const isAtAState = Number.isInteger(stored.at) && stored.at >= 0 && stored.at < states.length;
    return isAtAState ? states : null;
  } catch {
    // Storage may hold anything.
    return null;
  }
}

/** Takes up a stored history. If it cannot be used, the game begins at its first state. */
export function makeHistory(stored, rules) {
  const storedStates = replay(stored, rules);
  let states = storedStates ?? [rules.firstState];
  let moves = storedStates ? stored.moves : [];
  let position = storedStates ? stored.at : 0;

  /** Makes a move. What had been undone is forgotten, and so is the oldest move if there are too many. */
  function add(move) {
    const newState = rules.applyMove(states[position], move);
    moves = [...moves.slice(0, position), move].slice(-MOST_MOVES);
    states = [...states.slice(0, position + 1), newState].slice(-(MOST_MOVES + 1));
    position = moves.length;
  }

  /** Tells whether there is a move to undo (-1) or to redo (1). */
  function canStep(direction) {
    return states[position + direction] !== undefined;
  }

  function step(direction) {
    position += direction;
  }

  return {
    add,
    canStep,
    step,
    state: () => states[position],
    toStored: () => ({ base: states[0], moves, at: position }),
  };
}
