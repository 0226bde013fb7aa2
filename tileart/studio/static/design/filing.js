// Opening and saving the draft's file, and following it when another editor changes it.
import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { remembered } from "../lib/store.js";

const POLL_INTERVAL = 800;

/** What was set aside when a file was last saved from here, with that file's stamp. */
const asideOf = (path) => remembered(`design.aside:${path}`, {});

async function read(path) {
  const { text, stamp } = await call("files/read", { path });
  return { text: text.replaceAll("\r\n", "\n"), stamp };
}

export function filing(draft, { say, complain, isShown }) {
  const banner = h("div", { class: "message warning row question", role: "alert", hidden: true });
  const name = h("input", { id: "design-name", spellcheck: "false", autocapitalize: "off", onchange: rename });
  const state = h("span", { class: "quiet state" });
  let asking = null;
  let saves = 0;

  function ask(about, question, answers) {
    if (asking === about) return;
    asking = about;
    const button = ([label, act]) => h("button", { onclick: () => (dismiss(), act()) }, label);
    banner.replaceChildren(h("span", {}, question), ...Object.entries(answers).map(button));
    banner.hidden = false;
  }

  function dismiss() {
    [asking, banner.hidden] = [null, true];
  }

  function rename() {
    const typed = name.value.trim();
    const path = /\.ya?ml$/i.test(typed) ? typed : `${typed}.yaml`;
    if (typed && path !== draft.now.path) draft.rename(path);
    name.value = draft.now.path;
  }

  async function open(path) {
    const { text, stamp } = await read(path);
    const isOfThisFile = (work) => work.path === path && work.stamp;
    const unfinished = draft.shelved.find((entry) => isOfThisFile(entry.value));
    const saved = asideOf(path).get();
    if (draft.unsaved && isOfThisFile(draft.now)) draft.resume();
    else draft.open(unfinished?.value ?? { text, path, stamp, base: text, aside: saved.stamp === stamp && saved.aside }, unfinished);
  }

  async function save() {
    await draft.settled();
    const work = draft.now;
    const { text, path, stamp, aside } = work;
    saves += 1;
    try {
      const answer = await call("files/save", { text, path, stamp });
      if (work !== draft.now) return;
      if (!answer.saved) return differs(await read(path));
      dismiss();
      draft.filed({ stamp: answer.stamp, base: text });
      asideOf(path).set(aside.length ? { stamp: answer.stamp, aside } : null);
      say(`Saved ${path}.`);
    } catch (error) {
      complain(error);
    } finally {
      saves += 1;
    }
  }

  function take({ text, stamp }) {
    dismiss();
    draft.write(text);
    draft.filed({ stamp, base: text });
  }

  /** Whichever side loses is kept among the unsaved drafts. */
  function differs(file) {
    const { path, stamp } = draft.now;
    const question = stamp ? `${path} changed in another editor, and you have unsaved edits here.` : `${path} is here already.`;
    ask(file.stamp, `${question} The version that you do not choose is kept under Open.`, {
      "Save mine over it": () => {
        draft.store.add({ text: file.text, path });
        draft.filed({ stamp: file.stamp, base: file.text });
        save();
      },
      "Use the file’s": () => {
        draft.store.add({ ...draft.now, stamp: null });
        take(file);
      },
      ...(stamp ? {} : { "Choose another name": () => name.select() }),
    });
  }

  async function follow() {
    const [work, savesBefore] = [draft.now, saves];
    // A read that overlaps a save would take our own change for someone else's.
    const current = () => work === draft.now && saves === savesBefore && saves % 2 === 0;
    try {
      const file = work?.stamp && isShown() ? await read(work.path) : null;
      if (file && current()) {
        if (file.stamp === work.stamp) asking && dismiss();
        else if (draft.unsaved && file.text !== work.text) differs(file);
        else (take(file), say(`${work.path} changed in another editor.`));
        label();
      }
    } catch (error) {
      if (current() && error.status !== "offline") state.textContent = "Cannot read the file";
    }
    setTimeout(follow, POLL_INTERVAL);
  }

  function label() {
    state.textContent = !draft.now.stamp ? "Not saved yet" : draft.unsaved ? "Unsaved edits" : "Saved";
  }

  draft.addEventListener("change", ({ detail }) => {
    if (detail === "opened" || detail === "renamed") (dismiss(), (name.value = draft.now.path));
    label();
  });
  follow();
  const bar = [h("label", { for: name.id, class: "unseen" }, "File name"), name, h("button", { onclick: save }, "Save"), state];
  return { bar, banner, open, save };
}
