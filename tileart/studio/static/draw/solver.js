// Solving and counting, and what came of them.
import { newestOnly } from "../lib/api.js";
import { h, sentence } from "../lib/dom.js";
import { remembered } from "../lib/store.js";
import { plural } from "./rules.js";

const MARKS_KEPT = 1000;
const CELL = /\[(\d+), (\d+)\]/;
const FREEDOMS = { reflect: "Allow flips and solve", rotate: "Allow turns and solve" };

/** The time limit is no part of the puzzle, so changing it keeps the answer. */
const puzzleOf = (drawing) => JSON.stringify({ ...drawing, seconds: 0 });

const isSolution = (found) =>
  typeof found?.picture === "string" && [found.seed, found.placed, found.spare].every((n) => Number.isInteger(n) && n >= 0);

export function solver(drawing, board) {
  const [jobs, store] = [newestOnly(), remembered("draw.solution", {})];
  const outcome = h("div", { class: "outcome", role: "status", "aria-label": "Result" });
  const [meter, doing] = [h("progress", { "aria-label": "Progress" }), h("span", { class: "quiet" })];
  const cancel = h("button", { onclick: () => (stop(), say("", "Cancelled", "The search was stopped.")) }, "Cancel");
  const busy = h("div", { class: "busy", hidden: true }, h("div", {}, doing, meter), cancel);
  const first = h("button", { class: "primary", onclick: () => solve([]) }, "Solve");
  const another = h("button", { onclick: () => solve(seen) }, "Another solution");
  let [puzzle, solution, seen, clock] = [puzzleOf(drawing.get()), null, [], null];

  function say(kind, title, ...more) {
    const parts = more.filter(Boolean).map((part) => (typeof part === "string" ? h("p", {}, part) : part));
    outcome.replaceChildren(h("div", { class: `message ${kind}` }, h("strong", {}, title), parts));
  }

  function stop() {
    jobs.cancel();
    clearInterval(clock);
    if (document.activeElement === cancel) first.focus();
    busy.hidden = true;
  }

  function show(found, messages = []) {
    solution = found;
    store.set(found && { puzzle, solution, seen });
    board.overlay(found?.picture);
    another.disabled = !found;
    if (!found) return outcome.replaceChildren();
    const rest = found.spare ? `, leaving ${plural(found.spare, "cell")} empty` : "";
    const title = seen.length > 1 ? `Solution ${seen.length}` : "Solved";
    say("good", title, `${plural(found.placed, "piece")} placed${rest}.`, ...messages.map(({ text }) => sentence(text)));
  }

  function explain(error, task) {
    if (error.status === "gave_up") {
      const unknown = task === "count" ? "The count is not finished." : "There may still be a solution.";
      return say("warning", "Gave up", `The time ran out. ${unknown}`, "Allow more time, or use a smaller region.");
    }
    if (error.status !== "impossible") return say("error", sentence(error.cause ?? error.message), error.remedy);
    // The solver counts cells from 0 and speaks of a config's keys and pins; the board has none of those.
    const cell = error.cause.match(CELL)?.slice(1).map(Number);
    const cause = error.cause
      .replace(/\. Rules in force.*/, "") // the switches are in plain sight
      .replace(CELL, () => `(row ${cell[0] + 1}, column ${cell[1] + 1}, marked)`);
    const rule = error.remedy.match(/: set `(reflect|rotate): true`/);
    const remedy = error.remedy
      .replace(rule?.[0], "")
      .replace(/, or move its pin/, "")
      .replace(/, the pieces or the pins/, " or the pieces")
      .replace(/(set )?`exact: false`/, "switch off Exact");
    const allow = () => (drawing.change({ [rule[1]]: true }), first.focus(), solve([]));
    board.overlay(null, cell);
    say("error", "Impossible", sentence(cause), remedy, rule && h("button", { onclick: allow }, FREEDOMS[rule[1]]));
  }

  /** The task's result, or null if it failed, was cancelled or was replaced. */
  async function run(task, words, more) {
    stop();
    const started = Date.now();
    const tick = () => (doing.textContent = `${words}… ${Math.floor((Date.now() - started) / 1000)} s`);
    tick();
    clock = setInterval(tick, 250);
    meter.removeAttribute("value");
    outcome.replaceChildren(h("span", { class: "unseen" }, words));
    busy.hidden = false;
    try {
      const result = await jobs.run(`draw/${task}`, { ...drawing.get(), ...more }, (progress) => {
        words = sentence(progress.task).slice(0, -1);
        if (progress.share != null) meter.value = progress.share;
      });
      if (result) stop();
      return result;
    } catch (error) {
      stop();
      explain(error, task);
      return null;
    }
  }

  async function solve(unwanted) {
    const seed = unwanted.length ? solution.seed + 1 : 1;
    const result = await run("solve", "Solving", { seed, seen: unwanted.slice(-MARKS_KEPT) });
    if (!result) return;
    if (!result.solution) return say("", "No new solution turned up", "You may have seen them all. Count tells for sure.");
    seen = [...unwanted, result.solution.mark];
    show(result.solution, result.messages);
  }

  async function count() {
    const result = await run("count", "Counting");
    if (result) say("good", plural(result.count, "solution"), `${result.distinct} distinct, when turned and flipped copies count as one.`);
  }

  const kept = store.get();
  const valid = kept.puzzle === puzzle && isSolution(kept.solution) && Array.isArray(kept.seen);
  seen = valid ? kept.seen.filter((mark) => /^[0-9a-f]{16}$/.test(mark)) : [];
  show(valid ? kept.solution : null);
  drawing.watch((now) => {
    if (puzzleOf(now) === puzzle) return;
    [puzzle, seen] = [puzzleOf(now), []];
    stop();
    show(null);
  });

  const actions = h("div", { class: "actions" }, first, another, h("button", { onclick: count }, "Count"));
  return { element: h("div", { class: "solver" }, actions, busy, outcome), seed: () => solution?.seed ?? 1 };
}
