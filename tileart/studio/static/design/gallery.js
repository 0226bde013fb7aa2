// The opening screen: what to make, and then an example to start from. Drafts and the folder's configs are here too.
import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { shelf } from "../lib/shelf.js";
import { isUnsaved, sound } from "./draft.js";

const MOST_AT_ONCE = 2;
/** Each has the examples that it leads with. Its picture is a file, so that the opening screen waits for nothing. */
const PURPOSES = {
  print: { title: "A print", about: "Posters, patterns and pictures", leading: ["print-red-sun", "truchet", "knot", "maze-poster"] },
  mazes: { title: "Maze sheets", about: "For a class, with answer keys", leading: ["young-mazes", "handout", "class-mazes"] },
  book: { title: "A book", about: "A paperback and its cover", leading: ["maze-book"] },
  tiles: { title: "Real tiles", about: "In paper, wood, clay or plastic", leading: ["sheet-shop", "sheet-home", "sheet-laser", "wall"] },
  puzzle: { title: "A puzzle", about: "Edges to match, pieces to pack", leading: ["puzzle", "puzzle-kit", "polyomino-handout"] },
};

async function thumbnail({ name, stamp }, signal) {
  const cache = await globalThis.caches?.open("thumbnails").catch(() => null);
  const key = `/thumbnails/${name}-${stamp}`;
  const kept = await cache?.match(key);
  if (kept) return kept.text();
  const { picture } = await call("design/thumbnail", { name }, { signal });
  cache?.put(key, new Response(picture)).catch(() => {});
  return picture;
}

/** Frames that get their pictures once they come into view, a few at a time. */
function mounts(root) {
  const [examples, inView, started] = [new Map(), new Set(), new Set()];
  let [running, visit] = [0, new AbortController()];

  function drawMore() {
    for (const mount of [...examples.keys()].filter((one) => inView.has(one) && !started.has(one))) {
      if (running === MOST_AT_ONCE || visit.signal.aborted) return;
      running += 1;
      started.add(mount);
      thumbnail(examples.get(mount), visit.signal)
        .then((src) => mount.replaceChildren(h("img", { alt: "", src })))
        .catch((error) => {
          if (error.status === "offline") visit.abort();
          visit.signal.aborted || error.name === "AbortError" ? started.delete(mount) : mount.replaceChildren("No picture");
        })
        .finally(() => ((running -= 1), drawMore()));
    }
  }

  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) inView[isIntersecting ? "add" : "delete"](target);
    drawMore();
  }, { root, rootMargin: "200px" });

  function of(example) {
    const mount = h("span", { class: "mount", "aria-hidden": "true" });
    examples.set(mount, example);
    watcher.observe(mount);
    return mount;
  }
  return { of, resume: () => ((visit = new AbortController()), drawMore()), pause: () => visit.abort() };
}

function describeDraft(value) {
  const draft = sound(value);
  return isUnsaved(draft) ? { name: draft.path, picture: draft.picture ? h("img", { alt: "", src: draft.picture }) : h("span", { class: "quiet" }, "No picture") } : null;
}

export function gallery(examples, draft, openFile, closed) {
  const element = h("div", { class: "gallery", hidden: true, onkeydown: (event) => event.key === "Escape" && draft.now && close() });
  const [own, trouble] = [h("div", { class: "own" }), h("p", { class: "message error", role: "alert", hidden: true })];
  const back = h("button", { onclick: close }, "Back to the design");
  const heading = h("h2", { tabindex: -1 }, "What would you like to make?");
  const drafts = shelf("Unsaved drafts", draft.store, describeDraft, (entry) => draft.open(entry.value, entry));
  const pictures = mounts(element);
  let paths = [];

  /** A name that no file and no other draft has. */
  function freeName(wanted) {
    const taken = [...paths, ...draft.shelved.map((entry) => entry.value.path), draft.unsaved && draft.now.path];
    let path = wanted;
    for (let n = 2; taken.includes(path); n += 1) path = wanted.replace(/(\.ya?ml)?$/i, `-${n}$1`);
    return path;
  }

  const start = (name, text) => draft.open({ text, path: freeName(`${name}.yaml`), base: text });
  const card = (mount, title, about, onclick) =>
    h("button", { class: "card", onclick }, mount, h("b", {}, title), " ", h("span", { class: "quiet" }, about));

  const shelves = Object.entries(PURPOSES).map(([purpose, { title, about, leading }]) => {
    const rank = ({ name }) => (leading.includes(name) ? leading.indexOf(name) : leading.length);
    const listed = examples.filter((example) => example.purpose === purpose).sort((a, b) => rank(a) - rank(b));
    const picture = h("span", { class: "mount" }, h("img", { alt: "", src: `design/purposes/${purpose}.webp` }));
    const button = card(picture, title, about, () => choose(button));
    const cards = listed.map((example) => card(pictures.of(example), example.name, example.summary, () => start(example.name, example.text)));
    return { button, list: h("section", { "aria-label": title, hidden: true }, h("h3", {}, "Start from one of these"), h("div", { class: "cards" }, cards)) };
  });

  function choose(chosen) {
    for (const { button, list } of shelves) [button.ariaExpanded, list.hidden] = [String(button === chosen), button !== chosen];
    shelves.find(({ button }) => button === chosen)?.list.firstChild.scrollIntoView({ block: "nearest" });
  }

  const blank = h("button", { onclick: () => start("untitled", "seed: 1\n") }, "Start from nothing");
  element.append(h("div", { class: "row" }, heading, blank, back), trouble,
    h("div", { class: "purposes" }, shelves.map(({ button }) => button)), ...shelves.map(({ list }) => list), drafts.element, own);

  const complain = (error) => Object.assign(trouble, { hidden: false, textContent: error.message });

  async function open(error) {
    [element.hidden, back.hidden, trouble.hidden] = [false, !draft.now, true];
    choose(null);
    pictures.resume();
    drafts.show();
    if (error) complain(error);
    heading.focus();
    await call("files/list").then((listing) => (paths = listing.paths), complain);
    const files = paths.map((path) => h("button", { onclick: () => openFile(path).catch(complain) }, path));
    own.replaceChildren(...(files.length ? [h("h3", {}, "In this folder"), h("div", { class: "row" }, files)] : []));
  }

  function close() {
    if (element.hidden) return;
    element.hidden = true;
    pictures.pause();
    closed();
  }

  return { element, open, close, freeName };
}
