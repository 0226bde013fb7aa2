// The seed, and downloading what it gives.
//
// A config with no seed is previewed with a spare one. A download first writes that seed into the config, so that the
// command line gives the same picture.
import { call, newestOnly } from "../lib/api.js";
import { download, h, iconButton } from "../lib/dom.js";
import { oncePerDoubleClick } from "../lib/double-click.js";
import { sentence } from "../lib/words.js";
import { makeTextBox } from "./controls/text.js";
import { lookUp } from "./values.js";

const SEED_WRITTEN = " The seed is now in the config, so the command line gives the same.";

/** Words one of the server's progress reports, as in "Writing files… 40%". */
export function describeProgress({ task, share }) {
  const withoutFullStop = sentence(task).slice(0, -1);
  const percent = share == null ? "" : ` ${Math.round(share * 100)}%`;
  return `${withoutFullStop}…${percent}`;
}

/**
 * Gives the change that moves the seed by a step. A step of 0 writes the spare seed in, if there is no other.
 * The seed is read from the very text that is about to be edited, so that quick clicks all count.
 */
export async function seedChange(config, spareSeed, step) {
  const { settings } = await call("design/settings", config);
  const written = lookUp(settings, "seed");
  if (step === 0 && written !== null) return { setting: ["seed"], value: written };
  // A seed may be too large for a number to hold exactly.
  const seed = BigInt(/^\d+$/.test(written) ? written : spareSeed) + BigInt(step);
  return { setting: ["seed"], value: String(seed < 0 ? 0 : seed) };
}

/** Makes the seed's box, between buttons that step it. `change` and `edit` are the two ways of design.js. */
export function makeSeedControl(draft, { change, edit }) {
  const setSeed = (text) => change({ setting: ["seed"], value: text.trim() || null });

  function stepSeed(step) {
    edit("design/change", async (config) => {
      const request = await seedChange(config, draft.current.seed, step);
      return { ...request, aside: draft.current.aside };
    });
  }

  const box = makeTextBox("input", { id: "design-seed", inputmode: "numeric" }, setSeed);
  const element = [
    h("label", { for: "design-seed" }, "Seed"),
    iconButton("Previous seed", "‹", () => stepSeed(-1)),
    box.element,
    iconButton("Next seed", "›", () => stepSeed(1)),
  ];

  function show(settings) {
    box.show(lookUp(settings, "seed") ?? "");
    box.element.placeholder = draft.current.seed;
  }

  return { element, show };
}

function decodeBase64(data) {
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index += 1) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** Makes the menu of formats and the Download button. `onChoose()` is called when another format is chosen. */
export function makeDownloadControl(draft, formats, { say, showError }, onChoose) {
  const requests = newestOnly();
  const formatMenu = h(
    "select",
    { "aria-label": "What to download", onchange: onChoose },
    h("option", { value: "" }, "The config’s formats"),
    formats.map((name) => h("option", { value: name }, name.toUpperCase())),
    h("option", { value: "yaml" }, "The config and its files"),
  );

  const chosenFormat = () => formatMenu.value || null;

  /** Makes sure that the config names its seed, and tells whether that changed it. */
  async function writeSeedIn() {
    await draft.whenEditsDone();
    const textBefore = draft.current.text;
    await draft.edit("design/change", async (config) => {
      const change = await seedChange(config, draft.current.seed, 0);
      return { ...change, aside: draft.current.aside };
    });
    return draft.current.text !== textBefore;
  }

  function cancel() {
    requests.cancel();
    say("Download cancelled.");
  }

  async function downloadFiles() {
    const seedNote = (await writeSeedIn()) ? SEED_WRITTEN : "";
    const activity = h("span", {}, "Making the download…");
    say(activity, h("button", { onclick: cancel }, "Cancel"));
    const request = { ...draft.config, format: chosenFormat() };
    const file = await requests.run("design/download", request, (progress) => {
      activity.textContent = describeProgress(progress);
    });
    if (!file) return;
    download(file.name, new Blob([decodeBase64(file.data)]));
    const notes = file.messages.map((message) => sentence(message.text));
    say([`Downloaded ${file.name}.${seedNote}`, ...notes].join(" "));
  }

  /** Offers only the formats that suit the design. */
  function show(suitableFormats) {
    for (const option of formatMenu.options) {
      const isUnsuitable = formats.includes(option.value) && !suitableFormats.includes(option.value);
      option.hidden = isUnsuitable;
      option.disabled = isUnsuitable;
    }
    if (formatMenu.selectedOptions[0].hidden) formatMenu.value = "";
  }

  const startDownload = oncePerDoubleClick(() => downloadFiles().catch(showError));
  const button = h("button", { class: "primary", onclick: startDownload }, "Download");
  return { element: [formatMenu, button], show, chosenFormat };
}
