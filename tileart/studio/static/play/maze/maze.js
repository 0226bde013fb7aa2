// A maze: what the pointer, the keys and a hint do to the trace. It needs the server only to be dealt.
import { makeFrame } from "../frame.js";
import { makeCamera } from "../snapshot.js";
import { counted, help, withHints } from "../words.js";
import { keyed, needsNumbers, waysInWords, waysOn } from "./keyboard.js";
import { usePointer } from "./pointer.js";
import { lineOf, makeSheet, widthOfTrace } from "./sheet.js";
import { after, hasArrived, hinted, isTrace, moveBetween, usualStep } from "./trace.js";

const POINTING = "Drag from the red dot. To go back, retrace your line or press on it.";
const KEYS = [["Arrows", "step"], ["Shift", "with an arrow, run on"], ["1–7", "take a numbered way"], ["Backspace", "step back"], ["H", "hint"], ["Ctrl Z", "undo"]];

const steps = (trace) => counted(trace.length - 1, "step");

export const firstState = (game, deal) => [deal.start.stop];
export const moveTo = (trace) => [0, ...trace];
export const rulesFor = (game, deal) => ({ after, allows: (trace) => isTrace(deal, trace) });

function rulesInWords(maze) {
  const goal = maze.finish.way === null ? "the way to the finish" : "the way out";
  return `Find ${goal}${maze.stops.some((stop) => stop.under) ? ", over and under the bridges" : ""}.`;
}

export async function makeBoard(deal, session) {
  const [maze, { panel, now }] = [{ ...deal, step: usualStep(deal) }, session];
  const [sheet, camera] = [makeSheet(maze), await makeCamera(maze)];
  const frame = makeFrame(sheet.element, maze);

  function show() {
    sheet.show(now());
    frame.reveal(maze.stops[now().at(-1)].at);
    panel.count.textContent = now().length > 1 ? steps(now()) : "At the start";
    session.finish(hasArrived(maze, now()) ? `You found the way in ${steps(now())}, ${withHints(session.game().hints)}.` : null);
  }

  function trace(next) {
    if (next.join() !== now().join()) session.play(moveBetween(now(), next), waysInWords(maze, next));
  }

  function hint() {
    pointer.release();
    const next = hinted(maze, now());
    const [kept] = moveBetween(now(), next);
    const wrong = now().length - kept;
    session.countHint();
    trace(next);
    if (hasArrived(maze, next)) return;
    sheet.pointOut();
    if (wrong) panel.tell(`You took a wrong turn ${counted(wrong, "step")} back. This is the way, as far as the next choice.`, "warning");
    else panel.tell("This is the way, as far as the next choice.", "good");
  }

  function key(event) {
    const next = keyed(maze, now(), event);
    if (!next) return false;
    pointer.release();
    sheet.element.focus({ preventScroll: true });
    trace(next);
    if (!hasArrived(maze, next) && needsNumbers(maze, next)) {
      sheet.number(waysOn(maze, next));
      panel.tell("Press a way’s number to take it.");
    }
    return true;
  }

  function missed() {
    sheet.pointOut();
    panel.tell("Start from the red dot, or from anywhere on your line.");
  }

  function drawTrace(context) {
    const lineWidth = Math.max(widthOfTrace(maze), 2.5 / camera.scale);
    Object.assign(context, { strokeStyle: "#d1342f", lineCap: "round", lineJoin: "round", lineWidth });
    context.stroke(new Path2D(lineOf(maze, now())));
  }

  const pointer = usePointer(maze, sheet, frame, { now, trace, missed });
  panel.help.append(...help(POINTING, KEYS));

  return {
    frame, show, key, hint,
    fit: frame.fit,
    rules: rulesInWords(maze),
    letGo: pointer.release,
    end: pointer.release,
    focus: () => sheet.element.focus({ preventScroll: true }),
    summary: () => ({ progress: steps(now()), picture: camera.take(drawTrace) }),
  };
}
