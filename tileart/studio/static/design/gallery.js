// The opening screen: what to make, and then an example to start from. Drafts and the folder's configs are here too.
import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { makeShelf } from "../lib/shelf.js";
import { isUnsaved, restoreRecord } from "./draft.js";

const MOST_THUMBNAILS_AT_ONCE = 2;
/**
 * The things that can be made, each with the examples that it leads with.
 * Their pictures are files in purposes/, so that the opening screen waits for nothing.
 */
const PURPOSES = {
  print: {
    title: "A print",
    about: "Posters, patterns and pictures",
    leading: ["print-red-sun", "truchet", "knot", "maze-poster"],
  },
  mazes: {
    title: "Maze sheets",
    about: "For a class, with answer keys",
    leading: ["animal-mazes", "class-week", "young-mazes", "handout"],
  },
  book: { title: "A book", about: "A paperback and its cover", leading: ["childrens-book", "maze-book"] },
  tiles: {
    title: "Real tiles",
    about: "In paper, wood, clay or plastic",
    leading: ["sheet-shop", "sheet-home", "sheet-laser", "wall"],
  },
  puzzle: {
    title: "A puzzle",
    about: "Edges to match, pieces to pack",
    leading: ["puzzle", "puzzle-kit", "polyomino-handout"],
  },
};

/** Gives the address of an example's picture, from the browser's cache if it has one. */
async function fetchThumbnail({ name, stamp }, signal) {
  const cache = await globalThis.caches?.open("thumbnails").catch(() => null);
  const key = `/thumbnails/${name}-${stamp}`;
  const cached = await cache?.match(key);
  if (cached) return cached.text();
  const { picture } = await call("design/thumbnail", { name }, { signal });
  cache?.put(key, new Response(picture)).catch(() => {});
  return picture;
}

/** Makes frames for examples, which get their pictures once they scroll into view in `root`, a few at a time. */
function makeThumbnailLoader(root) {
  const exampleOf = new Map();
  const inView = new Set();
  const started = new Set();
  const observer = new IntersectionObserver(noteVisibility, { root, rootMargin: "200px" });
  let loadingCount = 0;
  let controller = new AbortController();

  async function load(frame) {
    loadingCount += 1;
    started.add(frame);
    try {
      const src = await fetchThumbnail(exampleOf.get(frame), controller.signal);
      frame.replaceChildren(h("img", { alt: "", src }));
    } catch (error) {
      if (error.status === "offline") controller.abort();
      const isInterrupted = controller.signal.aborted || error.name === "AbortError";
      if (isInterrupted) started.delete(frame);
      else frame.replaceChildren("No picture");
    }
    loadingCount -= 1;
    loadMore();
  }

  function loadMore() {
    for (const frame of exampleOf.keys()) {
      if (loadingCount === MOST_THUMBNAILS_AT_ONCE || controller.signal.aborted) return;
      if (inView.has(frame) && !started.has(frame)) load(frame);
    }
  }

  function noteVisibility(entries) {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) inView.add(target);
      else inView.delete(target);
    }
    loadMore();
  }

  function makeFrame(example) {
    const frame = h("span", { class: "mount", "aria-hidden": "true" });
    exampleOf.set(frame, example);
    observer.observe(frame);
    return frame;
  }

  function resume() {
    controller = new AbortController();
    loadMore();
  }

  return { makeFrame, resume, pause: () => controller.abort() };
}

function describeDraft(stored) {
  const record = restoreRecord(stored);
  if (!isUnsaved(record)) return null;
  const picture = record.picture
    ? h("img", { alt: "", src: record.picture })
    : h("span", { class: "quiet" }, "No picture");
  return { name: record.path, picture };
}

function makeCard(picture, title, about, onclick) {
  return h("button", { class: "card", onclick }, picture, h("b", {}, title), " ", h("span", { class: "quiet" }, about));
}

function examplesFor(purpose, examples) {
  const { leading } = PURPOSES[purpose];
  const rank = ({ name }) => (leading.includes(name) ? leading.indexOf(name) : leading.length);
  return examples.filter((example) => example.purpose === purpose).sort((first, second) => rank(first) - rank(second));
}

/** Makes the opening screen. `openFile(path)` opens one of the folder's configs. */
export function makeGallery(examples, draft, openFile, onClose) {
  const element = h("div", { class: "gallery", hidden: true, onkeydown: closeOnEscape });
  const heading = h("h2", { tabindex: -1 }, "What would you like to make?");
  const blankButton = h("button", { onclick: () => startDraft("untitled", "seed: 1\n") }, "Start from nothing");
  const backButton = h("button", { onclick: close }, "Back to the design");
  const errorLine = h("p", { class: "message error", role: "alert", hidden: true });
  const folderList = h("div", { class: "own" });
  const drafts = makeShelf("Unsaved drafts", draft.store, describeDraft, (entry) => draft.open(entry.value, entry));
  const thumbnails = makeThumbnailLoader(element);
  const groups = Object.keys(PURPOSES).map(makeGroup);
  let configPaths = [];

  /** Gives a path like this one that no file and no other draft has. */
  function freeName(wanted) {
    const taken = [...configPaths, ...draft.shelved.map((entry) => entry.value.path)];
    if (draft.isUnsaved) taken.push(draft.current.path);
    let path = wanted;
    for (let number = 2; taken.includes(path); number += 1) path = wanted.replace(/(\.ya?ml)?$/i, `-${number}$1`);
    return path;
  }

  function startDraft(name, text) {
    draft.open({ text, path: freeName(`${name}.yaml`), base: text });
  }

  /** Makes a purpose's button, and the list of examples that it unfolds. */
  function makeGroup(purpose) {
    const { title, about } = PURPOSES[purpose];
    const picture = h("span", { class: "mount" }, h("img", { alt: "", src: `design/purposes/${purpose}.webp` }));
    const button = makeCard(picture, title, about, () => unfoldOnly(purpose));
    const cards = examplesFor(purpose, examples).map((example) =>
      makeCard(thumbnails.makeFrame(example), example.name, example.summary, () =>
        startDraft(example.name, example.text),
      ),
    );
    const list = h(
      "section",
      { "aria-label": title, hidden: true },
      h("h3", {}, "Start from one of these"),
      h("div", { class: "cards" }, cards),
    );
    return { purpose, button, list };
  }

  function unfoldOnly(chosenPurpose) {
    for (const { purpose, button, list } of groups) {
      button.ariaExpanded = String(purpose === chosenPurpose);
      list.hidden = purpose !== chosenPurpose;
    }
    const chosenGroup = groups.find(({ purpose }) => purpose === chosenPurpose);
    chosenGroup?.list.firstChild.scrollIntoView({ block: "nearest" });
  }

  function showError(error) {
    errorLine.hidden = false;
    errorLine.textContent = error.message;
  }

  async function listFolder() {
    const listing = await call("files/list").catch(showError);
    if (listing) configPaths = listing.paths;
    const buttons = configPaths.map((path) => h("button", { onclick: () => openFile(path).catch(showError) }, path));
    folderList.replaceChildren();
    if (buttons.length) folderList.append(h("h3", {}, "In this folder"), h("div", { class: "row" }, buttons));
  }

  /** Shows the screen, with the error that led here, if one did. */
  function open(error) {
    element.hidden = false;
    backButton.hidden = !draft.current;
    errorLine.hidden = true;
    unfoldOnly(null);
    thumbnails.resume();
    drafts.show();
    if (error) showError(error);
    heading.focus();
    listFolder();
  }

  function close() {
    if (element.hidden) return;
    element.hidden = true;
    thumbnails.pause();
    onClose();
  }

  function closeOnEscape(event) {
    if (event.key === "Escape" && draft.current) close();
  }

  draft.addEventListener("shelved", drafts.show);
  element.append(
    h("div", { class: "row" }, heading, blankButton, backButton),
    errorLine,
    h(
      "div",
      { class: "purposes" },
      groups.map(({ button }) => button),
    ),
    ...groups.map(({ list }) => list),
    drafts.element,
    folderList,
  );
  return { element, open, close, freeName };
}
