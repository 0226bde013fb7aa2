// An answer in words.
import { h } from "../lib/dom.js";
import { explained } from "./reasons.js";
import { plural } from "./words.js";

export function message(tone, title, ...more) {
  const parts = more.filter(Boolean).map((part) => (typeof part === "string" ? h("p", {}, part) : part));
  return h("div", { class: `message ${tone}` }, h("strong", {}, title), parts);
}

export const hasSeenAll = ({ seen, seenAll, counts }) => seenAll || counts?.count === seen.length.toLocaleString("en");

function solutionMessage(answer) {
  const { solution, seen, counts } = answer;
  const rest = solution.spare ? `, leaving ${plural(solution.spare, "cell")} empty` : "";
  const placed = `${plural(solution.placements.length, "piece")} placed${rest}.`;
  if (seen.length === 1) return message("good", "Solved", placed, hasSeenAll(answer) && "This is the only solution.");
  if (hasSeenAll(answer)) return message("good", `All ${plural(seen.length, "solution")} shown`, placed, "Solve goes back to the first.");
  return message("good", `Solution ${seen.length}${counts ? ` of ${counts.count}` : ""}`, placed);
}

const countMessage = ({ count, distinct }) =>
  message("good", plural(count, "solution"), `${distinct} distinct, when turned and flipped copies count as one.`);

function reasonMessage(reason, relax) {
  const { cause, remedy, label, changes } = explained(reason);
  return message("error", "Impossible", cause, remedy, label && h("button", { onclick: () => relax(changes) }, label));
}

function gaveUpMessage({ gaveUp, solution }) {
  const unknown = gaveUp === "count" ? "The count is not finished." : `There may still be ${solution ? "another" : "a"} solution.`;
  return message("warning", "Gave up", `The time ran out. ${unknown}`, "Allow more time, or use a smaller region.");
}

/** `relax(changes)` is called when the user accepts a looser rule. */
export const messagesFor = (answer, relax) =>
  [
    answer.gaveUp && gaveUpMessage(answer),
    answer.reason && reasonMessage(answer.reason, relax),
    answer.solution && solutionMessage(answer),
    answer.counts && countMessage(answer.counts),
  ].filter(Boolean);
