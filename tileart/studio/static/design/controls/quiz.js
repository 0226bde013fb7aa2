// A quiz, with a line for each question: the question, its answer and any wrong answers, with bars between them.
import { isGiven, isMapping, lookUp } from "../values.js";
import { tableControl } from "./table.js";

/** Lists the parts of a question, in any of the ways that a config may write one. */
function partsOf(question) {
  if (!isMapping(question)) return [question].flat();
  if (!isGiven(question, "question")) return Object.entries(question).flat(2);
  return ["question", "answer", "wrong"].flatMap((key) => lookUp(question, key) ?? []);
}

function questionsIn(value) {
  if (Array.isArray(value)) return value;
  return isGiven(value, "question") ? [value] : Object.entries(value).map((entry) => entry.flat());
}

/** Gives a list of lists. Lines with no bars are a pasted table, whose columns the server finds. */
function fromLines(lines) {
  if (!lines.some((line) => line.includes("|"))) return null;
  const splitAtBars = (line) => line.split("|").map((part) => part.trim());
  return lines.map((line) => splitAtBars(line).filter(Boolean));
}

/** Makes the control for a quiz. */
export function quizControl(binding) {
  return tableControl(binding, {
    placeholder: "Question | answer | wrong answers\n6 × 2 | 12\nA baby dog | puppy | kitten | calf",
    fileLabel: "Quiz file",
    details: [{ key: "sheet", label: "Sheet of questions", placeholder: "The only one" }],
    asLines: (value) => questionsIn(value).map((question) => partsOf(question).join(" | ")),
    fromLines,
  });
}
