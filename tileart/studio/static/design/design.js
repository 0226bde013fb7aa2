// The Design view: controls, YAML and preview, all following one draft.
import { call, newestOnly } from "../lib/api.js";
import { download, h, sentence } from "../lib/dom.js";
import { onHandover } from "../lib/handover.js";
import { controls } from "./controls.js";
import { Draft } from "./draft.js";
import { editor } from "./editor.js";
import { squash } from "./fields.js";
import { filing } from "./filing.js";
import { gallery } from "./gallery.js";
import { tiles } from "./tiles.js";
import { viewer } from "./viewer.js";

const TYPING_PAUSE = 350;
const seedIn = (settings) => Object.entries(settings).find(([key]) => squash(key) === "seed")?.[1] ?? null;
const ignore = () => null;

export async function mount(element, workspace) {
  const catalogue = await call("design/catalogue");
  const draft = new Draft();
  const [reading, surveying, previewing, downloading] = [newestOnly(), newestOnly(), newestOnly(), newestOnly()];
  const [status, notes] = [h("p", { class: "said", role: "status" }), h("div", { class: "notes", "aria-live": "polite" })];
  const activity = h("span", { class: "quiet activity", role: "status" });
  let [settings, chosen, page, timer] = [{}, {}, 0, null];

  function say(text, ...more) {
    status.className = "said";
    status.replaceChildren(...[text, ...more].filter(Boolean));
  }

  function complain(error) {
    say(`${sentence(error.cause ?? error.message)} ${error.remedy ?? ""}`);
    status.className = "said message error";
  }

  const doing = ({ task, share }) => `${sentence(task).slice(0, -1)}…${share == null ? "" : ` ${Math.round(share * 100)}%`}`;

  async function edit(task, args) {
    try {
      const dropped = await draft.edit(task, args);
      if (dropped.length) say(`Removed what no longer applies: ${dropped.join(", ")}.`);
    } catch (error) {
      complain(error);
      describe();
    }
  }

  /** Worked out from the very text that is edited, so that quick clicks all count. */
  const stepSeed = (by) => async (asked) => {
    const given = seedIn((await call("design/settings", asked)).settings);
    const next = BigInt(/^\d+$/.test(given) ? given : draft.now.seed) + BigInt(by);
    return { setting: ["seed"], value: by || given === null ? String(next < 0 ? 0 : next) : given };
  };

  async function deliver() {
    const stop = h("button", { onclick: () => (downloading.cancel(), say("Download cancelled.")) }, "Cancel");
    try {
      await draft.settled();
      const before = draft.now.text;
      await draft.edit("design/change", stepSeed(0));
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

  function finish(error) {
    yaml.mark(error);
    panel.mark(error);
    stage.ariaBusy = "false";
    activity.textContent = error && stage.querySelector("img:not([hidden])") ? "Showing the last good picture" : "";
  }

  async function preview() {
    [stage.ariaBusy, activity.textContent] = ["true", "Drawing…"];
    try {
      const asked = { ...draft.asked, seed: draft.now.seed, page };
      const result = await previewing.run("design/preview", asked, (progress) => (activity.textContent = doing(progress)));
      if (!result) return;
      page = result.page;
      view.show(result);
      notes.replaceChildren(...result.messages.map(({ kind, text }) => h("p", { class: `message ${kind}` }, sentence(text))));
      finish(null);
    } catch (error) {
      finish(error);
    }
  }

  /** The preview reports whatever is wrong, and meanwhile the controls keep their last reading. */
  function describe() {
    reading.run("design/settings", draft.asked).then((result) => {
      if (!result) return;
      panel.show((settings = result.settings), chosen);
      if (!seed.matches(".pending")) seed.value = seedIn(settings) ?? "";
      seed.placeholder = draft.now.seed;
    }, ignore);
    surveying.run("design/survey", draft.asked).then((result) => {
      if (!result) return;
      panel.show(settings, (chosen = result.chosen));
      tray.show(result.tiles);
    }, ignore);
  }

  function changed({ detail }) {
    [undo.ariaDisabled, redo.ariaDisabled] = [!draft.canUndo, !draft.canRedo];
    if (detail === "filed") return;
    if (detail === "opened") {
      [page, chosen] = [0, {}];
      view.show(null);
      tray.show([]);
      notes.replaceChildren();
      yaml.mark(null);
      bench.hidden = false;
      start.close();
    }
    if (!status.querySelector("button")) say("");
    for (const calls of [reading, surveying, previewing]) calls.cancel();
    stage.ariaBusy = "true";
    clearTimeout(timer);
    timer = setTimeout(() => (preview(), describe()), detail === "typed" ? TYPING_PAUSE : 0);
  }

  function shortcut(event) {
    if (!(event.ctrlKey || event.metaKey) || element.hidden || bench.hidden) return;
    const key = event.key.toLowerCase();
    if (key === "s") (event.preventDefault(), event.target.blur(), event.target.focus(), file.save()); // leaving a field commits it
    if ((key !== "z" && key !== "y") || event.target.matches("input, .field textarea")) return;
    event.preventDefault();
    key === "y" || event.shiftKey ? draft.redo() : draft.undo();
  }

  function browse(error) {
    bench.hidden = true;
    start.open(error);
  }

  const yaml = editor(draft);
  const view = viewer((number) => ((page = number), preview()));
  const tray = tiles((args) => edit("design/tile", args));
  const panel = controls(catalogue, { tileset: tray.element }, (args) => edit("design/change", args));
  const file = filing(draft, { say, complain, isShown: () => !element.hidden && !document.hidden });
  const start = gallery(catalogue.examples, draft, file.open, () => ((bench.hidden = false), opener.focus()));
  const opener = h("button", { onclick: () => browse() }, "Open…");
  const [undo, redo] = [h("button", { onclick: () => draft.undo() }, "Undo"), h("button", { onclick: () => draft.redo() }, "Redo")];
  const format = h("select", { "aria-label": "What to download" }, h("option", { value: "" }, "The config’s formats"),
    catalogue.formats.map((name) => h("option", { value: name }, name.toUpperCase())), h("option", { value: "yaml" }, "The config itself"));
  const seed = h("input", {
    id: "design-seed", inputmode: "numeric", autocomplete: "off", oninput: () => seed.classList.add("pending"),
    onblur: () => seed.classList.remove("pending"),
    onchange: () => (seed.classList.remove("pending"), edit("design/change", { setting: ["seed"], value: seed.value.trim() || null })),
  });
  const stepper = (label, sign, by) => h("button", { "aria-label": label, title: label, onclick: () => edit("design/change", stepSeed(by)) }, sign);
  const stage = h("section", { class: "stage", "aria-label": "Picture" },
    h("div", { class: "row seeding" }, h("label", { for: seed.id }, "Seed"), stepper("Previous seed", "‹", -1), seed, stepper("Next seed", "›", 1), activity),
    view.table, notes, view.bar);
  const bench = h("div", { class: "bench", hidden: true },
    h("div", { class: "top" },
      h("div", { class: "row tools" }, opener, file.bar, format, h("button", { class: "primary", onclick: deliver }, "Download")), file.banner),
    h("section", { class: "panel settings", "aria-label": "Controls" }, panel.element),
    h("section", { class: "yaml", "aria-label": "Config" }, h("div", { class: "row" }, h("h3", {}, "YAML"), undo, redo), yaml.element, status),
    stage);
  element.append(start.element, bench);
  draft.addEventListener("change", changed);
  addEventListener("keydown", shortcut);

  onHandover("design", element, (config) => draft.open(config));

  // A reload carries on with whatever was open, even if the studio was started with another config.
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (workspace.config && !(reloaded && draft.now)) await file.open(workspace.config).catch(browse);
  else if (draft.now) draft.resume();
  else browse();
}
