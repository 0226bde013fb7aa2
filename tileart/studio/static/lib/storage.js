// The browser's two storage areas, which hold JSON, apart for each folder that the studio is started in.
// An area may be full, be switched off or hold anything, so writing may fail, and whoever reads a value must check it.

let prefix = "tileart:";

/** Makes all later reading and writing belong to this folder. */
export function useFolder(folder) {
  prefix = `tileart:${folder}:`;
}

/** Opens an area by its name, since merely touching one that is switched off throws an error. */
function openArea(name) {
  /** Gives the value under a key, or null. */
  function read(key) {
    try {
      return JSON.parse(window[name].getItem(prefix + key));
    } catch {
      return null;
    }
  }

  /** Stores a value, or removes the key if the value is null. If it gives false, the key keeps its earlier value. */
  function write(key, value) {
    try {
      if (value === null) window[name].removeItem(prefix + key);
      else window[name].setItem(prefix + key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  function keys() {
    try {
      const fullKeys = Object.keys(window[name]).filter((key) => key.startsWith(prefix));
      return fullKeys.map((key) => key.slice(prefix.length));
    } catch {
      return [];
    }
  }

  return { read, write, keys };
}

/** What all tabs share, and what lasts. */
export const lastingStorage = openArea("localStorage");

const sessionArea = openArea("sessionStorage");
/** The tab's values for which its area had no room. They last until a reload. */
const inMemory = new Map();

/** What only this tab knows, until it is closed. A value that `write` could not store can be read until a reload. */
export const tabStorage = {
  read: (key) => inMemory.get(key) ?? sessionArea.read(key),
  keys: () => [...new Set([...inMemory.keys(), ...sessionArea.keys()])],

  write(key, value) {
    const isStored = sessionArea.write(key, value);
    if (isStored || value === null) inMemory.delete(key);
    else inMemory.set(key, value);
    return isStored;
  },

  /** Frees a key's room. Its value can still be read, until a reload. */
  evict(key) {
    const value = tabStorage.read(key);
    if (value !== null) inMemory.set(key, value);
    sessionArea.write(key, null);
  },
};
