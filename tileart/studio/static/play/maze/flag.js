// The chequered flag that marks the finish. Its disc is dark within a light halo, so that it shows on any colours.
// maze.css keeps it large enough to find however small the cells are.
import { svg } from "../../lib/dom.js";

// The flag is drawn in a disc 24 units wide.
const POLE = "M7.4 6.4v12";
const CLOTH = "M7.4 6.6h10v7.5h-10z";
const WHITE_SQUARES =
  "M7.4 6.6h2.5v2.5h-2.5z M12.4 6.6h2.5v2.5h-2.5z M9.9 9.1h2.5v2.5h-2.5z M14.9 9.1h2.5v2.5h-2.5z " +
  "M7.4 11.6h2.5v2.5h-2.5z M12.4 11.6h2.5v2.5h-2.5z";

/** Makes the flag, at the place that the deal gives for it. `size` is its width in the maze's units, at the least. */
export function makeFlag({ at, towards }, size) {
  const element = svg(
    "svg",
    { class: "flag", viewBox: "-1.5 -1.5 27 27", role: "img", "aria-label": "Finish" },
    svg("circle", { class: "halo", cx: 12, cy: 12, r: 13.5 }),
    svg("circle", { class: "disc", cx: 12, cy: 12, r: 11 }),
    svg("path", { class: "lines", d: POLE + CLOTH }),
    svg("path", { class: "squares", d: WHITE_SQUARES }),
  );
  const variables = { x: at[0], y: at[1], right: towards[0], down: towards[1], size };
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, value);
  return element;
}
