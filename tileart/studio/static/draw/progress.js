// The line that shows a search at work: what it is doing, for how long, and a button to cancel it.
import { h } from "../lib/dom.js";
import { capitalise } from "../lib/words.js";

const TICK_MS = 250;

/** Makes the line, which is hidden until `start`. `report` takes the server's progress reports. */
export function makeProgressLine(onCancel) {
  const meter = h("progress", { "aria-label": "Progress" });
  const caption = h("span", { class: "quiet" });
  const element = h(
    "div",
    { class: "busy", hidden: true },
    h("div", {}, caption, meter),
    h("button", { onclick: onCancel }, "Cancel"),
  );
  let activity = "";
  let startTime = 0;
  let timer = null;

  function tick() {
    const seconds = Math.floor((Date.now() - startTime) / 1000);
    caption.textContent = `${activity}… ${seconds} s`;
  }

  function start(firstActivity) {
    startTime = Date.now();
    activity = firstActivity;
    tick();
    clearInterval(timer);
    timer = setInterval(tick, TICK_MS);
    meter.removeAttribute("value");
    element.hidden = false;
  }

  function report({ task, share }) {
    activity = capitalise(task);
    if (share != null) meter.value = share;
  }

  function pause(reason) {
    clearInterval(timer);
    caption.textContent = reason;
  }

  function stop() {
    clearInterval(timer);
    element.hidden = true;
  }

  return { element, start, report, pause, stop };
}
