// The maze's own picture, with the trace drawn over it.
import { h, svg, svgAddress } from "../../lib/dom.js";
import { clamp, distance } from "../../lib/maths.js";
import { makeFlag } from "./flag.js";
import { WAY_KEYS } from "./keyboard.js";
import { centreOf, hasArrived } from "./trace.js";

// These are shares of `maze.cell`, the width of the narrowest kind of cell.
const THINNEST_TRACE = 0.2;
const THICKEST_TRACE = 0.34;

/** The marks' size is a cell's, but at least this share of the spacing, or among dodecagons they would be specks. */
const LEAST_MARK_SIZE = 0.55;
// These are shares of the marks' size.
const HEAD_RADIUS = 0.27;
const FLAG_WIDTH = 0.8;
const BEACON_RADIUS = 0.6;
const NUMBER_RADIUS = 0.38;
const NUMBER_FONT_SIZE = 0.55;

// These are shares of the trace's width. The casing is the white edge that sets the trace off from the picture.
const CASING_WIDTH = 1.45;
const LEAST_HEAD_RADIUS = 0.9;

/** Within so many spacings of the head, the flag makes way for the last few turns. */
const NEAR_FLAG = 4;

/** The beacon is the ring that calls attention to the head. This share of the maze's width keeps it easy to find. */
const LEAST_BEACON_RADIUS = 1 / 45;
const BEACON_FLASH_MS = 900;

/** Gives the trace's width, which is half of a corridor's, within limits. */
export function traceWidth(maze) {
  return clamp(maze.corridor / 2, THINNEST_TRACE * maze.cell, THICKEST_TRACE * maze.cell);
}

/** Lists the ways by which the trace enters and leaves its stop at this index, in ascending order. */
function waysUsed(maze, trace, index) {
  const { ways } = maze.stops[trace[index]];
  const wayTo = (stop) => ways.findIndex((way) => way.to === stop);
  const entry = index === 0 ? maze.start.way : wayTo(trace[index - 1]);
  let exit = null;
  if (index < trace.length - 1) exit = wayTo(trace[index + 1]);
  else if (hasArrived(maze, trace)) exit = maze.finish.way;
  return [entry, exit].filter((way) => way !== null).sort((first, second) => first - second);
}

/**
 * Gives the trace as SVG path data, with a gap where it goes under a bridge.
 * Each way has a `line` from its side to the stop's middle. A fork also has a line `through` each pair of ways.
 */
export function tracePathData(maze, trace) {
  const pieces = trace.map((stop, index) => {
    const { ways, through, under } = maze.stops[stop];
    if (under) return "";
    const used = waysUsed(maze, trace, index);
    return through[used.join(" ")] ?? used.map((way) => ways[way].line).join("");
  });
  return pieces.join("");
}

/** Makes the sheet. Its units are those of the maze's picture. */
export function makeSheet(maze) {
  const width = traceWidth(maze);
  const markSize = Math.max(maze.cell, LEAST_MARK_SIZE * maze.spacing);
  const casing = svg("path", { class: "casing", "stroke-width": CASING_WIDTH * width });
  const line = svg("path", { class: "trace", "stroke-width": width });
  const beaconRadius = Math.max(BEACON_RADIUS * markSize, LEAST_BEACON_RADIUS * maze.width);
  const rings = ["rim", "ring"].map((name) => svg("circle", { class: name, r: beaconRadius }));
  const beacon = svg("g", { class: "beacon" }, rings);
  const headRadius = Math.max(HEAD_RADIUS * markSize, LEAST_HEAD_RADIUS * width);
  // The dot is a line of no length with round ends, since CSS can give a line a least width in pixels.
  const dot = ["rim", "dot"].map((name) => svg("path", { class: name, d: "M0 0h0.001" }));
  const head = svg("g", { class: "head" }, beacon, dot);
  head.style.setProperty("--size", 2 * headRadius);
  const ink = svg("g", { class: "ink" }, casing, line, head);
  const flag = makeFlag(maze.flag, FLAG_WIDTH * markSize);
  const numbers = svg("g", { class: "numbers", "font-size": NUMBER_FONT_SIZE * markSize });
  const element = h(
    "div",
    { class: "sheet", tabindex: 0, role: "application", "aria-label": "Maze", "aria-describedby": "play-keys" },
    h("img", { src: svgAddress(maze.picture), alt: "", draggable: "false" }),
    svg("svg", { viewBox: `0 0 ${maze.width} ${maze.height}`, "aria-hidden": "true" }, ink, numbers),
    flag,
  );
  element.classList.toggle("has-signs", maze.has_signs);

  function show(trace) {
    const pathData = tracePathData(maze, trace);
    casing.setAttribute("d", pathData);
    line.setAttribute("d", pathData);
    const headStop = maze.stops[trace.at(-1)];
    head.setAttribute("transform", `translate(${headStop.at.join(" ")})`);
    head.classList.toggle("under", headStop.under);
    flag.classList.toggle("near", distance(headStop.at, maze.flag.at) < NEAR_FLAG * maze.spacing);
    element.classList.toggle("unbegun", trace.length === 1);
    numbers.replaceChildren();
  }

  function makeNumber(stop, index) {
    return svg(
      "g",
      { transform: `translate(${centreOf(maze, stop).join(" ")})` },
      svg("circle", { r: NUMBER_RADIUS * markSize }),
      svg("text", { dy: "0.36em" }, WAY_KEYS[index]),
    );
  }

  /** Writes 1, 2 and so on in these stops, until the trace is next shown. */
  function showNumbers(stops) {
    numbers.replaceChildren(...stops.map(makeNumber));
  }

  function flashBeacon() {
    beacon.animate({ opacity: [0, 1, 1, 0], scale: [3, 1, 1, 1] }, BEACON_FLASH_MS);
  }

  return { element, show, showNumbers, flashBeacon };
}
