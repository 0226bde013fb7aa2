// The line that shows a search at work.
import { h } from "../lib/dom.js";

export function progressLine(onCancel) {
  const [meter, doing] = [h("progress", { "aria-label": "Progress" }), h("span", { class: "quiet" })];
  const element = h("div", { class: "busy", hidden: true }, h("div", {}, doing, meter), h("button", { onclick: onCancel }, "Cancel"));
  let [words, clock] = ["", null];

  return {
    element,
    start(firstWords) {
      const started = Date.now();
      const tick = () => (doing.textContent = `${words}… ${Math.floor((Date.now() - started) / 1000)} s`);
      words = firstWords;
      tick();
      clearInterval(clock);
      clock = setInterval(tick, 250);
      meter.removeAttribute("value");
      element.hidden = false;
    },
    report({ task, share }) {
      words = task.charAt(0).toUpperCase() + task.slice(1);
      if (share != null) meter.value = share;
    },
    pause(why) {
      clearInterval(clock);
      doing.textContent = why;
    },
    stop() {
      clearInterval(clock);
      element.hidden = true;
    },
  };
}
