// The Design view: controls, YAML and preview, all following one draft.
import { call, newestOnly } from "../lib/api.js";
import { h, sentence } from "../lib/dom.js";
import { handTo, onHandover } from "../lib/handover.js";
import { INHERITED, panel } from "./controls/panel.js";
import { delivery, seeding } from "./delivery.js";
import { Draft } from "./draft.js";
import { editor } from "./editor.js";
import { filing } from "./filing.js";
import { folder, watcher } from "./folder.js";
import { gallery } from "./gallery.js";
import { stage } from "./stage.js";
import { tiles } from "./tiles.js";
import { inside } from "./values.js";

const TYPING_PAUSE = 350;
const UNSURVEYED = { chosen: {}, idle: {}, children: [], tiles: [], formats: [], playable: false };
const ignore = () => null;

export async function mount(element, workspace) {
  const catalogue = await call("design/catalogue");
  const draft = new Draft();
  const [reading, surveying] = [newestOnly(), newestOnly()];
  const status = h("p", { class: "said", role: "status" });
  const isShown = () => !element.hidden && !document.hidden;
  let [settings, survey, timer] = [null, null, null];

  function say(text, ...more) {
    status.className = "said";
    status.replaceChildren(...[text, ...more].filter(Boolean));
  }

  function complain(error) {
    say(`${sentence(error.cause ?? error.message)} ${error.remedy ?? ""}`);
    status.className = "said message error";
  }

  function showControls() {
    controls.show(settings ?? {});
    seed.show(settings ?? {});
    picture.showHandles();
  }

  /** A control that could not have its way goes back to what the config says. */
  function edit(task, request) {
    function done(answer) {
      settings = answer.settings;
      showControls();
      if (answer.dropped.length) say(`Set aside until it applies again: ${answer.dropped.join(", ")}.`);
    }
    return draft.edit(task, request, done).catch((error) => (complain(error), showControls()));
  }
  const change = (request) => edit("design/change", async (asked) => ({ ...(await request(asked)), aside: draft.now.aside }));

  /** The preview reports whatever is wrong. Meanwhile the controls keep their last reading, or take the last good one. */
  function describe() {
    const ask = (calls, task, known) => calls.run(task, draft.asked).catch(() =>
      known || !draft.now.good ? null : calls.run(task, { ...draft.asked, text: draft.now.good }).catch(ignore));
    ask(reading, "design/settings", settings).then((result) => {
      settings = result?.settings ?? settings;
      showControls();
    });
    ask(surveying, "design/survey", survey).then((result) => {
      if (result) showSurvey(result), inputs.watch(result.inputs);
    });
  }

  /** The surveyed job that a setting belongs to, which may be a layer's or a chapter's, and its keys within that job. */
  function ownerOf(path) {
    const place = path.findIndex(Number.isInteger);
    const isInChild = place >= 0 && !INHERITED.includes(path[0]);
    if (!isInChild) return { job: survey, keys: path };
    const keys = path.slice(place + 1);
    return { job: survey?.children[path[place]], keys: INHERITED.includes(keys[0]) ? keys : ["product", ...keys] };
  }

  function showSurvey(given) {
    survey = given;
    const { tiles: all, formats, playable } = survey ?? UNSURVEYED;
    tray.show(all);
    picture.pins.showTiles(all);
    outlet.show(formats);
    play.hidden = !playable;
    showControls();
  }

  /** A config that fails may be waiting for a file, so the files that it names are watched too. */
  function finished(error) {
    yaml.mark(error?.status === "offline" ? null : error);
    controls.mark(error);
    if (error) call("design/inputs", draft.asked).then(({ paths }) => inputs.watch(paths), ignore);
  }

  function refresh(delay = 0) {
    for (const calls of [reading, surveying]) calls.cancel();
    picture.outdate();
    clearTimeout(timer);
    timer = setTimeout(() => (picture.preview(), describe()), delay);
  }

  function changed({ detail }) {
    [undo.ariaDisabled, redo.ariaDisabled] = [!draft.canUndo, !draft.canRedo];
    if (detail === "filed") return;
    if (detail === "opened") {
      settings = null;
      showSurvey(null);
      picture.clear();
      yaml.mark(null);
      bench.hidden = false;
      controls.element.parentNode.scrollTop = 0;
      start.close();
    }
    if (detail === "opened" || detail === "renamed") context.folder.refresh().then(showControls);
    if (!status.querySelector("button")) say("");
    refresh(detail === "typed" ? TYPING_PAUSE : 0);
  }

  function shortcut(event) {
    if (!(event.ctrlKey || event.metaKey) || element.hidden || bench.hidden) return;
    const key = event.key.toLowerCase();
    if (key === "s") (event.preventDefault(), event.target.blur(), event.target.focus(), file.save()); // leaving a field commits it
    if ((key !== "z" && key !== "y") || event.target.matches("input:not([type=range], [type=color]), .field textarea")) return;
    event.preventDefault();
    key === "y" || event.shiftKey ? draft.redo() : draft.undo();
  }

  function browse(error) {
    bench.hidden = true;
    start.open(error);
  }

  /** The config is played as it is pictured, so one with no seed is given the preview's. */
  async function handToPlay() {
    await draft.settled();
    const seeded = { ...draft.asked, setting: ["seed"], value: inside(settings, "seed") ?? draft.now.seed };
    call("design/change", seeded).then(({ text }) => handTo("play", { text, path: draft.now.path }), complain);
  }

  const yaml = editor(draft);
  const seed = seeding(draft, change);
  const outlet = delivery(draft, catalogue.formats, { say, complain });
  const inputs = watcher(isShown, refresh);
  const picture = stage(draft, seed.element, { handles: () => controls.handles(), starting: inputs.drawing, finished });
  const tray = tiles((request) => edit("design/tile", () => request));
  const context = {
    catalogue, folder: folder(catalogue, draft, { say, complain }), pinning: picture.pins, rearranged: picture.showHandles,
    tiles: () => survey?.tiles ?? [],
    /** Why a setting would have no effect or be refused, if it would. */
    whyIdle(path) {
      const { job, keys } = ownerOf(path);
      return job?.idle[keys.join(".")];
    },
    /** What is in force in a section, of the config or of a layer or chapter, whether or not it is named. */
    chosen: (path) => ownerOf(path).job?.chosen[path.at(-1)],
    async attempt(setting, value, signal) {
      await draft.settled();
      return (await call("design/try", { ...draft.asked, setting, value, aside: draft.now.aside, seed: draft.now.seed }, { signal })).picture;
    },
  };
  const controls = panel(context, { tileset: tray.element }, change);
  const file = filing(draft, { say, complain, isShown });
  const start = gallery(catalogue.examples, draft, file.open, () => ((bench.hidden = false), opener.focus()));
  const opener = h("button", { onclick: () => browse() }, "Open…");
  const play = h("button", { onclick: handToPlay, hidden: true }, "Play it");
  const [undo, redo] = [h("button", { onclick: () => draft.undo() }, "Undo"), h("button", { onclick: () => draft.redo() }, "Redo")];
  const panes = ["Controls", "YAML"].map((name) => h("button", { "aria-pressed": String(name === "Controls"), onclick: () => showPane(name) }, name));
  const bench = h("div", { class: "bench", hidden: true },
    h("div", { class: "top" },
      h("div", { class: "row tools" }, opener, file.bar, h("div", { class: "row history" }, undo, redo),
        h("div", { class: "row out" }, play, outlet.element)), file.banner),
    picture.element,
    h("div", { class: "chips even panes", role: "group", "aria-label": "Show" }, panes),
    h("section", { class: "panel settings", "aria-label": "Controls" }, controls.element),
    h("section", { class: "yaml", "aria-label": "Config" }, h("h3", {}, "YAML"), yaml.element),
    h("div", { class: "reports" }, yaml.fault, status));

  /** A phone has room for only one of the two. */
  function showPane(name) {
    bench.dataset.pane = name;
    for (const pane of panes) pane.ariaPressed = pane.textContent === name;
  }

  element.append(start.element, bench);
  draft.addEventListener("change", changed);
  yaml.fault.addEventListener("click", () => showPane("YAML"), { capture: true });
  controls.element.addEventListener("toggle", picture.showHandles, { capture: true });
  addEventListener("keydown", shortcut);
  addEventListener("server-back", () => (bench.hidden ? browse() : (say(""), refresh())));
  // A file that is dropped beside its target would otherwise take the page's place.
  for (const name of ["dragover", "drop"]) element.addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  onHandover("design", element, (config) => draft.open({ ...config, path: start.freeName(config.path) }));

  // A reload carries on with whatever was open, even if the studio was started with another config.
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (workspace.config && !(reloaded && draft.now)) await file.open(workspace.config).catch(browse);
  else if (draft.now) draft.resume();
  else browse();
}
