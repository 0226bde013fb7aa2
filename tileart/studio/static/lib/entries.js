// Where users' work lies. Each draft, drawing or game is an *entry* `{id, at, value}`, last changed at time `at`.
// It is stored under the key `KIND@ID`. Users have these stored, so neither may change without an upgrade.
//
// An entry belongs in lasting storage. If that has no room, nothing older is thrown away for it. Instead the entry is
// *unkept*: it waits in the tab's storage, which has room of its own and outlasts a reload, and it moves as soon as it
// can. Meanwhile it is read and listed like any other, and backup.js warns the user.
import { lastingStorage, tabStorage } from "./storage.js";

const keyOf = (kind, id) => `${kind}@${id}`;
const kindOf = (key) => key.split("@")[0];
const isEntryKey = (key) => key.includes("@");

/** Tells whether a stored value is an entry. */
export function isEntry(entry) {
  const hasDate = Number.isFinite(entry?.at) && Number.isFinite(new Date(entry.at).getTime());
  return hasDate && typeof entry.id === "string" && entry.value != null;
}

/** Gives an entry as it was last saved, or null. */
export function readEntry(kind, id) {
  const key = keyOf(kind, id);
  return tabStorage.read(key)?.entry ?? lastingStorage.read(key);
}

/** Lists the entries of one kind, newest first. */
export function listEntries(kind) {
  const start = keyOf(kind, "");
  const keys = new Set([...lastingStorage.keys(), ...tabStorage.keys()].filter((key) => key.startsWith(start)));
  const entries = [...keys].map((key) => readEntry(kind, key.slice(start.length)));
  return entries.filter(isEntry).sort((first, second) => second.at - first.at);
}

/** Lists the keys of the unkept entries. */
export function unkeptKeys() {
  return tabStorage.keys().filter((key) => isEntryKey(key) && isEntry(tabStorage.read(key)?.entry));
}

/** Puts an unkept entry in the tab's storage, and tells whether it is stored there. */
function holdInTab(key, entry) {
  // The time of the version that it is to replace shows, later on, whether another tab has changed that.
  const unkept = { entry, replacedTime: lastingStorage.read(key)?.at };
  if (tabStorage.write(key, unkept)) return true;
  // The work itself matters more than the tab's other values, such as the steps for Undo.
  for (const otherKey of tabStorage.keys()) {
    if (!isEntryKey(otherKey)) tabStorage.evict(otherKey);
  }
  return tabStorage.write(key, unkept);
}

function announceChange() {
  dispatchEvent(new Event("entries-changed"));
}

/** Saves an entry, and tells whether it will outlast a reload. The window hears "entries-changed". */
export function saveEntry(kind, entry) {
  const key = keyOf(kind, entry.id);
  const isKept = lastingStorage.write(key, entry);
  if (isKept) tabStorage.write(key, null);
  const isStored = isKept || holdInTab(key, entry);
  announceChange();
  return isStored;
}

/** Removes an entry for good, which may make room for unkept ones. */
export function discardEntry(kind, id) {
  lastingStorage.write(keyOf(kind, id), null);
  tabStorage.write(keyOf(kind, id), null);
  retryUnkept();
}

/** Moves each unkept entry to lasting storage, if there is now room. */
export function retryUnkept() {
  for (const key of unkeptKeys()) {
    const { entry, replacedTime } = tabStorage.read(key);
    const stored = lastingStorage.read(key);
    const isChangedElsewhere = stored !== null && stored.at !== replacedTime;
    if (isChangedElsewhere) {
      tabStorage.write(key, null);
      saveEntry(kindOf(key), { ...entry, id: crypto.randomUUID() });
    } else if (lastingStorage.write(key, entry)) {
      tabStorage.write(key, null);
    }
  }
  announceChange();
}

// Another tab's changes arrive as this event.
addEventListener("storage", retryUnkept);
