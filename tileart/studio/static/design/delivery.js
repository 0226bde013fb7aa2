// The seed, and downloading what it gives.
import { call, newestOnly } from "../lib/api.js";
import { download, h, sentence } from "../lib/dom.js";
import { box } from "./controls/simple.js";
import { inside } from "./values.js";

export const doing = ({ task, share }) => `${sentence(task).slice(0, -1)}…${share == null ? "" : ` ${Math.round(share * 100)}%`}`;

/** Worked out from the very text that is edited, so that quick clicks all count. A step of 0 writes the seed in. */
const stepped = (draft, by) => async (asked) => {
  const given = inside((await call("design/settings", asked)).settings, "seed");
  const next = BigInt(/^\d+$/.test(given) ? given : draft.now.seed) + BigInt(by);
  return { setting: ["seed"], value: by || given === null ? String(next < 0 ? 0 : next) : given };
};

export function seeding(draft, change) {
  const seed = box("input", { id: "design-seed", inputmode: "numeric" }, (text) => change(() => ({ setting: ["seed"], value: text.trim() || null })));
  const stepper = (label, sign, by) => h("button", { "aria-label": label, title: label, onclick: () => change(stepped(draft, by)) }, sign);
  function show(settings) {
    seed.show(inside(settings, "seed") ?? "");
    seed.element.placeholder = draft.now.seed;
  }
  return { element: [h("label", { for: "design-seed" }, "Seed"), stepper("Previous seed", "‹", -1), seed.element, stepper("Next seed", "›", 1)], show };
}

export function delivery(draft, formats, { say, complain }) {
  const downloading = newestOnly();
  const format = h("select", { "aria-label": "What to download" }, h("option", { value: "" }, "The config’s formats"),
    formats.map((name) => h("option", { value: name }, name.toUpperCase())), h("option", { value: "yaml" }, "The config and its files"));

  async function deliver() {
    const stop = h("button", { onclick: () => (downloading.cancel(), say("Download cancelled.")) }, "Cancel");
    try {
      await draft.settled();
      const before = draft.now.text;
      await draft.edit("design/change", async (asked) => ({ ...(await stepped(draft, 0)(asked)), aside: draft.now.aside }));
      const pinned = before === draft.now.text ? "" : " The seed is now in the config, so the command line gives the same.";
      const stage = h("span", {}, "Making the download…");
      say(stage, stop);
      const asked = { ...draft.asked, format: format.value || null };
      const file = await downloading.run("design/download", asked, (progress) => (stage.textContent = doing(progress)));
      if (!file) return;
      const text = atob(file.data);
      const bytes = new Uint8Array(text.length);
      for (let n = 0; n < text.length; n += 1) bytes[n] = text.charCodeAt(n);
      download(file.name, new Blob([bytes]));
      say([`Downloaded ${file.name}.${pinned}`, ...file.messages.map((message) => sentence(message.text))].join(" "));
    } catch (error) {
      complain(error);
    }
  }

  /** Only the formats that suit the design are offered. */
  function show(suited) {
    for (const option of format.options) option.hidden = option.disabled = formats.includes(option.value) && !suited.includes(option.value);
    if (format.selectedOptions[0].hidden) format.value = "";
  }
  return { element: [format, h("button", { class: "primary", onclick: deliver }, "Download")], show };
}
