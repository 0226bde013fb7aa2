// One page of the design on a table: zoom, pan, fit and paging.
import { h } from "../lib/dom.js";
import { rounded } from "./values.js";

const PIXELS_PER_MM = 96 / 25.4;
const [STEP, MARGIN, NUDGE, LONGEST] = [1.4, 22, 60, 16_000];
const MOST_CLICK_SLIP = 5;

/** `overlay` lies over the page. `click` and `hover` are told of a pointer that is not dragging. */
export function viewer(overlay, { turnTo, click, hover, isPicking }) {
  const picture = h("img", { alt: "Preview", draggable: "false" });
  const leaf = h("div", { class: "leaf", hidden: true }, picture, overlay);
  const table = h("div", {
    class: "table", tabindex: 0, role: "group", onkeydown: key, ondblclick: () => isPicking() || fit(), onpointermove: drag,
    "aria-label": "Preview. Plus and minus zoom, 0 fits, arrows pan, Page Up and Page Down turn pages.",
    onpointerdown: (event) => (table.setPointerCapture(event.pointerId), fingers.set(event.pointerId, event), (pressed = fingers.size === 1 && event)),
    onpointerup: (event) => isStill(event) && click(event),
    onlostpointercapture: (event) => fingers.delete(event.pointerId),
  }, leaf);
  const button = (label, sign, onclick) => h("button", { "aria-label": label, title: label, onclick }, sign);
  const [back, on] = [button("Previous page", "‹", () => turn(-1)), button("Next page", "›", () => turn(1))];
  const number = h("input", { type: "number", min: 1, "aria-label": "Page", onchange: () => turn(number.value - 1 - wanted) });
  const [count, size] = [h("span"), h("span", { class: "quiet size" })];
  const pager = h("div", { class: "row", hidden: true }, back, number, count, on);
  const percent = h("button", { class: "percent", title: "Show at actual size", onclick: () => zoom(1 / scale) }, "100%");
  const fingers = new Map();
  let [shown, wanted, scale, x, y, fitted, pressed] = [null, 0, 1, 0, 0, true, null];

  const isStill = (event) => pressed && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) < MOST_CLICK_SLIP;
  const extent = () => [shown.width, shown.height].map((mm) => mm * PIXELS_PER_MM);
  const fitting = () => Math.min(...[table.clientWidth, table.clientHeight].map((room, n) => Math.max(room - 2 * MARGIN, 0.94 * room) / extent()[n]));

  /** x and y say how far the page's centre is from the table's. */
  function place() {
    if (!shown || !table.clientWidth) return;
    if (fitted) [scale, x, y] = [fitting(), 0, 0];
    const [width, height] = extent().map((length) => length * scale);
    const within = (offset, length, room) => Math.sign(offset) * Math.min(Math.abs(offset), Math.abs(length - room) / 2 + MARGIN);
    [x, y] = [within(x, width, table.clientWidth), within(y, height, table.clientHeight)];
    const box = { width, height, left: (table.clientWidth - width) / 2 + x, top: (table.clientHeight - height) / 2 + y };
    for (const [name, length] of Object.entries(box)) leaf.style[name] = `${Math.round(length)}px`;
    percent.textContent = `${Math.round(scale * 100)}%`;
  }

  function fit() {
    fitted = true;
    place();
  }

  function pan(across, down) {
    [x, y, fitted] = [x + across, y + down, false];
    place();
  }

  function zoom(factor, about) {
    if (!shown) return;
    const box = table.getBoundingClientRect();
    const [atX, atY] = about ? [about.clientX - box.x - box.width / 2, about.clientY - box.y - box.height / 2] : [0, 0];
    const next = Math.max(Math.min(fitting() / 2, 1), Math.min(scale * factor, Math.max(1, LONGEST / Math.max(...extent()))));
    const growth = next / scale - 1;
    scale = next;
    pan((x - atX) * growth, (y - atY) * growth);
  }

  function drag(event) {
    const last = fingers.get(event.pointerId);
    if (!last) return hover(event);
    if (isStill(event)) return;
    pressed = null;
    const other = [...fingers.values()].find((finger) => finger !== last);
    const apart = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
    fingers.set(event.pointerId, event);
    if (other) zoom(apart(event) / apart(last), other);
    else pan(event.clientX - last.clientX, event.clientY - last.clientY);
  }

  function turn(by) {
    const page = Math.max(0, Math.min(Math.round(wanted + by), (shown?.pages ?? 1) - 1));
    number.value = page + 1;
    if (page !== wanted) turnTo((wanted = page));
  }

  function key(event) {
    const act = {
      "+": () => zoom(STEP), "=": () => zoom(STEP), "-": () => zoom(1 / STEP), 0: fit,
      ArrowLeft: () => pan(NUDGE, 0), ArrowRight: () => pan(-NUDGE, 0), ArrowUp: () => pan(0, NUDGE), ArrowDown: () => pan(0, -NUDGE),
      PageUp: () => turn(-1), PageDown: () => turn(1),
    }[event.key];
    if (act && !event.ctrlKey && !event.metaKey && !event.altKey) (event.preventDefault(), act());
  }

  function show(result) {
    fitted ||= result?.width !== shown?.width || result?.height !== shown?.height;
    [shown, wanted] = [result, result?.page ?? 0];
    leaf.hidden = !result;
    pager.hidden = !(result?.pages > 1);
    size.textContent = "";
    if (!result) return;
    const { page, pages, width, height } = result;
    picture.src = result.picture;
    [number.value, number.max, count.textContent] = [page + 1, pages, `of ${pages}`];
    [back.ariaDisabled, on.ariaDisabled] = [page === 0, page === pages - 1];
    size.textContent = `${rounded(width, 1)} × ${rounded(height, 1)} mm`;
    size.title = `${rounded(width / 25.4, 2)} × ${rounded(height / 25.4, 2)} in`;
    place();
  }

  table.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002)), event);
  }, { passive: false });
  new ResizeObserver(place).observe(table);
  const zooming = [button("Zoom out", "−", () => zoom(1 / STEP)), percent, button("Zoom in", "+", () => zoom(STEP))];
  const bar = h("div", { class: "row viewing" }, h("div", { class: "row" }, zooming, h("button", { onclick: fit }, "Fit")), pager, size);
  return { table, bar, show };
}
