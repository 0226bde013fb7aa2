// What the browser keeps, for each folder that the studio is started in.

let prefix = "tileart:";

export function keepFor(folder) {
  prefix = `tileart:${folder}:`;
}

/** Storage may be switched off, or hold anything. `area` is "localStorage" or "sessionStorage". */
function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(prefix + key));
  } catch {
    return null;
  }
}

/** Null removes the key. It is false if the storage is full or switched off. */
function write(area, key, value) {
  try {
    value === null ? window[area].removeItem(prefix + key) : window[area].setItem(prefix + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function keysFrom(start) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix + start)).map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}

/** A preference, which all tabs share. */
export const remembered = (name, fallback) => ({
  get: () => read("localStorage", name) ?? fallback,
  set: (value) => write("localStorage", name, value),
});

/** Something that only this tab knows, until it is closed. */
export const inThisTab = (name, fallback) => ({
  get: () => read("sessionStorage", name) ?? fallback,
  set: (value) => write("sessionStorage", name, value),
});

const isEntry = (entry) => typeof entry?.id === "string" && Number.isFinite(entry.at) && entry.value != null;

/**
 * Pieces of work of one kind, each kept as `{id, at, value}`, where `at` is the time of its last change.
 * A tab holds one of them, and a new tab takes up the newest. When two tabs change the same piece, the second to do so
 * makes a copy, so neither overwrites the other. If nothing can be kept, the window hears "unkept".
 */
export function work(kind) {
  const keyOf = (id) => `${kind}@${id}`;
  const all = () => keysFrom(keyOf("")).map((key) => read("localStorage", key)).filter(isEntry).sort((a, b) => b.at - a.at);
  const entryOf = (value, id = crypto.randomUUID(), after = 0) => ({ id, at: Math.max(Date.now(), after + 1), value });

  function keep(entry) {
    const kept = write("localStorage", keyOf(entry.id), entry);
    if (!kept) dispatchEvent(new Event("unkept"));
    return kept;
  }

  function hold(entry) {
    write("sessionStorage", kind, (held = entry));
    return entry?.value ?? null;
  }

  // Release 1 kept a single piece, under the kind's own name.
  const single = read("localStorage", kind);
  if (single !== null && keep(entryOf(single))) write("localStorage", kind, null);
  let held = read("sessionStorage", kind);
  hold(isEntry(held) ? held : (all()[0] ?? null));
  const isKept = () => Boolean(held) && read("localStorage", keyOf(held.id))?.at === held.at;

  return {
    /** This tab's piece, or null. */
    get: () => held?.value ?? null,
    set(value) {
      const stored = held && read("localStorage", keyOf(held.id));
      const changedElsewhere = stored && stored.at !== held.at;
      hold(entryOf(value, changedElsewhere ? undefined : held?.id, held?.at));
      keep(held);
    },
    /** Whether this tab's piece is kept as it stands here, and not as another tab has since changed it. */
    isKept,
    /** Lets go of this tab's piece, so that the next `set` begins another. It stays among the others unless `forget`. */
    release(forget = false) {
      if (forget && isKept()) write("localStorage", keyOf(held.id), null);
      hold(null);
    },
    /** Every piece but this tab's, newest first. */
    others: () => all().filter((entry) => entry.id !== held?.id || entry.at !== held.at),
    /** Makes one of the others this tab's piece, and gives its value. */
    take: (entry) => hold(entry),
    /** Keeps a piece without taking it up. */
    add: (value) => keep(entryOf(value)),
    discard: (entry) => write("localStorage", keyOf(entry.id), null),
  };
}
