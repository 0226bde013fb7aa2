// The Design view: controls, YAML and a preview, all following one draft.
//
// The draft (draft.js) is a config's text, and nothing else holds a setting. Typing changes that text directly. A
// control asks the server to change it (changes.js), so that comments and layout are kept. After any change, the server
// is asked for three things at once:
//
//   the settings   what the text says, for the controls to show (controls/panel.js)
//   the survey     what the job makes of them: the choices in force, the settings that do not apply, and the tiles
//   the preview    a picture of one page, or else the error (stage.js)
//
// A setting that stops applying is dropped from the text and kept *aside*, to come back when it applies again.
//
// gallery.js is the opening screen, editor.js the YAML, filing.js saving, and delivery.js downloading.
import { call, newestOnly } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { ignoreStrayClicks } from "../lib/double-click.js";
import { handTo, onHandover } from "../lib/handover.js";
import { historyShortcut, holdsCommand } from "../lib/input.js";
import { sentence } from "../lib/words.js";
import { TEXT_BOXES, followTyping, withChange } from "./changes.js";
import { makePanel } from "./controls/panel.js";
import { INHERITED_SECTIONS } from "./controls/schema.js";
import { makeDownloadControl, makeSeedControl, seedChange } from "./delivery.js";
import { Draft } from "./draft.js";
import { makeEditor } from "./editor.js";
import { makeFiling } from "./filing.js";
import { makeFileWatcher, makeFolder } from "./folder.js";
import { makeGallery } from "./gallery.js";
import { makeStage } from "./stage.js";
import { makeTileTray } from "./tiles.js";

/** How long typing must pause before the picture is drawn again. */
const TYPING_PAUSE_MS = 350;
const EMPTY_SURVEY = { chosen: {}, idle: {}, usual: {}, children: [], tiles: [], formats: [], playable: false };
const LISTS_OF_CHILDREN = ["layers", "chapters"];

const ignoreError = () => null;

/** Finds the surveyed job that a setting belongs to, which may be a layer's or a chapter's, and its keys there. */
function findOwner(survey, path) {
  const numberAt = path.findIndex(Number.isInteger);
  const isInChild = LISTS_OF_CHILDREN.includes(path[numberAt - 1]);
  if (!isInChild) return { job: survey, keys: path };
  const job = survey?.children[path[numberAt]];
  const keys = path.slice(numberAt + 1);
  // A child's other keys are those of its product.
  return { job, keys: INHERITED_SECTIONS.includes(keys[0]) ? keys : ["product", ...keys] };
}

/** Makes the line that says what has just happened. */
function makeStatusLine() {
  const element = h("p", { class: "said", role: "status" });

  function say(...parts) {
    element.className = "said";
    element.replaceChildren(...parts.filter(Boolean));
  }

  function showError(error) {
    say(`${sentence(error.cause ?? error.message)} ${error.remedy ?? ""}`);
    element.className = "said message error";
  }

  return { element, say, showError };
}

/** Keeps a file that is dropped beside its target from taking the page's place. */
function ignoreStrayDrops(element) {
  function ignoreFiles(event) {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  }
  element.addEventListener("dragover", ignoreFiles);
  element.addEventListener("drop", ignoreFiles);
}

/** Builds the view in `element`, and opens the workspace's config, the last draft or the gallery. */
export async function mount(element, workspace) {
  const catalogue = await call("design/catalogue");
  const draft = new Draft();
  const settingsRequests = newestOnly();
  const surveyRequests = newestOnly();
  const refusalRequests = newestOnly();
  const statusLine = makeStatusLine();
  const { say, showError } = statusLine;
  const isShown = () => !element.hidden && !document.hidden;
  let settings = null;
  let survey = null;
  let refreshTimer = null;
  /** Kept when the survey of the present text has come or failed. */
  let surveyEnd = Promise.withResolvers();

  const editor = makeEditor(draft);
  const seedControl = makeSeedControl(draft, { change: changeSetting, edit });
  const downloadControl = makeDownloadControl(draft, catalogue.formats, statusLine, () => stage.preview());
  const fileWatcher = makeFileWatcher(isShown, refresh);
  const stage = makeStage(draft, seedControl.element, {
    getHandles: () => panel.handles(),
    getFormat: downloadControl.chosenFormat,
    onStart: fileWatcher.noteReading,
    onFinish: markError,
  });
  const tileTray = makeTileTray((request) => edit("design/tile", () => request));
  const folder = makeFolder(catalogue, draft, statusLine);
  /** What any control may need to know of the rest of the view. */
  const context = {
    catalogue,
    folder,
    pinning: stage.pinning,
    showHandles: stage.showHandles,
    tiles: () => survey?.tiles ?? [],
    survey: () => survey,
    typingSpell: followTyping(element, showControls),
    whenSurveyed,
    whyNotApplicable,
    usualValue,
    choiceInForce,
    tryChoice,
    findRefusals,
  };
  const panel = makePanel(context, { tileset: tileTray.element }, changeSetting);
  const filing = makeFiling(draft, { say, showError, isShown });
  const gallery = makeGallery(catalogue.examples, draft, filing.open, leaveGallery);

  const openButton = h("button", { onclick: () => showGallery() }, "Open…");
  const playButton = h("button", { onclick: handToPlay, hidden: true }, "Play it");
  const undoButton = h("button", { onclick: () => draft.undo() }, "Undo");
  const redoButton = h("button", { onclick: () => draft.redo() }, "Redo");
  const paneButtons = ["Controls", "YAML"].map((name) =>
    h("button", { "aria-pressed": String(name === "Controls"), onclick: () => showPane(name) }, name),
  );
  const toolbar = h(
    "div",
    { class: "row tools" },
    openButton,
    filing.bar,
    h("div", { class: "row history" }, undoButton, redoButton),
    h("div", { class: "row out" }, playButton, downloadControl.element),
  );
  const workbench = h(
    "div",
    { class: "bench", hidden: true },
    h("div", { class: "top" }, toolbar, filing.banner),
    stage.element,
    h("div", { class: "chips even panes", role: "group", "aria-label": "Show" }, paneButtons),
    h("section", { class: "panel settings", "aria-label": "Controls" }, panel.element),
    h("section", { class: "yaml", "aria-label": "Config" }, h("h3", {}, "YAML"), editor.element),
    h("div", { class: "reports" }, editor.errorBox, statusLine.element),
  );

  /** Says why a setting would have no effect or be refused, if it would. */
  function whyNotApplicable(path) {
    const { job, keys } = findOwner(survey, path);
    return job?.idle[keys.join(".")];
  }

  /** Gives a setting's default, if that follows from other settings. */
  function usualValue(path) {
    const { job, keys } = findOwner(survey, path);
    return job?.usual[keys.join(".")];
  }

  async function whenSurveyed() {
    await draft.whenEditsDone();
    await surveyEnd.promise;
  }

  /** Names what is in force in a section of the config, a layer or a chapter, whether or not the config names it. */
  function choiceInForce(path) {
    return findOwner(survey, path).job?.chosen[path.at(-1)];
  }

  /** Gives a small picture of the design as it would be with this value, or fails with the reason why it cannot be. */
  async function tryChoice(setting, value, signal) {
    await draft.whenEditsDone();
    const { aside, seed } = draft.current;
    const { picture } = await call("design/try", { ...draft.config, setting, value, aside, seed }, { signal });
    return picture;
  }

  /** Says why each of these values would be an error in a change, by its index. Gives null if that cannot be told. */
  function findRefusals(change, values) {
    const request = { ...draft.config, ...change, aside: draft.current.aside, offers: { ...values } };
    return refusalRequests.run("design/refusals", request).then((answer) => answer?.refusals, ignoreError);
  }

  function showControls() {
    let shown = settings ?? {};
    for (const change of draft.current.unsent) shown = withChange(shown, change, catalogue.first_keys);
    panel.show(shown);
    seedControl.show(shown);
    stage.showHandles();
  }

  function showSurvey(newSurvey) {
    survey = newSurvey;
    const { tiles, formats, playable } = survey ?? EMPTY_SURVEY;
    tileTray.show(tiles);
    stage.pinning.showTiles(tiles);
    downloadControl.show(formats);
    playButton.hidden = !playable;
    showControls();
  }

  function showAnswer(answer) {
    settings = answer.settings;
    showControls();
    if (answer.dropped.length) say(`Set aside until it applies again: ${answer.dropped.join(", ")}.`);
  }

  /** Reports an edit that failed. The controls go back to what the config says. */
  function showFailure(error) {
    showError(error);
    showControls();
  }

  /** Has a task make an edit that depends on the text. `makeRequest(config)` is called again if typing overtakes it. */
  function edit(task, makeRequest) {
    return draft.edit(task, makeRequest, showAnswer).catch(showFailure);
  }

  function sendChanges() {
    draft.sendChanges(showAnswer, showFailure);
  }

  /** Gives one setting a new value. */
  function changeSetting(change) {
    draft.queueChange({ ...change, spell: context.typingSpell() });
    stage.markOutdated();
    showControls();
    sendChanges();
  }

  /**
   * Asks a task about the draft, and gives null if the draft has an error, which the preview reports.
   * If there is no `lastAnswer` to go on showing, the task is asked about the last good text instead.
   */
  async function askAboutDraft(requests, task, lastAnswer) {
    try {
      return await requests.run(task, draft.config);
    } catch {
      if (lastAnswer || !draft.current.good) return null;
      return requests.run(task, { ...draft.config, text: draft.current.good }).catch(ignoreError);
    }
  }

  async function fetchSettings() {
    const result = await askAboutDraft(settingsRequests, "design/settings", settings);
    if (result) settings = result.settings;
    showControls();
  }

  async function fetchSurvey() {
    const thisSurveyEnd = surveyEnd;
    const result = await askAboutDraft(surveyRequests, "design/survey", survey);
    if (result) {
      showSurvey(result);
      fileWatcher.watch(result.inputs);
    }
    thisSurveyEnd.resolve();
  }

  /** Shows the preview's error, or with null clears the last one. */
  function markError(error) {
    editor.mark(error?.status === "offline" ? null : error);
    panel.mark(error);
    // A config that fails may be waiting for a file, so the files that it names are watched too.
    if (error) call("design/inputs", draft.config).then(({ paths }) => fileWatcher.watch(paths), ignoreError);
  }

  function refresh(delay = 0) {
    settingsRequests.cancel();
    surveyRequests.cancel();
    refusalRequests.cancel();
    // Whoever waits for the last survey now waits for the next.
    const nextSurveyEnd = Promise.withResolvers();
    surveyEnd.resolve(nextSurveyEnd.promise);
    surveyEnd = nextSurveyEnd;
    stage.markOutdated();
    clearTimeout(refreshTimer);
    refreshTimer = setTimeout(() => {
      stage.preview();
      fetchSettings();
      fetchSurvey();
    }, delay);
  }

  function resetForNewDraft() {
    settings = null;
    showSurvey(null);
    stage.clear();
    editor.mark(null);
    workbench.hidden = false;
    panel.element.parentNode.scrollTop = 0;
    gallery.close();
  }

  function followDraft({ detail: how }) {
    undoButton.ariaDisabled = !draft.canUndo;
    redoButton.ariaDisabled = !draft.canRedo;
    if (how === "annotated") return;
    if (how === "opened") {
      resetForNewDraft();
      sendChanges();
    }
    if (how === "opened" || how === "renamed") folder.refresh().then(showControls);
    const isDownloading = statusLine.element.querySelector("button"); // Only a download has one, to cancel it.
    if (!isDownloading) say("");
    refresh(how === "typed" ? TYPING_PAUSE_MS : 0);
  }

  function handleShortcut(event) {
    if (!holdsCommand(event) || element.hidden || workbench.hidden) return;
    if (event.key.toLowerCase() === "s") {
      event.preventDefault();
      filing.save();
      return;
    }
    const shortcut = historyShortcut(event);
    // In a box, the browser undoes the typing.
    if (!shortcut || event.target.matches(TEXT_BOXES)) return;
    event.preventDefault();
    if (shortcut === "undo") draft.undo();
    else draft.redo();
  }

  function showGallery(error) {
    workbench.hidden = true;
    gallery.open(error);
  }

  function leaveGallery() {
    workbench.hidden = false;
    openButton.focus();
  }

  /** Opens the config in Play. It is played as it is pictured, so one with no seed is given the preview's. */
  async function handToPlay() {
    await draft.whenEditsDone();
    const { config } = draft;
    try {
      const fixSeed = await seedChange(config, draft.current.seed, 0);
      const { text } = await call("design/change", { ...config, ...fixSeed });
      handTo("play", { text, path: draft.current.path });
    } catch (error) {
      showError(error);
    }
  }

  /** Shows either the controls or the YAML, on a phone, which has room for only one of the two. */
  function showPane(name) {
    workbench.dataset.pane = name;
    for (const button of paneButtons) button.ariaPressed = button.textContent === name;
  }

  function reconnect() {
    if (draft.current) sendChanges();
    if (workbench.hidden) {
      showGallery();
    } else {
      say("");
      refresh();
    }
  }

  element.append(gallery.element, workbench);
  draft.addEventListener("change", followDraft);
  editor.errorBox.addEventListener("click", () => showPane("YAML"), { capture: true });
  panel.element.addEventListener("toggle", stage.showHandles, { capture: true });
  addEventListener("keydown", handleShortcut);
  addEventListener("server-back", reconnect);
  ignoreStrayDrops(element);
  ignoreStrayClicks(element);
  onHandover("design", element, (config) => draft.open({ ...config, path: gallery.freeName(config.path) }));

  // A reload carries on with whatever was open, even if the studio was started with another config.
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  const carriesOn = isReload && draft.current;
  if (workspace.config && !carriesOn) await filing.open(workspace.config).catch(showGallery);
  else if (draft.current) draft.resume();
  else showGallery();
}
