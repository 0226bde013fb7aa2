// What the browser keeps, as JSON, apart for each folder that the studio is started in.
//
// A preference is shared by all tabs, a tab value is one tab's alone, and a work store holds users' drafts, drawings
// or games. Storage may be full, be switched off or hold anything, so whoever reads a value must check it.
// Users' work is found by these keys and has these shapes, so neither may change without an upgrade.

// These are names, since merely touching a storage area throws an error when it is switched off.
const ALL_TABS = "localStorage";
const THIS_TAB = "sessionStorage";

let prefix = "tileart:";

/** Makes all later reading and writing belong to this folder. */
export function useFolder(folder) {
  prefix = `tileart:${folder}:`;
}

function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(prefix + key));
  } catch {
    return null;
  }
}

/** Stores a value, or removes the key if the value is null. Gives false if the storage is full or switched off. */
function write(area, key, value) {
  try {
    if (value === null) window[area].removeItem(prefix + key);
    else window[area].setItem(prefix + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function keysStartingWith(start) {
  try {
    const fullKeys = Object.keys(localStorage).filter((key) => key.startsWith(prefix + start));
    return fullKeys.map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}

function storedValue(area, name, fallback) {
  return {
    get: () => read(area, name) ?? fallback,
    set: (value) => write(area, name, value),
  };
}

/** Gives `get` and `set` for a value that all tabs share, and that lasts. */
export function preference(name, fallback) {
  return storedValue(ALL_TABS, name, fallback);
}

/** Gives `get` and `set` for a value that only this tab knows, until it is closed. */
export function tabValue(name, fallback) {
  return storedValue(THIS_TAB, name, fallback);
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

const isEntry = (entry) => typeof entry?.id === "string" && Number.isFinite(entry.at) && entry.value != null;

/** Makes an entry whose time is later than `previousTime`, even if the clock has not moved on. */
function makeEntry(value, id = crypto.randomUUID(), previousTime = 0) {
  return { id, at: Math.max(Date.now(), previousTime + 1), value };
}

/**
 * Opens the store for one kind of work. Each piece of work is an entry `{id, at, value}`, last changed at time `at`.
 *
 * A tab holds one entry, and a new tab takes up the newest. When two tabs change the same entry, the second to do so
 * makes a copy, so neither overwrites the other. If an entry cannot be stored, the window hears "unkept".
 */
export function workStore(kind) {
  const keyOf = (id) => `${kind}@${id}`;
  let held = read(THIS_TAB, kind);

  function newestFirst() {
    const entries = keysStartingWith(keyOf("")).map((key) => read(ALL_TABS, key));
    return entries.filter(isEntry).sort((first, second) => second.at - first.at);
  }

  function save(entry) {
    const isSaved = write(ALL_TABS, keyOf(entry.id), entry);
    if (!isSaved) dispatchEvent(new Event("unkept"));
    return isSaved;
  }

  /** Makes an entry this tab's, and gives its value. */
  function take(entry) {
    held = entry;
    write(THIS_TAB, kind, entry);
    return get();
  }

  /** Gives this tab's value, or null. */
  function get() {
    return held?.value ?? null;
  }

  /** Changes this tab's value, and stores it. */
  function set(value) {
    const stored = held && read(ALL_TABS, keyOf(held.id));
    const isChangedElsewhere = stored && stored.at !== held.at;
    const id = held && !isChangedElsewhere ? held.id : crypto.randomUUID();
    take(makeEntry(value, id, held?.at));
    save(held);
  }

  /** Tells whether this tab's entry is stored as it stands here, and not as another tab has since changed it. */
  function isKept() {
    return Boolean(held) && read(ALL_TABS, keyOf(held.id))?.at === held.at;
  }

  /** Lets go of this tab's entry, so that the next `set` begins another. It stays among the others unless `forget`. */
  function release(forget = false) {
    if (forget && isKept()) discard(held);
    take(null);
  }

  /** Lists every entry but this tab's, newest first. */
  function others() {
    return newestFirst().filter((entry) => entry.id !== held?.id || entry.at !== held.at);
  }

  /** Stores a value without taking it up, and tells whether that worked. */
  function add(value) {
    return save(makeEntry(value));
  }

  function discard(entry) {
    write(ALL_TABS, keyOf(entry.id), null);
  }

  // Release 1 kept a single value, under the kind's own name.
  const release1Value = read(ALL_TABS, kind);
  if (release1Value !== null) {
    const isMoved = add(release1Value);
    if (isMoved) write(ALL_TABS, kind, null);
  }

  if (!isEntry(held)) take(newestFirst()[0] ?? null);
  return { get, set, isKept, release, others, take, add, discard };
}
