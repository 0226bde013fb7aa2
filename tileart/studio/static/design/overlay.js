// What lies over the picture: handles to drag, and the outlines of pinned cells.
import { h, svg } from "../lib/dom.js";

const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE_SHARE = 0.02;

export function overlay() {
  const [guides, marks] = [svg("g", { class: "guides" }), svg("g", { class: "pinned" })];
  const sheet = svg("svg", { "aria-hidden": "true", preserveAspectRatio: "none" }, marks, guides);
  const element = h("div", { class: "overlay" }, sheet);
  const grips = [];
  let [page, figures, dragged] = [[1, 1], [], null];

  /** Where an event falls on the page, in millimetres. */
  function placeOf({ clientX, clientY }) {
    const box = element.getBoundingClientRect();
    return [((clientX - box.x) / box.width) * page[0], ((clientY - box.y) / box.height) * page[1]];
  }

  /** A grip outlives the handles that it stands for, so that it keeps the focus while the picture is redrawn. */
  function grip() {
    const button = h("button");
    const guide = svg("g");
    let [handle, figure, place] = [null, null, null];
    function put(given) {
      place = given.map((length, n) => Math.min(Math.max(length, 0), page[n]));
      Object.assign(button.style, { left: `${(100 * place[0]) / page[0]}%`, top: `${(100 * place[1]) / page[1]}%` });
      guide.replaceChildren(...(handle.guide ? [handle.guide(figure, given)] : []));
    }
    button.onpointerdown = (event) => (event.stopPropagation(), button.setPointerCapture(event.pointerId), (dragged = { button, from: place }));
    button.onpointermove = (event) => dragged?.button === button && put(placeOf(event));
    button.onlostpointercapture = () => {
      const hasMoved = dragged && dragged.from !== place;
      dragged = null;
      if (hasMoved) handle.drop(figure, place);
    };
    button.ondblclick = (event) => event.stopPropagation();
    button.onkeydown = (event) => {
      if (!NUDGES[event.key]) return;
      event.preventDefault();
      event.stopPropagation();
      put(place.map((length, n) => length + NUDGES[event.key][n] * NUDGE_SHARE * Math.min(...page)));
      handle.drop(figure, place);
    };
    function show(given) {
      [handle, figure] = [given, { ...figures[given.layer], page }];
      Object.assign(button, { className: `grip ${handle.sign ?? ""}`, ariaLabel: handle.label, title: handle.label });
      put(handle.at(figure));
    }
    element.append(button);
    guides.append(guide);
    return { show, remove: () => (button.remove(), guide.remove()) };
  }

  /** Shows those handles that have a figure to lie on, and tells how many that is. */
  function showHandles(all) {
    const handles = all.filter((handle) => figures[handle.layer]);
    if (dragged) return handles.length;
    while (grips.length > handles.length) grips.pop().remove();
    while (grips.length < handles.length) grips.push(grip());
    handles.forEach((handle, n) => grips[n].show(handle));
    return handles.length;
  }

  function show(preview) {
    [page, figures] = [[preview?.width ?? 1, preview?.height ?? 1], preview?.figures ?? []];
    sheet.setAttribute("viewBox", `0 0 ${page.join(" ")}`);
  }

  /** Outlines cells. Each is `{outline, kind}`. */
  const mark = (cells) => marks.replaceChildren(...cells.map(({ outline, kind }) => svg("polygon", { points: outline.join(" "), class: kind })));
  return { element, show, showHandles, mark, placeOf, figure: (layer) => figures[layer] };
}
