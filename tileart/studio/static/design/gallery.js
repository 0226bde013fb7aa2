// Where a design starts: unsaved drafts, the folder's configs, and the examples.
import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";

const MOST_AT_ONCE = 2;

async function thumbnail({ name, stamp }, signal) {
  const cache = await globalThis.caches?.open("thumbnails").catch(() => null);
  const key = `/thumbnails/${name}-${stamp}`;
  const kept = await cache?.match(key);
  if (kept) return kept.text();
  const { picture } = await call("design/thumbnail", { name }, { signal });
  cache?.put(key, new Response(picture)).catch(() => {});
  return picture;
}

export function gallery(examples, draft, openFile, closed) {
  const [own, trouble] = [h("div", { class: "own" }), h("p", { class: "message error", role: "alert", hidden: true })];
  const back = h("button", { onclick: close }, "Back to the design");
  const heading = h("h2", { tabindex: -1 }, "Start from an example");
  const [inView, started] = [new Set(), new Set()];
  let [paths, running, visit] = [[], 0, new AbortController()];

  const cards = new Map(examples.map((example) => [
    h("button", { class: "card", onclick: () => start(example.name, example.text) },
      h("span", { class: "mount", "aria-hidden": "true" }, h("img", { alt: "", hidden: true })), h("b", {}, example.name), h("span", { class: "quiet" }, example.summary)),
    example,
  ]));
  const blank = h("button", { onclick: () => start("untitled", "seed: 1\n") }, "Start from nothing");
  const element = h("div", { class: "gallery", hidden: true, onkeydown: (event) => event.key === "Escape" && draft.now && close() },
    h("div", { class: "row" }, heading, blank, back), trouble, own, h("div", { class: "cards" }, [...cards.keys()]));

  function start(name, text) {
    let path = `${name}.yaml`;
    for (let n = 2; paths.includes(path); n += 1) path = `${name}-${n}.yaml`;
    draft.open({ text, path, base: text });
  }

  function drawMore() {
    for (const card of [...cards.keys()].filter((card) => inView.has(card) && !started.has(card))) {
      if (running === MOST_AT_ONCE || element.hidden) return;
      running += 1;
      started.add(card);
      thumbnail(cards.get(card), visit.signal)
        .then((src) => Object.assign(card.querySelector("img"), { src, hidden: false }))
        .catch((error) => (error.name === "AbortError" ? started.delete(card) : card.firstChild.replaceChildren("No picture")))
        .finally(() => ((running -= 1), drawMore()));
    }
  }

  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) inView[isIntersecting ? "add" : "delete"](target);
    drawMore();
  }, { root: element, rootMargin: "200px" });
  cards.forEach((_, card) => watcher.observe(card));

  const complain = (error) => Object.assign(trouble, { hidden: false, textContent: error.message });

  function list() {
    const shelf = (title, items) => (items.length ? [h("h3", {}, title), h("div", { class: "row" }, items)] : []);
    own.replaceChildren(
      ...shelf("Unsaved drafts", draft.shelved.map((work) => h("span", { class: "chips" },
        h("button", { title: work.text.slice(0, 400), onclick: () => draft.open(work) }, work.path),
        h("button", { "aria-label": `Discard the draft of ${work.path}`, onclick: () => discard(work) }, "×")))),
      ...shelf("In this folder", paths.map((path) => h("button", { onclick: () => openFile(path).catch(complain) }, path))));
  }

  function discard(work) {
    if (!confirm(`Discard the unsaved draft of ${work.path}?`)) return;
    draft.discard(work);
    list();
    heading.focus();
  }

  async function open(error) {
    [element.hidden, back.hidden, trouble.hidden, visit] = [false, !draft.now, true, new AbortController()];
    if (error) complain(error);
    heading.focus();
    await call("files/list").then((listing) => (paths = listing.paths), complain);
    list();
  }

  function close() {
    if (element.hidden) return;
    element.hidden = true;
    visit.abort();
    closed();
  }

  return { element, open, close };
}
