// Work in progress, kept in the browser for each folder that the studio is started in.

let prefix = "tileart:";

export function keepFor(folder) {
  prefix = `tileart:${folder}:`;
}

/** Storage may be full or switched off, and then the studio works on without it. */
export function remembered(name, fallback) {
  return {
    get() {
      try {
        return JSON.parse(localStorage.getItem(prefix + name)) ?? fallback;
      } catch {
        return fallback;
      }
    },
    set(value) {
      try {
        localStorage.setItem(prefix + name, JSON.stringify(value));
      } catch {
        // See above.
      }
    },
  };
}
