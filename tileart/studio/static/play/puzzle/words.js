// A puzzle's wording.
import { countOf, describeHints, keepWhole } from "../words.js";
import { cellCount, looseCount } from "./state.js";

const hasTurningTiles = (deal) => deal.tiles.some((tile) => tile.turns);

/** Names a cell of the board or a slot of the tray, counting from 1. */
export function placeName(deal, place) {
  if (place >= deal.cells.length) return `tray slot ${place - deal.cells.length + 1}`;
  const [row, column] = deal.cells[place].cell;
  return `row ${row + 1}, column ${column + 1}`;
}

/** Words the edges of a piece as it lies in this place, for a screen reader. */
export function describeEdges(deal, piece, turns, place) {
  const tile = deal.tiles[deal.faces[piece]];
  // The server words every turn of a tile, for each attitude that a cell may have. The tray's attitude is the first.
  const attitude = deal.cells[place]?.attitude ?? 0;
  return tile.words[attitude * deal.shape.corners.length + turns];
}

/** Words the rules that apply to this puzzle. */
export function describeRules(deal, state) {
  const loose = looseCount(state);
  const tiles = loose === 1 ? "the tile" : `all ${loose} tiles`;
  const rules = [`Lay ${tiles} so that touching edges match.`];
  if (deal.border === "closed") rules.push("Outer edges must match the frame.");
  if (deal.border === "wrap") rules.push("Outer edges with the same number must match too.");
  if (deal.line.length) rules.push("The two sides of the white line must differ in colour.");
  if (loose < cellCount(state)) rules.push("Pinned tiles stay.");
  return rules.join(" ");
}

/** Words how many pieces are laid, as in "3 of 36". */
export function describeLaid(state) {
  return `${state.order.length} of ${looseCount(state)}`;
}

/** Words the pieces laid and a review's faults, as in "3 of 36 laid · 1 mismatch". */
export function describeProgress(state, { mismatches, breaks }) {
  const parts = [`${describeLaid(state)} laid`];
  if (mismatches.length) parts.push(countOf(mismatches.length, "mismatch", "mismatches"));
  if (breaks.length) parts.push(countOf(breaks.length, "line break"));
  return parts.map(keepWhole).join(" · ");
}

/** Words what the player has achieved, for a solved puzzle. */
export function praise(deal, hintCount) {
  const tiles = deal.cells.length === 1 ? "The tile fits" : `All ${deal.cells.length} tiles match`;
  const line = deal.line.length ? " and the line holds" : "";
  return `${tiles}${line}, ${describeHints(hintCount)}.`;
}

/** Words a hint. `enough` means that taking back this one piece is known to be enough. */
export function describeHint(deal, { kind, cell, enough }) {
  const where = placeName(deal, cell);
  if (kind === "lay") return `This tile fits at ${where}, and the puzzle can be finished from here.`;
  if (kind === "fault") return `The ringed tile at ${where} breaks a rule.`;
  const verdict =
    kind === "dead end"
      ? "These tiles cannot lead to a solution."
      : "A short search found no solution from here, though there may be one.";
  const outlook = enough ? ", and the rest can stay" : "; others may have to follow";
  return `${verdict} Take back the ringed tile at ${where}${outlook}.`;
}

/** Words how to play by pointer. */
export function pointerHelp(deal) {
  if (hasTurningTiles(deal)) return "Click or tap a tile to turn it. Drag it to lay it, swap it or put it back.";
  return "Drag a tile to lay it, swap it or put it back. These tiles do not turn.";
}

/** Lists the keys, each with what it does. */
export function keyHelp(deal) {
  const keys = [
    ["Arrows", "move"],
    ["Enter", "pick up, drop"],
    ["R", "turn"],
    ["Delete", "put back"],
    ["Esc", "let go"],
    ["H", "hint"],
    ["Ctrl Z", "undo"],
  ];
  return hasTurningTiles(deal) ? keys : keys.filter(([key]) => key !== "R");
}
