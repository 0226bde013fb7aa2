// What the view says.
import { h } from "../lib/dom.js";
import { cellsIn } from "./game.js";
import { placeName } from "./table.js";

export const counted = (count, noun, plural = `${noun}s`) => `${count} ${count === 1 ? noun : plural}`;

export const challengeName = (name) =>
  name.replace(/\bx\b/, "X").replace(/ and (?=.* and )/g, ", ").replace(/^./, (first) => first.toUpperCase());

export const rules = (game) =>
  `Lay all ${cellsIn(game)} tiles so that touching edges match.` +
  (game.challenge === "none" ? "" : " The two sides of the white line must differ in colour.");

export function progress(game, { mismatches, breaks }) {
  return [
    `${game.order.length} of ${cellsIn(game)} laid`,
    mismatches.length && counted(mismatches.length, "mismatch", "mismatches"),
    breaks.length && counted(breaks.length, "line break"),
  ].filter(Boolean).map((part) => part.replaceAll(" ", "\u00a0")).join(" · "); // wraps only between the parts
}

export const praise = (game) =>
  `All ${cellsIn(game)} tiles match${game.challenge === "none" ? "" : " and the line holds"}, ` +
  `with ${game.hints ? counted(game.hints, "hint") : "no hints"}.`;

export function advice(game, { kind, cell, enough }) {
  const where = placeName(game, cell);
  if (kind === "lay") return `This tile fits at ${where}, and the puzzle can be finished from here.`;
  if (kind === "fault") return `These tiles cannot lead to a solution: the ringed one at ${where} breaks a rule. Turn it or take it back.`;
  const verdict = kind === "dead end" ? "These tiles cannot lead to a solution." : "A short search found no solution from here, though there may be one.";
  return `${verdict} Take back the ringed tile at ${where}${enough ? ", and the rest can stay" : "; others may have to follow"}.`;
}

const KEYS = [["Arrows", "move"], ["Enter", "pick up, drop"], ["R", "turn"], ["Delete", "put back"], ["Esc", "let go"], ["H", "hint"], ["Ctrl Z", "undo"]];

export const help = () =>
  h("div", { class: "help quiet" },
    h("p", {}, "Click or tap a tile to turn it. Drag it to lay it, swap it or put it back."),
    h("p", { id: "play-keys" }, KEYS.map(([key, does]) => [h("span", {}, h("kbd", {}, key), ` ${does}`), " "])));
