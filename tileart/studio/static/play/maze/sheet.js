// The maze's own picture, with the trace drawn over it.
import { h, svg, svgAddress } from "../../lib/dom.js";
import { centreOf, hasArrived } from "./trace.js";

export const widthOfTrace = (maze) => Math.min(Math.max(0.5 * maze.corridor, 0.2 * maze.cell), 0.34 * maze.cell);

/** The trace as path data. It leaves a gap where it goes under a bridge. */
export function lineOf(maze, trace) {
  return trace.map((number, n) => {
    const { ways, through, under } = maze.stops[number];
    const wayTo = (other) => ways.findIndex(({ to }) => to === other);
    const isHead = n === trace.length - 1;
    const entry = n === 0 ? maze.start.way : wayTo(trace[n - 1]);
    const exit = !isHead ? wayTo(trace[n + 1]) : hasArrived(maze, trace) ? maze.finish.way : null;
    const used = [entry, exit].filter((way) => way !== null).sort();
    if (under) return "";
    return through[used.join(" ")] ?? used.map((way) => ways[way].line).join("");
  }).join("");
}

export function makeSheet(maze) {
  const width = widthOfTrace(maze);
  const [casing, line] = [svg("path", { class: "casing", "stroke-width": 1.45 * width }), svg("path", { class: "trace", "stroke-width": width })];
  // The ring that calls attention to the head is large enough to find in a maze of any size.
  const beacon = svg("circle", { class: "beacon", r: Math.max(0.6 * maze.cell, maze.width / 45) });
  const head = svg("g", { class: "head" }, beacon, svg("circle", { r: Math.max(0.27 * maze.cell, 0.9 * width), "stroke-width": 0.25 * width }));
  const numbers = svg("g", { class: "numbers", "font-size": 0.55 * maze.cell });
  const element = h("div", { class: "sheet", tabindex: 0, role: "application", "aria-label": "Maze", "aria-describedby": "play-keys" },
    h("img", { src: svgAddress(maze.picture), alt: "", draggable: "false" }),
    svg("svg", { viewBox: `0 0 ${maze.width} ${maze.height}`, "aria-hidden": "true" }, casing, line, head, numbers));

  function show(trace) {
    const [data, { at, under }] = [lineOf(maze, trace), maze.stops[trace.at(-1)]];
    for (const path of [casing, line]) path.setAttribute("d", data);
    head.setAttribute("transform", `translate(${at.join(" ")})`);
    head.classList.toggle("under", under);
    element.classList.toggle("unbegun", trace.length === 1);
    numbers.replaceChildren();
  }

  /** Writes 1, 2 and so on in these stops. */
  function number(stops) {
    numbers.replaceChildren(...stops.map((stop, n) =>
      svg("g", { transform: `translate(${centreOf(maze, stop).join(" ")})` }, svg("circle", { r: 0.38 * maze.cell }), svg("text", { dy: "0.36em" }, n + 1))));
  }

  const pointOut = () => beacon.animate({ opacity: [0, 1, 1, 0], scale: [3, 1, 1, 1] }, 900);

  return { element, show, number, pointOut };
}
