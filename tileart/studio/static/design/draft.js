// The config being worked on: its text, its history, and what is known of its file.
import { call } from "../lib/api.js";
import { inThisTab, remembered, work } from "../lib/store.js";

const MOST_UNDOS = 200;
const MOST_KEPT_HISTORY = 400_000;
const TYPING_PAUSE = 900;
const textOrNull = (value) => (typeof value === "string" ? value : null);

/**
 * `base` is the text as it was opened or saved, and `stamp` is its file's, or null if it has no file.
 * `good` is the last text that gave a picture, and `picture` a small copy of that. `aside` is what switches took out.
 */
export function sound(kept) {
  if (typeof kept?.text !== "string" || typeof kept.path !== "string" || !kept.path) return null;
  const [base, stamp, good] = [kept.base, kept.stamp, kept.good].map(textOrNull);
  const seed = Number.isSafeInteger(kept.seed) && kept.seed >= 0 ? kept.seed : 1;
  const picture = textOrNull(kept.picture)?.startsWith("data:image/") ? kept.picture : null;
  return { text: kept.text, path: kept.path, base, stamp, seed, good, picture, aside: Array.isArray(kept.aside) ? kept.aside : [] };
}

export const isUnsaved = (draft) => Boolean(draft) && draft.text !== draft.base;

/** The newest of these states that are together short enough to keep. */
function newest(states) {
  let room = MOST_KEPT_HISTORY;
  return states.slice(states.findLastIndex((state) => (room -= JSON.stringify(state).length) < 0) + 1);
}

/** Sends `change`, whose detail is "opened", "renamed", "typed", "edited" or "filed". */
export class Draft extends EventTarget {
  store = work("design.draft");
  #history = inThisTab("design.history", {});
  #past = [];
  #future = [];
  #typedAt = 0;
  #queue = Promise.resolve();
  now = sound(this.store.get());

  constructor() {
    super();
    // Release 1 kept the drafts that were set aside in one list.
    const shelf = remembered("design.shelf", []);
    if ([shelf.get()].flat().map(sound).filter(Boolean).every(this.store.add)) shelf.set(null);
    const { text, past, future } = this.#history.get();
    const isHistory = (states) => Array.isArray(states) && states.every((one) => typeof one?.text === "string" && Array.isArray(one.aside));
    if (text === this.now?.text && isHistory(past) && isHistory(future)) [this.#past, this.#future] = [past, future];
  }

  get unsaved() { return isUnsaved(this.now); }
  get asked() { return { text: this.now.text, path: this.now.path }; }
  /** What Undo brings back. */
  get #state() { return { text: this.now.text, aside: this.now.aside }; }
  get canUndo() { return this.#past.length > 0; }
  get canRedo() { return this.#future.length > 0; }

  /** The entries of other unsaved work, from this tab or another. */
  get shelved() { return this.store.others().filter((entry) => isUnsaved(sound(entry.value))); }

  /** Opens `given`, which is a new piece of work or else the value of a shelved `entry`. */
  open(given, entry = null) {
    const next = sound(given);
    if (!next) return;
    // Another tab may have carried on from this one's unsaved work, which is then kept as a piece of its own.
    if (this.unsaved && !this.store.isKept()) this.store.set(this.now);
    this.store.release(!this.unsaved);
    if (entry) this.store.take(entry);
    else this.store.set(next);
    [this.now, this.#past, this.#future] = [next, [], []];
    this.resume();
  }

  resume() { this.#tell("opened"); }

  /** Under a new name it has no file yet. */
  rename(path) {
    this.now = { ...this.now, path, base: null, stamp: null };
    this.#keep("renamed");
  }

  filed(details) {
    Object.assign(this.now, details);
    this.#keep("filed");
  }

  write(text, how = "edited", aside = this.now.aside) {
    if (text === this.now.text) return;
    const sameBurst = how === "typed" && Date.now() - this.#typedAt < TYPING_PAUSE;
    if (!sameBurst) this.#past = [...this.#past.slice(-MOST_UNDOS), this.#state];
    this.#typedAt = how === "typed" ? Date.now() : 0;
    [this.now.text, this.now.aside, this.#future] = [text, aside, []];
    this.#keep(how);
  }

  undo() { this.#travel(this.#past, this.#future); }
  redo() { this.#travel(this.#future, this.#past); }

  /** Edits go one at a time, and one that typing overtakes is made again on the newer text. `done` gets the answer. */
  edit(task, request, done = () => {}) {
    const draft = this.now;
    const turn = this.#queue.then(async () => {
      while (draft === this.now) {
        const asked = this.asked;
        const answer = await call(task, { ...asked, ...(await request(asked)) });
        if (draft !== this.now || draft.text !== asked.text) continue;
        this.write(answer.text, "edited", answer.aside);
        return done(answer);
      }
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  settled() { return this.#queue; }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.#state);
    Object.assign(this.now, from.pop());
    this.#typedAt = 0;
    this.#keep("edited");
  }

  #keep(detail) {
    this.store.set({ ...this.now });
    this.#tell(detail);
  }

  #tell(detail) {
    this.#history.set({ text: this.now.text, past: newest(this.#past), future: newest(this.#future) });
    this.dispatchEvent(new CustomEvent("change", { detail }));
  }
}
