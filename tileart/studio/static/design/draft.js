// The config being worked on: its text, its history, and what is known of its file.
//
// The browser stores a draft as a record with these keys:
//
//   text, path   the config, and where it is or will be saved
//   base         the text as it was opened or last saved
//   stamp        the hash that its file then had, or null if it has no file
//   seed         the spare seed, for previews while the text names none
//   good         the last text that gave a picture
//   picture      a small copy of that picture
//   aside        the settings that were taken out when they stopped applying, to come back when they apply again
//   unsent       the controls' changes that the server has yet to write into the text (changes.js)
//   typedName    what is being typed as its file's name, or null
//   isFileGone   whether its file could not be read, when that was last tried
import { call } from "../lib/api.js";
import { newestThatFit, preference, tabValue, workStore } from "../lib/store.js";
import { isChange, isSameSpell } from "./changes.js";

const MOST_UNDOS = 200;
const MOST_HISTORY_CHARACTERS = 400_000;
/** Keystrokes that are closer together than this are undone as one. */
const TYPING_BURST_MS = 900;

const textOrNull = (value) => (typeof value === "string" ? value : null);

/** Makes a valid record from whatever the browser has stored, or gives null if it holds no config. */
export function restoreRecord(stored) {
  if (typeof stored?.text !== "string" || typeof stored.path !== "string" || !stored.path) return null;
  return {
    text: stored.text,
    path: stored.path,
    base: textOrNull(stored.base),
    stamp: textOrNull(stored.stamp),
    seed: Number.isSafeInteger(stored.seed) && stored.seed >= 0 ? stored.seed : 1,
    good: textOrNull(stored.good),
    picture: textOrNull(stored.picture)?.startsWith("data:image/") ? stored.picture : null,
    aside: Array.isArray(stored.aside) ? stored.aside : [],
    unsent: Array.isArray(stored.unsent) ? stored.unsent.filter(isChange) : [],
    typedName: textOrNull(stored.typedName),
    isFileGone: stored.isFileGone === true,
  };
}

/** Tells whether a record has edits that are in no file. */
export function isUnsaved(record) {
  if (!record) return false;
  return record.text !== record.base || record.unsent.length > 0 || record.isFileGone;
}

function isHistory(snapshots) {
  const isSnapshot = (snapshot) => typeof snapshot?.text === "string" && Array.isArray(snapshot.aside);
  return Array.isArray(snapshots) && snapshots.every(isSnapshot);
}

/** Moves the drafts that release 1 kept in one list into the store. The list goes only if they all fit. */
function upgradeFromRelease1(store) {
  const oldList = preference("design.shelf", []);
  const records = [oldList.get()].flat().map(restoreRecord).filter(Boolean);
  for (const record of records) {
    const isStored = store.add(record);
    if (!isStored) return;
  }
  oldList.set(null);
}

/**
 * This tab's draft. It sends a "change" event, whose detail is "opened", "renamed", "typed", "edited" or "annotated".
 * It sends "shelved" when it has stored an earlier draft in the background.
 *
 * `current` is its record, or null. That stays the same object until another draft is opened or this one is renamed,
 * so slow work can tell whether it still concerns the open draft.
 */
export class Draft extends EventTarget {
  store = workStore("design.draft");
  current = restoreRecord(this.store.get());
  #storedHistory = tabValue("design.history", {});
  #past = [];
  #future = [];
  #lastTypedAt = 0;
  /** The last change that was typed in a control, with the snapshot `before` its spell and the text `after` it. */
  #lastSpell = null;
  #editQueue = Promise.resolve();

  constructor() {
    super();
    upgradeFromRelease1(this.store);
    const { text, past, future } = this.#storedHistory.get();
    if (text === this.current?.text && isHistory(past) && isHistory(future)) {
      this.#past = past;
      this.#future = future;
    }
  }

  get isUnsaved() {
    return isUnsaved(this.current);
  }

  /** The draft as the server's tasks take it. */
  get config() {
    return { text: this.current.text, path: this.current.path };
  }

  get canUndo() {
    return this.#past.length > 0 || this.current.unsent.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** The store's entries for other unsaved drafts, from this tab or another. */
  get shelved() {
    return this.store.others().filter((entry) => isUnsaved(restoreRecord(entry.value)));
  }

  /** What Undo brings back. */
  get #snapshot() {
    return { text: this.current.text, aside: this.current.aside };
  }

  /** Opens a record, which is either a new one or the value of a shelved `entry`. */
  open(value, entry = null) {
    const record = restoreRecord(value);
    if (!record) return;
    // Another tab may have carried on from this one's unsaved work, which is then kept as an entry of its own.
    if (this.isUnsaved && !this.store.isKept()) this.store.set(this.current);
    if (!this.isUnsaved && this.current?.stamp) this.#keepIfFileIsGone(this.current);
    this.store.release(!this.isUnsaved);
    if (entry) this.store.take(entry);
    else this.store.set(record);
    this.current = record;
    this.#past = [];
    this.#future = [];
    this.resume();
  }

  /** Stores a saved record after all, if its file has gone since it was last looked at. */
  async #keepIfFileIsGone(record) {
    try {
      await call("files/read", { path: record.path });
    } catch {
      this.store.add({ ...record, isFileGone: true });
      this.dispatchEvent(new Event("shelved"));
    }
  }

  /** Has the view show the present draft, as if it had just been opened. */
  resume() {
    this.#announce("opened");
  }

  /** Gives the draft a new path, under which it has no file yet. */
  rename(path) {
    this.current = { ...this.current, path, base: null, stamp: null, isFileGone: false };
    this.#storeAndAnnounce("renamed");
  }

  /** Changes keys of the record that do not bear on the preview, such as `stamp`. */
  annotate(details) {
    Object.assign(this.current, details);
    this.#storeAndAnnounce("annotated");
  }

  /** Replaces the text, as a step for Undo. `how` is "edited" or "typed". */
  write(text, how = "edited", aside = this.current.aside) {
    if (text === this.current.text) return;
    const isSameBurst = how === "typed" && Date.now() - this.#lastTypedAt < TYPING_BURST_MS;
    if (!isSameBurst) this.#beginStep();
    this.#lastTypedAt = how === "typed" ? Date.now() : 0;
    Object.assign(this.current, { text, aside });
    this.#storeAndAnnounce(how);
  }

  undo() {
    const { unsent } = this.current;
    if (unsent.length === 0) {
      this.#takeStep(this.#past, this.#future);
      return;
    }
    this.current.unsent = unsent.slice(0, -1);
    this.#storeAndAnnounce("edited");
  }

  redo() {
    this.#takeStep(this.#future, this.#past);
  }

  /**
   * Has a task on the server edit the text. `makeRequest(config)` says how, and `onAnswer` gets the task's answer.
   * Edits go one at a time, and one that typing overtakes is made again on the newer text.
   */
  edit(task, makeRequest, onAnswer = () => {}) {
    const record = this.current;
    return this.#enqueue(async () => {
      while (record === this.current) {
        const { config } = this;
        const request = await makeRequest(config);
        const answer = await call(task, { ...config, ...request });
        const isOvertaken = record !== this.current || record.text !== config.text;
        if (!isOvertaken) {
          this.write(answer.text, "edited", answer.aside);
          onAnswer(answer);
          return;
        }
      }
    });
  }

  /** Keeps a control's change for `sendChanges`. It takes the place of one from the same spell of typing. */
  queueChange(change) {
    const { unsent } = this.current;
    const earlier = isSameSpell(unsent.at(-1), change) ? unsent.slice(0, -1) : unsent;
    this.annotate({ unsent: [...earlier, change] });
  }

  /**
   * Has the server write each unsent change into the text, and tells `onAnswer` or `onError` of each.
   * If the server cannot be reached, they wait for the next call.
   */
  sendChanges(onAnswer, onError) {
    return this.#enqueue(async () => {
      while (this.current.unsent.length > 0) {
        const record = this.current;
        const { text, path } = record;
        const [change] = record.unsent;
        const continuesSpell = isSameSpell(this.#lastSpell?.change, change) && this.#lastSpell.after === text;
        const before = continuesSpell ? this.#lastSpell.before : this.#snapshot;
        const { spell, ...request } = change;
        const [outcome] = await Promise.allSettled([call("design/change", { ...before, path, ...request })]);
        if (outcome.reason?.status === "offline") return;

        const isOvertaken = record !== this.current || record.text !== text || record.unsent[0] !== change;
        if (isOvertaken) continue;
        record.unsent = record.unsent.slice(1);
        const answer = outcome.value;
        if (answer && answer.text !== text) {
          if (!continuesSpell) this.#beginStep();
          Object.assign(record, { text: answer.text, aside: answer.aside });
          this.#lastSpell = { change, before, after: answer.text };
        }
        this.#storeAndAnnounce(spell ? "typed" : "edited");
        if (answer) onAnswer(answer);
        else onError(outcome.reason);
      }
    });
  }

  /** Gives a promise that is kept once every edit so far has ended. */
  whenEditsDone() {
    return this.#editQueue;
  }

  /** Runs an edit after those before it. The caller hears of a failure, and the edits behind it still go ahead. */
  #enqueue(runEdit) {
    const finished = this.#editQueue.then(runEdit);
    this.#editQueue = finished.catch(() => {});
    return finished;
  }

  /** Notes the draft as it stands, for Undo. */
  #beginStep() {
    this.#past = [...this.#past.slice(-MOST_UNDOS), this.#snapshot];
    this.#future = [];
    this.#lastTypedAt = 0;
  }

  #takeStep(from, to) {
    if (from.length === 0) return;
    to.push(this.#snapshot);
    Object.assign(this.current, from.pop());
    this.#lastTypedAt = 0;
    this.#storeAndAnnounce("edited");
  }

  #storeAndAnnounce(how) {
    this.store.set({ ...this.current });
    this.#announce(how);
  }

  #announce(how) {
    this.#storedHistory.set({
      text: this.current.text,
      past: newestThatFit(this.#past, MOST_HISTORY_CHARACTERS),
      future: newestThatFit(this.#future, MOST_HISTORY_CHARACTERS),
    });
    this.dispatchEvent(new CustomEvent("change", { detail: how }));
  }
}
