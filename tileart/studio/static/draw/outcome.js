// An answer in words: a solution, a count, a proof that there is none, or that the time ran out.
import { h } from "../lib/dom.js";
import { explainReason } from "./reasons.js";
import { TIME_LIMITS } from "./restore.js";
import { plural } from "./words.js";

/** Makes a message box. `tone` is its class, and each part is a paragraph's text or an element. */
export function makeMessage(tone, title, ...parts) {
  const body = parts.filter(Boolean).map((part) => (typeof part === "string" ? h("p", {}, part) : part));
  return h("div", { class: `message ${tone}` }, h("strong", {}, title), body);
}

/** Tells whether every solution has been shown, as either a search or a count has proved. */
export function hasSeenAll({ seen, seenAll, counts }) {
  return seenAll || counts?.count === seen.length.toLocaleString("en");
}

function solutionMessage(answer) {
  const { solution, seen, counts } = answer;
  const leftOver = solution.spare ? `, leaving ${plural(solution.spare, "cell")} empty` : "";
  const placed = `${plural(solution.placements.length, "piece")} placed${leftOver}.`;
  if (seen.length === 1) {
    return makeMessage("good", "Solved", placed, hasSeenAll(answer) && "This is the only solution.");
  }
  if (hasSeenAll(answer)) {
    return makeMessage("good", `All ${plural(seen.length, "solution")} shown`, placed, "Solve goes back to the first.");
  }
  const outOf = counts ? ` of ${counts.count}` : "";
  return makeMessage("good", `Solution ${seen.length}${outOf}`, placed);
}

function countMessage({ count, distinct }) {
  return makeMessage(
    "good",
    plural(count, "solution"),
    `${distinct} distinct, when turned and flipped copies count as one.`,
  );
}

function reasonMessage(reason, relaxRules) {
  const { cause, remedy, offers } = explainReason(reason);
  const buttons = offers.map(({ label, changes }) => h("button", { onclick: () => relaxRules(changes) }, label));
  return makeMessage("error", "Impossible", cause, remedy, ...buttons);
}

function gaveUpMessage({ gaveUp, solution }, seconds) {
  const mayRemain = `There may still be ${solution ? "another" : "a"} solution.`;
  const unknown = gaveUp === "count" ? "The count is not finished." : mayRemain;
  const canAllowMore = Object.keys(TIME_LIMITS).some((limit) => Number(limit) > seconds);
  const remedy = canAllowMore ? "Allow more time, or use a smaller region." : "Use a smaller region.";
  return makeMessage("warning", "Gave up", `The time ran out. ${unknown}`, remedy);
}

/**
 * Makes a message for each part of an answer, under a time limit of so many `seconds`.
 * `relaxRules(changes)` is called when the user accepts looser rules.
 */
export function messagesFor(answer, seconds, relaxRules) {
  const messages = [];
  if (answer.gaveUp) messages.push(gaveUpMessage(answer, seconds));
  if (answer.reason) messages.push(reasonMessage(answer.reason, relaxRules));
  if (answer.solution) messages.push(solutionMessage(answer));
  if (answer.counts) messages.push(countMessage(answer.counts));
  return messages;
}
