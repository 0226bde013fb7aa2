// The picture: drawing it again whenever the draft or its files change, and keeping the last good one when that fails.
// viewer.js shows the page, overlay.js lies over it, and pinning.js takes clicks on it.
import { newestOnly } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { sentence } from "../lib/words.js";
import { describeProgress } from "./delivery.js";
import { makeOverlay } from "./overlay.js";
import { makePinning } from "./pinning.js";
import { fileName } from "./values.js";
import { makeViewer } from "./viewer.js";

const THUMBNAIL_PIXELS = 200;
const THUMBNAIL_QUALITY = 0.7;

/** Makes the small copy of a preview that is stored with the draft. */
async function makeThumbnail({ picture, width, height }) {
  const image = h("img", { src: picture });
  await image.decode();
  const scale = THUMBNAIL_PIXELS / Math.max(width, height);
  const canvas = h("canvas", { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  const context = canvas.getContext("2d");
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/jpeg", THUMBNAIL_QUALITY);
}

/** Keeps one of each set of notes that differ only in their numbers, as a class's mazes give. */
function withoutRepeats(messages) {
  const keyOf = ({ kind, text }) => (kind === "note" ? text.replace(/\d+/g, "") : text);
  const byKey = new Map(messages.map((message) => [keyOf(message), message]));
  return [...byKey.values()];
}

/** Words a message as the command line does, but without backticks or the name of the file that is open. */
function wordMessage(text, path) {
  const prefix = `${fileName(path)}:`;
  const shortText = text.startsWith(prefix) ? `line ${text.slice(prefix.length)}` : text;
  return sentence(shortText.replaceAll("`", ""));
}

/**
 * Makes the picture's part of the view, with `tools` above it.
 * `getHandles()` lists what may be dragged, and `getFormat()` names what is to be downloaded.
 * `onStart()` is called before each preview, and `onFinish(error)` after it.
 */
export function makeStage(draft, tools, { getHandles, getFormat, onStart, onFinish }) {
  const requests = newestOnly();
  const notes = h("div", { class: "notes", "aria-live": "polite" });
  const activity = h("span", { class: "quiet activity", role: "status" });
  const overlay = makeOverlay();
  const pinning = makePinning(overlay, followPinning);
  const viewer = makeViewer(overlay.element, {
    onTurn: turnToPage,
    onClick: pinning.click,
    onHover: pinning.hover,
    isPinning: pinning.isOn,
  });
  const handlesButton = h("button", { "aria-pressed": "true", hidden: true, onclick: toggleHandles }, "Handles");
  const element = h(
    "section",
    { class: "stage", "aria-label": "Picture" },
    h("div", { class: "row seeding" }, tools, handlesButton, activity),
    pinning.element,
    viewer.documents,
    viewer.viewport,
    notes,
    viewer.bar,
  );
  let page = 0;
  let hasPicture = false;

  function followPinning() {
    element.classList.toggle("pins", pinning.isOn());
    showHandles();
    if (pinning.isOn()) preview();
  }

  function turnToPage(number) {
    page = number;
    preview();
  }

  function toggleHandles() {
    const wereShown = handlesButton.ariaPressed === "true";
    handlesButton.ariaPressed = String(!wereShown);
    overlay.element.classList.toggle("bare", wereShown);
  }

  function showHandles() {
    const count = overlay.showHandles(pinning.isOn() ? [] : getHandles());
    handlesButton.hidden = count === 0;
  }

  function show(result) {
    page = result?.page ?? 0;
    hasPicture = Boolean(result);
    viewer.show(result);
    overlay.show(result);
    pinning.drawOutlines();
    showHandles();
    const makeNote = ({ kind, text }) => h("p", { class: `message ${kind}` }, wordMessage(text, draft.current.path));
    notes.replaceChildren(...withoutRepeats(result?.messages ?? []).map(makeNote));
  }

  function showProgress(progress) {
    activity.textContent = describeProgress(progress);
  }

  /** Fetches the preview of a text. It gives null if a newer request has replaced this one. */
  function fetchPreview(text) {
    const { path, seed } = draft.current;
    const request = { text, path, seed, page, cells: pinning.isOn(), format: getFormat() };
    return requests.run("design/preview", request, showProgress);
  }

  async function rememberGoodText(record, text, result) {
    if (record.good === text && record.picture) return;
    record.good = text;
    const picture = await makeThumbnail(result).catch(() => null);
    if (record === draft.current && record.good === text) draft.annotate({ picture });
  }

  /** Shows an earlier text's picture if it still gives one. Tells whether a newer request has replaced this one. */
  async function showEarlierPicture(text) {
    try {
      const result = await fetchPreview(text);
      if (result) show({ ...result, messages: [] });
      return { isReplaced: !result };
    } catch {
      return { isReplaced: false };
    }
  }

  async function preview() {
    const record = draft.current;
    const { text, good: goodText } = record;
    element.ariaBusy = "true";
    activity.textContent = "Drawing…";
    onStart();
    let failure = null;
    try {
      const result = await fetchPreview(text);
      if (!result) return;
      show(result);
      await rememberGoodText(record, text, result);
    } catch (error) {
      failure = error;
    }

    // After a reload there is no picture yet, so the last text that gave one is drawn again.
    if (failure && !hasPicture && goodText && goodText !== text) {
      onFinish(failure);
      const { isReplaced } = await showEarlierPicture(goodText);
      if (isReplaced) return;
    }

    const isOutdated = record !== draft.current || text !== record.text;
    if (isOutdated) return;
    onFinish(failure);
    element.ariaBusy = "false";
    activity.textContent = failure && hasPicture ? "Showing the last good picture" : "";
  }

  function clear() {
    pinning.stop();
    show(null);
  }

  function markOutdated() {
    requests.cancel();
    element.ariaBusy = "true";
  }

  return { element, preview, showHandles, pinning, clear, markOutdated };
}
