// Solving and counting, which the server does.
//
// A search is `{task: "count"}`, or `{task: "solve", seed, seen}` for a solution whose hash, its *mark*, is not in
// `seen`. It is stored until it ends, so that it can start again after a reload, or when a lost server returns.
import { TaskError, newestOnly } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { oncePerDoubleClick } from "../lib/double-click.js";
import { tabValue } from "../lib/store.js";
import { sentence } from "../lib/words.js";
import { isSame, questionOf, requestOf } from "./drawing.js";
import { hasSeenAll, makeMessage, messagesFor } from "./outcome.js";
import { makeProgressLine } from "./progress.js";
import { NO_ANSWER, isMarks } from "./restore.js";

const TASK_WORDS = { solve: { noun: "search", activity: "Solving" }, count: { noun: "count", activity: "Counting" } };
const FIRST_SOLUTION = { task: "solve", seed: 1, seen: [] };

export const unfinishedSearch = tabValue("draw.errand"); // Open tabs have it under this key.

function isSearch(stored) {
  if (stored?.task === "count") return true;
  return stored?.task === "solve" && Number.isInteger(stored.seed) && isMarks(stored.seen);
}

/** Makes the buttons that solve and count, with their progress and their outcome below them. */
export function makeSolver(drawing, overlay) {
  const requests = newestOnly();
  const outcome = h("div", { class: "outcome", role: "status", "aria-label": "Result" });
  const progress = makeProgressLine(cancel);
  const solveButton = h("button", { class: "primary", onclick: () => run(FIRST_SOLUTION) }, "Solve");
  const anotherButton = h("button", { onclick: oncePerDoubleClick(solveAgain) }, "Another solution");
  const countButton = h("button", { onclick: () => run({ task: "count" }) }, "Count");
  let question = questionOf(drawing.get());
  let answer = null;
  let search = null;
  let isAwaitingServer = false;

  /** Shows the answer in words. A `notice` is about the last search, and is no part of the answer. */
  function show(notice = null) {
    answer = drawing.get().answer;
    anotherButton.ariaDisabled = !answer.solution || hasSeenAll(answer);
    // That an earlier search gave up is stale news while another runs.
    const shownAnswer = search ? { ...answer, gaveUp: null } : answer;
    outcome.replaceChildren(...messagesFor(shownAnswer, drawing.get().seconds, relaxRules));
    if (notice) outcome.prepend(notice);
  }

  function relaxRules(changes) {
    drawing.change(changes);
    solveButton.focus();
    run(FIRST_SOLUTION);
  }

  function solveAgain() {
    const canSolveAgain = anotherButton.ariaDisabled === "false";
    if (!canSolveAgain) return;
    run({ task: "solve", seed: answer.solution.seed + 1, seen: answer.seen });
  }

  function setSearch(newSearch) {
    search = newSearch;
    unfinishedSearch.set(search);
  }

  function finish(notice) {
    requests.cancel();
    setSearch(null);
    if (progress.element.contains(document.activeElement)) solveButton.focus();
    progress.stop();
    show(notice);
  }

  function cancel() {
    finish(makeMessage("", "Cancelled", `The ${TASK_WORDS[search.task].noun} was stopped.`));
  }

  function finishWith(findings) {
    drawing.amend({ answer: { ...answer, gaveUp: null, ...findings } });
    finish();
  }

  function acceptResult(result) {
    if (!result) return; // The search was cancelled.
    if (result.reason) {
      // It says why there is no solution.
      finishWith({ ...NO_ANSWER, reason: result.reason });
    } else if (search.task === "count") {
      finishWith({ counts: { count: result.count, distinct: result.distinct } });
    } else if (!result.solution) {
      finishWith({ seenAll: true });
    } else {
      const { picture, ...solution } = result.solution;
      overlay.remember(solution, picture);
      finishWith({ solution, seen: [...search.seen, solution.mark], seenAll: false });
    }
  }

  function acceptError(error) {
    if (error.status === "gave_up") {
      finishWith({ gaveUp: search.task });
    } else if (error instanceof TaskError && error.status !== "offline") {
      finish(makeMessage("error", sentence(error.cause), error.remedy));
    } else {
      // A reload breaks the connection too, so the search must stay in the store.
      isAwaitingServer = true;
      progress.pause("Waiting for the studio…");
      show();
    }
  }

  function run(newSearch, notice = null) {
    const { task, ...details } = newSearch;
    const { activity } = TASK_WORDS[task];
    setSearch(newSearch);
    isAwaitingServer = false;
    progress.start(activity);
    show(notice ?? h("span", { class: "visually-hidden" }, activity));
    const request = { ...requestOf(drawing.get()), ...details, explain: true };
    requests.run(`draw/${task}`, request, progress.report).then(acceptResult, acceptError);
  }

  function restart(oldSearch, why) {
    run(oldSearch, makeMessage("", "Started again", `The ${TASK_WORDS[oldSearch.task].noun} was cut short ${why}.`));
  }

  drawing.watch((current) => {
    const isNewQuestion = !isSame(questionOf(current), question);
    question = questionOf(current);
    if (isNewQuestion && search) {
      finish(makeMessage("", "Stopped", `The puzzle changed during the ${TASK_WORDS[search.task].noun}.`));
    } else if (isNewQuestion || current.answer !== answer) {
      show();
    }
  });
  addEventListener("server-back", () => {
    if (search && isAwaitingServer) restart(search, "when the studio stopped");
  });
  if (isSearch(unfinishedSearch.get())) restart(unfinishedSearch.get(), "by the reload");

  const buttons = h("div", { class: "actions" }, solveButton, anotherButton, countButton);
  return h("div", { class: "solver" }, buttons, progress.element, outcome);
}
