// Solving and counting. An errand is `{task}`, with `seed` and `seen` for a search.
// It is kept until it ends, so that it can start again after a reload, or when a lost server returns.
import { TaskError, newestOnly } from "../lib/api.js";
import { h, sentence } from "../lib/dom.js";
import { inThisTab } from "../lib/store.js";
import { isSame, questionOf, requestOf } from "./drawing.js";
import { hasSeenAll, message, messagesFor } from "./outcome.js";
import { progressLine } from "./progress.js";
import { NO_ANSWER, isMarks } from "./restore.js";

const TASKS = { solve: { noun: "search", doing: "Solving" }, count: { noun: "count", doing: "Counting" } };
const FIRST_SOLUTION = { task: "solve", seed: 1, seen: [] };

export const unfinishedErrand = inThisTab("draw.errand");

const isErrand = (errand) => errand?.task === "count" || (errand?.task === "solve" && Number.isInteger(errand.seed) && isMarks(errand.seen));

export function solver(drawing, overlay) {
  const requests = newestOnly();
  const outcome = h("div", { class: "outcome", role: "status", "aria-label": "Result" });
  const progress = progressLine(() => finish(message("", "Cancelled", `The ${TASKS[errand.task].noun} was stopped.`)));
  const first = h("button", { class: "primary", onclick: () => run(FIRST_SOLUTION) }, "Solve");
  const another = h("button", { onclick: solveAgain }, "Another solution");
  const count = h("button", { onclick: () => run({ task: "count" }) }, "Count");
  let [question, answer] = [questionOf(drawing.get()), null];
  let [errand, isWaiting] = [null, false];

  /** A notice is about the last errand, and is no part of the answer. */
  function show(notice = null) {
    answer = drawing.get().answer;
    another.ariaDisabled = !answer.solution || hasSeenAll(answer);
    outcome.replaceChildren(...(notice ? [notice] : []), ...messagesFor(errand ? { ...answer, gaveUp: null } : answer, relax));
  }

  function relax(changes) {
    drawing.change(changes);
    first.focus();
    run(FIRST_SOLUTION);
  }

  function solveAgain() {
    if (another.ariaDisabled === "false") run({ task: "solve", seed: answer.solution.seed + 1, seen: answer.seen });
  }

  function finish(notice) {
    requests.cancel();
    unfinishedErrand.set((errand = null));
    if (progress.element.contains(document.activeElement)) first.focus();
    progress.stop();
    show(notice);
  }

  function finishWith(news) {
    drawing.amend({ answer: { ...answer, gaveUp: null, ...news } });
    finish();
  }

  function accept(result) {
    if (result.reason) return finishWith({ ...NO_ANSWER, reason: result.reason });
    if (errand.task === "count") return finishWith({ counts: { count: result.count, distinct: result.distinct } });
    if (!result.solution) return finishWith({ seenAll: true });
    const { picture, ...solution } = result.solution;
    overlay.remember(solution, picture);
    finishWith({ solution, seen: [...errand.seen, solution.mark], seenAll: false });
  }

  function fail(error) {
    if (error.status === "gave_up") return finishWith({ gaveUp: errand.task });
    if (error instanceof TaskError && error.status !== "offline") return finish(message("error", sentence(error.cause), error.remedy));
    // A reload breaks the connection too, so the errand must stay in the store.
    isWaiting = true;
    progress.pause("Waiting for the studio…");
    show();
  }

  async function run(wanted, notice = h("span", { class: "unseen" }, TASKS[wanted.task].doing)) {
    const { task, ...more } = wanted;
    unfinishedErrand.set((errand = wanted));
    isWaiting = false;
    progress.start(TASKS[task].doing);
    show(notice);
    const request = { ...requestOf(drawing.get()), ...more, explain: true };
    await requests.run(`draw/${task}`, request, progress.report).then((result) => result && accept(result), fail);
  }

  const restart = (wanted, why) => run(wanted, message("", "Started again", `The ${TASKS[wanted.task].noun} was cut short ${why}.`));

  drawing.watch((now) => {
    const isNewQuestion = !isSame(questionOf(now), question);
    question = questionOf(now);
    if (isNewQuestion && errand) finish(message("", "Stopped", `The puzzle changed during the ${TASKS[errand.task].noun}.`));
    else if (isNewQuestion || now.answer !== answer) show();
  });
  addEventListener("server-back", () => errand && isWaiting && restart(errand, "when the studio stopped"));
  if (isErrand(unfinishedErrand.get())) restart(unfinishedErrand.get(), "by the reload");

  return h("div", { class: "solver" }, h("div", { class: "actions" }, first, another, count), progress.element, outcome);
}
