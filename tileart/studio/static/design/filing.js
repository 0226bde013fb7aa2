// Opening and saving the draft's file, and following it when another editor changes it.
//
// A file's stamp is a hash of its contents, and the draft remembers the one that it last saw. If the file's stamp
// changes while the draft has unsaved edits, the user is asked which version to keep. If the file goes, the draft
// is its only copy, and counts as unsaved.
import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { preference } from "../lib/store.js";
import { makeNameBox } from "./file-name.js";

const POLL_INTERVAL_MS = 800;

/** Gives the store of what was set aside when a file was last saved from here, as `{stamp, aside}`. */
function savedAside(path) {
  return preference(`design.aside:${path}`, {});
}

async function readFile(path) {
  const { text, stamp } = await call("files/read", { path });
  return { text: text.replaceAll("\r\n", "\n"), stamp };
}

/** Makes the `bar` with the file's name and Save, and the `banner` that asks about a conflict. */
export function makeFiling(draft, { say, showError, isShown }) {
  const banner = h("div", { class: "message warning row question", role: "alert", hidden: true });
  const nameBox = makeNameBox(draft);
  const stateLabel = h("span", { class: "quiet state" });
  /** The stamp of the file's version that the banner asks about, or null. */
  let stampInQuestion = null;
  let savesBegun = 0;
  let savesEnded = 0;

  /** Asks a question in the banner. `answers` maps each button's label to what it does. */
  function ask(stamp, question, answers) {
    if (stampInQuestion === stamp) return;
    stampInQuestion = stamp;
    const buttons = Object.entries(answers).map(([label, action]) => {
      function answer() {
        dismissQuestion();
        action();
      }
      return h("button", { onclick: answer }, label);
    });
    banner.replaceChildren(h("span", {}, question), ...buttons);
    banner.hidden = false;
  }

  function dismissQuestion() {
    stampInQuestion = null;
    banner.hidden = true;
  }

  /** Opens a file, or else the unsaved edits of it, if there are any. */
  async function open(path) {
    const { text, stamp } = await readFile(path);
    const isOfThisFile = (record) => record.path === path && record.stamp;
    const shelvedEntry = draft.shelved.find((entry) => isOfThisFile(entry.value));
    if (draft.isUnsaved && isOfThisFile(draft.current)) {
      draft.resume();
    } else if (shelvedEntry) {
      draft.open(shelvedEntry.value, shelvedEntry);
    } else {
      const saved = savedAside(path).get();
      draft.open({ text, path, stamp, base: text, aside: saved.stamp === stamp ? saved.aside : [] });
    }
  }

  async function save() {
    nameBox.takeTypedName();
    await draft.whenEditsDone();
    const record = draft.current;
    const { text, path, stamp, aside } = record;
    savesBegun += 1;
    try {
      const answer = await call("files/save", { text, path, stamp });
      if (record !== draft.current) return;
      if (!answer.saved) {
        askWhichToKeep(await readFile(path));
        return;
      }
      dismissQuestion();
      draft.annotate({ stamp: answer.stamp, base: text, isFileGone: false });
      savedAside(path).set(aside.length ? { stamp: answer.stamp, aside } : null);
      say(`Saved ${path}.`);
    } catch (error) {
      showError(error);
    } finally {
      savesEnded += 1;
    }
  }

  function adoptFile({ text, stamp }) {
    dismissQuestion();
    draft.write(text);
    draft.annotate({ stamp, base: text });
  }

  /** Asks whether the draft or its file is to win. The other is kept among the unsaved drafts. */
  function askWhichToKeep(file) {
    const { path, stamp } = draft.current;

    function keepDraft() {
      draft.store.add({ text: file.text, path });
      draft.annotate({ stamp: file.stamp, base: file.text });
      save();
    }

    function keepFile() {
      draft.store.add({ ...draft.current, stamp: null });
      adoptFile(file);
    }

    const answers = { "Save mine over it": keepDraft, "Use the file’s": keepFile };
    if (!stamp) answers["Choose another name"] = nameBox.select;
    const conflict = stamp
      ? `${path} changed in another editor, and you have unsaved edits here.`
      : `${path} is here already.`;
    ask(file.stamp, `${conflict} The version that you do not choose is kept under Open.`, answers);
  }

  function compareWithFile(file) {
    const record = draft.current;
    if (record.isFileGone) draft.annotate({ isFileGone: false });
    if (file.stamp === record.stamp) {
      dismissQuestion();
    } else if (draft.isUnsaved && file.text !== record.text) {
      askWhichToKeep(file);
    } else {
      adoptFile(file);
      say(`${record.path} changed in another editor.`);
    }
    showState();
  }

  async function pollFile() {
    const record = draft.current;
    const savesEndedBefore = savesEnded;
    // A read that overlaps a save would take our own change for someone else's.
    const isReadValid = () => record === draft.current && savesBegun === savesEndedBefore;
    try {
      if (record?.stamp && isShown()) {
        const file = await readFile(record.path);
        if (isReadValid()) compareWithFile(file);
      }
    } catch (error) {
      const hasJustGone = isReadValid() && error.status !== "offline" && !record.isFileGone;
      if (hasJustGone) draft.annotate({ isFileGone: true });
    }
    setTimeout(pollFile, POLL_INTERVAL_MS);
  }

  function showState() {
    if (!draft.current.stamp) stateLabel.textContent = "Not saved yet";
    else if (draft.current.isFileGone) stateLabel.textContent = "Cannot read the file. Save to write it again";
    else stateLabel.textContent = draft.isUnsaved ? "Unsaved edits" : "Saved";
  }

  draft.addEventListener("change", ({ detail: how }) => {
    if (how === "opened" || how === "renamed") dismissQuestion();
    showState();
  });
  pollFile();
  const bar = [nameBox.element, h("button", { onclick: save }, "Save"), stateLabel];
  return { bar, banner, open, save };
}
