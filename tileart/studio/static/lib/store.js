// What the views keep in the browser.
//
// A preference is shared by all tabs, a tab value is one tab's alone, and a work store holds users' drafts, drawings
// or games. Storage may hold anything, so whoever reads a value must check it.
import { discardEntry, isEntry, listEntries, readEntry, retryUnkept, saveEntry } from "./entries.js";
import { lastingStorage, tabStorage } from "./storage.js";

export { useFolder } from "./storage.js";

/** Gives `get` and `set` for a value that all tabs share, and that lasts. Setting null removes it. */
export function preference(name, fallback) {
  function set(value) {
    const isStored = lastingStorage.write(name, value);
    const hasMadeRoom = value === null;
    if (hasMadeRoom) retryUnkept();
    return isStored;
  }

  return { get: () => lastingStorage.read(name) ?? fallback, set };
}

/** Gives `get` and `set` for a value that only this tab knows. `set` tells whether it will outlast a reload. */
export function tabValue(name, fallback) {
  function set(value) {
    const isStored = tabStorage.write(name, value);
    // A reload must not bring back the value before this one.
    if (!isStored) tabStorage.evict(name);
    return isStored;
  }

  return { get: () => tabStorage.read(name) ?? fallback, set };
}

/** Gives as many of a list's last items as fit in so many characters of JSON. */
export function newestThatFit(items, characters) {
  let used = 0;
  for (let index = items.length - 1; index >= 0; index -= 1) {
    used += JSON.stringify(items[index]).length;
    if (used > characters) return items.slice(index + 1);
  }
  return [...items];
}

/** Makes an entry whose time is later than `previousTime`, even if the clock has not moved on. */
function makeEntry(value, id = crypto.randomUUID(), previousTime = 0) {
  return { id, at: Math.max(Date.now(), previousTime + 1), value };
}

/**
 * Opens the store for one kind of work. Each piece of work is an entry, which entries.js explains.
 *
 * A tab holds one entry, and a new tab takes up the newest. When two tabs change the same entry, the second to do so
 * makes a copy, so neither overwrites the other.
 */
export function workStore(kind) {
  const heldInTab = tabValue(kind, null);
  let held = heldInTab.get();

  /** Makes an entry this tab's, and gives its value. */
  function take(entry) {
    held = entry;
    heldInTab.set(entry);
    return get();
  }

  /** Gives this tab's value, or null. */
  function get() {
    return held?.value ?? null;
  }

  /** Changes this tab's value, and stores it. */
  function set(value) {
    const stored = held && readEntry(kind, held.id);
    const isChangedElsewhere = stored && stored.at !== held.at;
    const id = held && !isChangedElsewhere ? held.id : crypto.randomUUID();
    take(makeEntry(value, id, held?.at));
    saveEntry(kind, held);
  }

  /** Tells whether this tab's entry is stored as it stands here, and not as another tab has since changed it. */
  function isKept() {
    return Boolean(held) && readEntry(kind, held.id)?.at === held.at;
  }

  /** Lets go of this tab's entry, so that the next `set` begins another. It stays among the others unless `forget`. */
  function release(forget = false) {
    if (forget && isKept()) discard(held);
    take(null);
  }

  /** Lists every entry but this tab's, newest first. */
  function others() {
    return listEntries(kind).filter((entry) => entry.id !== held?.id || entry.at !== held.at);
  }

  /** Stores a value without taking it up, and tells whether it will outlast a reload. */
  function add(value) {
    return saveEntry(kind, makeEntry(value));
  }

  function discard(entry) {
    discardEntry(kind, entry.id);
  }

  // Release 1 kept a single value, under the kind's own name. It goes first, so that its entry has the room.
  const release1Value = lastingStorage.read(kind);
  if (release1Value !== null) {
    lastingStorage.write(kind, null);
    add(release1Value);
  }

  retryUnkept();
  if (!isEntry(held)) take(listEntries(kind)[0] ?? null);
  return { get, set, isKept, release, others, take, add, discard };
}
