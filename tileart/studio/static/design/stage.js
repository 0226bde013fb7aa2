// The picture: drawing it again whenever the draft or its files change, and keeping the last good one when that fails.
import { newestOnly } from "../lib/api.js";
import { h, sentence } from "../lib/dom.js";
import { doing } from "./delivery.js";
import { overlay } from "./overlay.js";
import { pinning } from "./pinning.js";
import { viewer } from "./viewer.js";

const THUMBNAIL_PIXELS = 200;

async function thumbnailOf({ picture, width, height }) {
  const image = Object.assign(new Image(), { src: picture });
  await image.decode();
  const scale = THUMBNAIL_PIXELS / Math.max(width, height);
  const canvas = h("canvas", { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/jpeg", 0.7);
}

/** One of each run of notes that differ only in their numbers, as a class's mazes give. */
const distinct = (messages) => [...new Map(messages.map((one) => [one.kind === "note" ? one.text.replace(/\d+/g, "") : one.text, one])).values()];

/** A message as the command line words it, less the name of the file that is open. */
function plainly(text, path) {
  const place = `${path.split(/[\\/]/).pop()}:`;
  return sentence((text.startsWith(place) ? `line ${text.slice(place.length)}` : text).replaceAll("`", ""));
}

/** `handles()` gives what may be dragged, `starting()` is told before each drawing, and `finished(error)` after it. */
export function stage(draft, tools, { handles, starting, finished }) {
  const previewing = newestOnly();
  const [notes, activity] = [h("div", { class: "notes", "aria-live": "polite" }), h("span", { class: "quiet activity", role: "status" })];
  const over = overlay();
  const pins = pinning(over, () => (element.classList.toggle("pins", pins.isOn), showHandles(), pins.isOn && preview()));
  const view = viewer(over.element, { turnTo: (number) => ((page = number), preview()), click: pins.click, hover: pins.hover, isPicking: () => pins.isOn });
  const toggle = h("button", { "aria-pressed": "true", hidden: true }, "Handles");
  toggle.onclick = () => over.element.classList.toggle("bare", (toggle.ariaPressed = String(toggle.ariaPressed !== "true")) === "false");
  const element = h("section", { class: "stage", "aria-label": "Picture" },
    h("div", { class: "row seeding" }, tools, toggle, activity), pins.element, view.table, notes, view.bar);
  let [page, hasPicture] = [0, false];

  function showHandles() {
    toggle.hidden = !over.showHandles(pins.isOn ? [] : handles());
  }

  function show(result) {
    [page, hasPicture] = [result?.page ?? 0, Boolean(result)];
    view.show(result);
    over.show(result);
    pins.draw();
    showHandles();
    notes.replaceChildren(...distinct(result?.messages ?? []).map(({ kind, text }) => h("p", { class: `message ${kind}` }, plainly(text, draft.now.path))));
  }

  const draw = (text) => previewing.run("design/preview", { text, path: draft.now.path, seed: draft.now.seed, page, cells: pins.isOn },
    (progress) => (activity.textContent = doing(progress)));

  async function remember(work, text, result) {
    if (work.good === text && work.picture) return;
    work.good = text;
    const picture = await thumbnailOf(result).catch(() => null);
    if (work === draft.now && work.good === text) draft.filed({ picture });
  }

  async function preview() {
    const work = draft.now;
    const { text, good } = work;
    [element.ariaBusy, activity.textContent] = ["true", "Drawing…"];
    starting();
    let fault = null;
    try {
      const result = await draw(text);
      if (!result) return;
      show(result);
      await remember(work, text, result);
    } catch (error) {
      fault = error;
      // After a reload there is no picture yet, so the last text that gave one is drawn again.
      if (!hasPicture && good && good !== text) {
        finished(fault);
        const result = await draw(good).catch(() => undefined);
        if (result === null) return;
        if (result) show({ ...result, messages: [] });
      }
    }
    if (work !== draft.now || text !== work.text) return;
    finished(fault);
    [element.ariaBusy, activity.textContent] = ["false", fault && hasPicture ? "Showing the last good picture" : ""];
  }

  return {
    element, preview, showHandles, pins,
    clear: () => (pins.stop(), show(null)),
    outdate: () => (previewing.cancel(), (element.ariaBusy = "true")),
  };
}
