// The user's own files: which are in the folder, adding more, and noticing when those that the picture uses change.
import { call } from "../lib/api.js";

const POLL_INTERVAL = 800;

function asBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. If it is a folder, give the files in it`));
    reader.readAsDataURL(file);
  });
}

export function folder({ endings, most_megabytes: mostMegabytes }, draft, { say, complain }) {
  let names = [];
  const placeIn = (kind, name) => endings[kind].findIndex((ending) => name.toLowerCase().endsWith(ending));
  const refresh = () => call("files/offered", { path: draft.now.path }).then((answer) => (names = answer.names), () => {});

  /** Copies files to beside the config, and gives the names of those of this kind. A tileset comes before its pictures. */
  async function add(files, kind) {
    try {
      const [unfit, large] = [files.find((file) => placeIn(kind, file.name) < 0), files.find((file) => file.size > mostMegabytes * 2 ** 20)];
      if (files.every((file) => placeIn(kind, file.name) < 0)) throw new Error(`${unfit.name} cannot be used here. Give one of: ${endings[kind].join(" ")}`);
      if (large) throw new Error(`${large.name} is larger than the limit of ${mostMegabytes} MB`);
      const added = [];
      for (const file of files) {
        say(`Copying ${file.name} into the folder…`);
        added.push((await call("files/add", { path: draft.now.path, name: file.name, data: await asBase64(file) })).name);
      }
      say("");
      await refresh();
      const fit = added.filter((name) => placeIn(kind, name) >= 0);
      return kind === "tileset" ? fit.sort((a, b) => placeIn(kind, a) - placeIn(kind, b)) : fit;
    } catch (error) {
      complain(error);
      return [];
    }
  }

  return { endings, add, refresh, namesOf: (kind) => names.filter((name) => placeIn(kind, name) >= 0 && !draft.now.path.endsWith(name)) };
}

/** Calls `changed` when a watched file changes, appears or goes. `drawing()` says that the files are about to be read. */
export function watcher(isShown, changed) {
  let [paths, seen, readAt] = [[], {}, 0];
  async function look() {
    const { times } = paths.length && isShown() ? await call("files/changes", { paths }).catch(() => ({})) : {};
    if (times) {
      const isNewer = (path) => (path in seen ? seen[path] !== times[path] : times[path] > readAt);
      const stale = Object.keys(times).some(isNewer);
      seen = times;
      if (stale) changed();
    }
    setTimeout(look, POLL_INTERVAL);
  }
  look();
  return { watch: (given) => (paths = given), drawing: () => (readAt = Date.now()) };
}
