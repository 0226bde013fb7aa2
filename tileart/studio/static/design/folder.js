// The user's own files: which are in the folder, adding more, and noticing when those that the picture uses change.
// A kind of file, such as "picture" or "font", is told by its ending.
import { call } from "../lib/api.js";

const POLL_INTERVAL_MS = 800;
const MEGABYTE = 2 ** 20;

function readAsBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. If it is a folder, give the files in it`));
    reader.readAsDataURL(file);
  });
}

/** Gives the functions that list the files beside the draft, and copy more there. */
export function makeFolder({ endings, most_megabytes: mostMegabytes }, draft, { say, showError }) {
  let names = [];
  const endingIndex = (kind, name) => endings[kind].findIndex((ending) => name.toLowerCase().endsWith(ending));
  const isOfKind = (kind, name) => endingIndex(kind, name) >= 0;

  async function refresh() {
    const answer = await call("files/offered", { path: draft.current.path }).catch(() => null);
    if (answer) names = answer.names;
  }

  /** Lists the folder's files of a kind, but for the draft's own. */
  function namesOf(kind) {
    return names.filter((name) => isOfKind(kind, name) && !draft.current.path.endsWith(name));
  }

  function requireUsable(files, kind) {
    if (!files.some((file) => isOfKind(kind, file.name))) {
      throw new Error(`${files[0].name} cannot be used here. Give one of: ${endings[kind].join(" ")}`);
    }
    const tooLarge = files.find((file) => file.size > mostMegabytes * MEGABYTE);
    if (tooLarge) throw new Error(`${tooLarge.name} is larger than the limit of ${mostMegabytes} MB`);
  }

  async function upload(file) {
    say(`Copying ${file.name} into the folder…`);
    const { path } = draft.current;
    const answer = await call("files/add", { path, name: file.name, data: await readAsBase64(file) });
    return answer.name;
  }

  /** Copies files to beside the config, and gives the names that those of this kind have there. */
  async function add(files, kind) {
    try {
      requireUsable(files, kind);
      const addedNames = [];
      for (const file of files) addedNames.push(await upload(file));
      say("");
      await refresh();
      const usableNames = addedNames.filter((name) => isOfKind(kind, name));
      // A tileset's own file must come before its pictures, as its endings do.
      if (kind === "tileset") usableNames.sort((first, second) => endingIndex(kind, first) - endingIndex(kind, second));
      return usableNames;
    } catch (error) {
      showError(error);
      return [];
    }
  }

  return { endings, add, refresh, namesOf };
}

/**
 * Polls the files given to `watch(paths)`, and calls `onChange` when one changes, appears or goes.
 * `noteReading()` says that a preview is about to read them.
 */
export function makeFileWatcher(isShown, onChange) {
  let paths = [];
  let knownTimes = {};
  let lastReadAt = 0;

  function hasChanged(path, time) {
    if (path in knownTimes) return knownTimes[path] !== time;
    // A file is first watched only after a preview has read it, and may have changed in between.
    return time > lastReadAt;
  }

  async function checkFiles() {
    const answer = await call("files/changes", { paths }).catch(() => null);
    if (!answer) return;
    const isStale = Object.entries(answer.times).some(([path, time]) => hasChanged(path, time));
    knownTimes = answer.times;
    if (isStale) onChange();
  }

  async function poll() {
    if (paths.length > 0 && isShown()) await checkFiles();
    setTimeout(poll, POLL_INTERVAL_MS);
  }

  function watch(newPaths) {
    paths = newPaths;
  }

  function noteReading() {
    lastReadAt = Date.now();
  }

  poll();
  return { watch, noteReading };
}
