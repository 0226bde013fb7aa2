// A maze: what the pointer, the keys and a hint do to the trace. It needs the server only to be dealt.
// The game's state is a trace, which trace.js explains. session.js lists what a kind of game must supply.
import { makeFrame } from "../frame.js";
import { makeCamera } from "../snapshot.js";
import { countOf, describeHints } from "../words.js";
import { measureSpacing } from "./follow.js";
import { describeWays, followKey, needsNumbers } from "./keyboard.js";
import { usePointer } from "./pointer.js";
import { makeSheet, tracePathData, traceWidth } from "./sheet.js";
import { applyMove, followHint, hasArrived, isTrace, moveBetween, onwardStops } from "./trace.js";

const POINTER_HELP = "Drag from the red dot to the flag. To go back, retrace your line or press on it.";
const KEY_HELP = [
  ["Arrows", "step"],
  ["Shift", "with an arrow, run on"],
  ["1–9", "take a numbered way"],
  ["Backspace", "step back"],
  ["H", "hint"],
  ["Ctrl Z", "undo"],
];
const HINT_ADVICE = "This is the way, as far as the next choice.";
/** The same red as `--trace` in maze.css. */
const SNAPSHOT_TRACE_COLOUR = "#d1342f";
const SNAPSHOT_TRACE_LEAST_PIXELS = 2.5;

const describeSteps = (trace) => countOf(trace.length - 1, "step");

function describeRules(maze) {
  const goal = maze.finish.way === null ? "the way to the flag" : "the way out";
  const hasBridges = maze.stops.some((stop) => stop.under);
  return hasBridges ? `Find ${goal}, over and under the bridges.` : `Find ${goal}.`;
}

/** Gives a maze's rules, for its history. */
export function rulesFor(game, deal) {
  const firstState = [deal.start.stop];
  return { firstState, applyMove, isLegal: (trace) => isTrace(deal, trace), restartMove: moveBetween([], firstState) };
}

/** Makes a maze's board. */
export async function makeBoard(deal, session) {
  const maze = { ...deal, spacing: measureSpacing(deal) };
  const { panel, state: currentTrace } = session;
  const sheet = makeSheet(maze);
  const camera = await makeCamera(maze);
  const frame = makeFrame(sheet.element, maze);
  const pointer = usePointer(maze, sheet, frame, { currentTrace, playTrace, showMiss });

  function show() {
    const trace = currentTrace();
    sheet.show(trace);
    frame.reveal(maze.stops[trace.at(-1)].at);
    panel.progressText.textContent = trace.length > 1 ? describeSteps(trace) : "At the start";
    const praise = `You found the way in ${describeSteps(trace)}, ${describeHints(session.game().hints)}.`;
    session.showSolved(hasArrived(maze, trace) ? praise : null);
  }

  function focus() {
    sheet.element.focus({ preventScroll: true });
  }

  /** Plays the move that gives this trace, unless it is the trace already. */
  function playTrace(newTrace) {
    if (newTrace.join() === currentTrace().join()) return;
    session.play(moveBetween(currentTrace(), newTrace), describeWays(maze, newTrace));
  }

  function hint() {
    pointer.release();
    const oldTrace = currentTrace();
    const newTrace = followHint(maze, oldTrace);
    const [keptCount] = moveBetween(oldTrace, newTrace);
    const wrongSteps = oldTrace.length - keptCount;
    session.countHint();
    playTrace(newTrace);
    if (hasArrived(maze, newTrace)) return;
    sheet.flashBeacon();
    if (wrongSteps)
      panel.showNote(`You took a wrong turn ${countOf(wrongSteps, "step")} back. ${HINT_ADVICE}`, "warning");
    else panel.showNote(HINT_ADVICE, "good");
  }

  function handleKey(event) {
    const newTrace = followKey(maze, currentTrace(), event);
    if (!newTrace) return false;
    pointer.release();
    focus();
    playTrace(newTrace);
    if (!hasArrived(maze, newTrace) && needsNumbers(maze, newTrace)) {
      sheet.showNumbers(onwardStops(maze, newTrace));
      panel.showNote("Press a way’s number to take it.");
    }
    return true;
  }

  /** Answers a press that missed the trace. */
  function showMiss() {
    sheet.flashBeacon();
    const ruleAdvice = maze.has_rule ? " Only a step that keeps the rule is taken." : "";
    panel.showNote(`Start from the red dot, or from anywhere on your line.${ruleAdvice}`);
  }

  function drawTrace(context) {
    context.strokeStyle = SNAPSHOT_TRACE_COLOUR;
    context.lineCap = "round";
    context.lineJoin = "round";
    context.lineWidth = Math.max(traceWidth(maze), SNAPSHOT_TRACE_LEAST_PIXELS / camera.scale);
    context.stroke(new Path2D(tracePathData(maze, currentTrace())));
  }

  function summary() {
    return { progress: describeSteps(currentTrace()), picture: camera.takeSnapshot(drawTrace) };
  }

  panel.showHelp(POINTER_HELP, KEY_HELP);
  return {
    frame,
    rules: describeRules(maze),
    show,
    fit: frame.fit,
    focus,
    hint,
    handleKey,
    letGo: pointer.release,
    end: pointer.release,
    summary,
  };
}
