// The config being worked on: its text, its history, and what is known of its file.
import { call } from "../lib/api.js";
import { remembered } from "../lib/store.js";

const MOST_UNDOS = 200;
const TYPING_PAUSE = 900;

/** `base` is the text as it was opened or saved, and `stamp` is its file's, or null if it has no file. */
function sound(kept) {
  if (typeof kept?.text !== "string" || typeof kept.path !== "string" || !kept.path) return null;
  const [base, stamp] = [kept.base, kept.stamp].map((value) => (typeof value === "string" ? value : null));
  const seed = Number.isSafeInteger(kept.seed) && kept.seed >= 0 ? kept.seed : 1;
  return { text: kept.text, path: kept.path, base, stamp, seed };
}

/** Sends `change`, whose detail is "opened", "renamed", "typed", "edited" or "filed". */
export class Draft extends EventTarget {
  #store = remembered("design.draft");
  #shelf = remembered("design.shelf", []);
  #past = [];
  #future = [];
  #typedAt = 0;
  #queue = Promise.resolve();
  now = sound(this.#store.get());

  get unsaved() { return Boolean(this.now) && this.now.text !== this.now.base; }
  get asked() { return { text: this.now.text, path: this.now.path }; }
  get canUndo() { return this.#past.length > 0; }
  get canRedo() { return this.#future.length > 0; }

  /** Unsaved work that was set aside to open something else. */
  get shelved() {
    const kept = this.#shelf.get();
    return Array.isArray(kept) ? kept.map(sound).filter(Boolean) : [];
  }

  discard({ path, text }) {
    this.#shelf.set(this.shelved.filter((other) => other.path !== path || other.text !== text));
  }

  shelve(work = this.now) {
    this.discard(work);
    this.#shelf.set([work, ...this.shelved]);
  }

  open(given) {
    const next = sound(given);
    if (!next) return;
    if (this.unsaved) this.shelve();
    this.discard(next);
    [this.now, this.#past, this.#future] = [next, [], []];
    this.#tell("opened");
  }

  /** Under a new name it has no file yet. */
  rename(path) {
    this.now = { ...this.now, path, base: null, stamp: null };
    this.#tell("renamed");
  }

  filed(details) {
    Object.assign(this.now, details);
    this.#tell("filed");
  }

  write(text, how = "edited") {
    if (text === this.now.text) return;
    const sameBurst = how === "typed" && Date.now() - this.#typedAt < TYPING_PAUSE;
    if (!sameBurst) this.#past = [...this.#past.slice(-MOST_UNDOS), this.now.text];
    this.#typedAt = how === "typed" ? Date.now() : 0;
    [this.now.text, this.#future] = [text, []];
    this.#tell(how);
  }

  undo() { this.#travel(this.#past, this.#future); }
  redo() { this.#travel(this.#future, this.#past); }

  /** Edits go one at a time, and one that typing overtakes is made again on the newer text. */
  edit(task, args) {
    const work = this.now;
    const turn = this.#queue.then(async () => {
      while (work === this.now) {
        const asked = this.asked;
        const answer = await call(task, { ...asked, ...(typeof args === "function" ? await args(asked) : args) });
        if (work !== this.now || work.text !== asked.text) continue;
        this.write(answer.text);
        return answer.dropped;
      }
      return [];
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  settled() { return this.#queue; }

  resume() { this.#tell("opened"); }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.now.text);
    [this.now.text, this.#typedAt] = [from.pop(), 0];
    this.#tell("edited");
  }

  #tell(detail) {
    this.#store.set(this.now);
    this.dispatchEvent(new CustomEvent("change", { detail }));
  }
}
