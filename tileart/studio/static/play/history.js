// Undo and redo, kept as a first state and the moves since. Moves are far smaller than states, and storage is scarce.

const MOST_MOVES = 300;

const begunAt = (base) => ({ base, moves: [], at: 0 });

/** The state after each move, or null if the stored history is damaged. `rules` has `after(state, move)` and `allows(state)`. */
function replayed({ base, moves, at }, rules) {
  const states = [base];
  for (const move of moves) {
    if (!rules.allows(states.at(-1))) return null;
    states.push(rules.after(states.at(-1), move));
  }
  return rules.allows(states.at(-1)) && Number.isInteger(at) && at >= 0 && at < states.length ? states : null;
}

/** Takes up a stored history. If it cannot be used, the game starts from `first`. */
export function makeHistory(stored, first, rules) {
  let states = null;
  try {
    states = replayed(stored, rules);
  } catch {
    // Storage may hold anything.
  }
  let { moves, at } = states ? stored : begunAt(first);
  states ??= [first];
  return {
    get now() {
      return states[at];
    },
    can: (by) => states[at + by] !== undefined,
    step: (by) => void (at += by),
    add(move) {
      states = [...states.slice(0, at + 1), rules.after(states[at], move)].slice(-MOST_MOVES - 1);
      moves = [...moves.slice(0, at), move].slice(-MOST_MOVES);
      at = moves.length;
    },
    stored: () => ({ base: states[0], moves, at }),
  };
}
