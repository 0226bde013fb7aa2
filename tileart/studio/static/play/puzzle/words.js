// What a puzzle says.
import * as shared from "../words.js";
import { cellsIn, looseIn } from "./game.js";

const { counted, withHints } = shared;

export function placeName(deal, place) {
  if (place >= deal.cells.length) return `tray slot ${place - deal.cells.length + 1}`;
  const [row, column] = deal.cells[place].cell;
  return `row ${row + 1}, column ${column + 1}`;
}

/** The edges of a piece as it lies in this place. */
export function edgesOf(deal, piece, turns, place) {
  const attitude = deal.cells[place]?.attitude ?? 0;
  return deal.tiles[deal.faces[piece]].words[attitude * deal.shape.corners.length + turns];
}

export function rules(deal, state) {
  const loose = looseIn(state);
  return [
    `Lay ${loose === 1 ? "the tile" : `all ${loose} tiles`} so that touching edges match.`,
    deal.border === "closed" && "Outer edges must match the frame.",
    deal.border === "wrap" && "Outer edges with the same number must match too.",
    deal.line.length && "The two sides of the white line must differ in colour.",
    loose < cellsIn(state) && "Pinned tiles stay.",
  ].filter(Boolean).join(" ");
}

export const laidOf = (state) => `${state.order.length} of ${looseIn(state)}`;

export function progress(state, { mismatches, breaks }) {
  return [
    `${laidOf(state)} laid`,
    mismatches.length && counted(mismatches.length, "mismatch", "mismatches"),
    breaks.length && counted(breaks.length, "line break"),
  ].filter(Boolean).map((part) => part.replaceAll(" ", "\u00a0")).join(" · "); // It wraps only between the parts.
}

export const praise = (deal, hints) =>
  `${deal.cells.length === 1 ? "The tile fits" : `All ${deal.cells.length} tiles match`}` +
  `${deal.line.length ? " and the line holds" : ""}, ${withHints(hints)}.`;

export function advice(deal, { kind, cell, enough }) {
  const where = placeName(deal, cell);
  if (kind === "lay") return `This tile fits at ${where}, and the puzzle can be finished from here.`;
  if (kind === "fault") return `The ringed tile at ${where} breaks a rule.`;
  const verdict = kind === "dead end" ? "These tiles cannot lead to a solution." : "A short search found no solution from here, though there may be one.";
  return `${verdict} Take back the ringed tile at ${where}${enough ? ", and the rest can stay" : "; others may have to follow"}.`;
}

export function help(deal) {
  const turning = deal.tiles.some((tile) => tile.turns);
  const keys = [["Arrows", "move"], ["Enter", "pick up, drop"], turning && ["R", "turn"], ["Delete", "put back"], ["Esc", "let go"], ["H", "hint"], ["Ctrl Z", "undo"]];
  const pointing = turning
    ? "Click or tap a tile to turn it. Drag it to lay it, swap it or put it back."
    : "Drag a tile to lay it, swap it or put it back. These tiles do not turn.";
  return shared.help(pointing, keys.filter(Boolean));
}
