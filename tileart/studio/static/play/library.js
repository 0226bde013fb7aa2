// The games to choose from: unfinished ones, ready-made ones, the folder's configs and the examples.
// Each game on offer is `{title, choice}`, and is shown as a card.
import { newestOnly } from "../lib/api.js";
import { h, svgAddress } from "../lib/dom.js";
import { makeShelf } from "../lib/shelf.js";
import { describeForShelf } from "./saved.js";
import { countOf, describeError, keepSizesWhole } from "./words.js";

/** A card shows the same game each time, and a maze that is easy enough to make out when small. */
const THUMBNAIL_CHOICE = { seed: 1, difficulty: 2 };

function offerOf({ path, text }) {
  return { title: path, choice: { config: { path, text }, own_seed: true } };
}

/** Makes a section of cards, with a footer. It is hidden while it has neither. */
function makeSection(title, makeCard) {
  const cards = h("div", { class: "kept" });
  const footer = h("div");
  const element = h("section", { "aria-label": title, hidden: true }, h("h3", {}, title), cards, footer);
  let shownOffers = null;

  /** Shows these offers. The cards stay as they are if the offers do, and so keep their pictures and the focus. */
  function fill(offers, footnote = null) {
    const newOffers = JSON.stringify(offers);
    if (newOffers !== shownOffers) cards.replaceChildren(...offers.map(makeCard));
    shownOffers = newOffers;
    footer.replaceChildren();
    if (footnote) footer.append(footnote);
    element.hidden = offers.length === 0 && !footnote;
  }

  return { element, fill, isFilled: () => shownOffers !== null };
}

/** Makes a folded list of the configs that cannot be played, each with its reason. */
function makeFaultList(configs) {
  const summary = h("summary", { class: "quiet" }, `${countOf(configs.length, "config")} that cannot be played`);
  const items = configs.map(({ path, fault }) => [
    h("dt", {}, path),
    h("dd", { class: "quiet" }, describeError(fault)),
  ]);
  return h("details", {}, summary, h("dl", {}, items));
}

/** Makes the library. `actions` has `start(choice)` and `resume(entry)`. */
export function makeLibrary(menu, store, actions) {
  const unfinished = makeShelf("Unfinished games", store, describeForShelf, actions.resume);
  const puzzles = makeSection("Edge puzzles", makeCard);
  const mazes = makeSection("Mazes", makeCard);
  const lessons = makeSection("Lessons", makeCard);
  const folder = makeSection("In this folder", makeCard);
  const examples = makeSection("Examples", makeCard);
  const heading = h("h2", { tabindex: -1 }, "Choose a game");
  const sections = [unfinished, puzzles, mazes, lessons, folder, examples].map((section) => section.element);
  const element = h("div", { class: "library", hidden: true }, h("div", {}, heading, sections));
  const requests = newestOnly();
  /** The choice that each card's thumbnail is to show. */
  const thumbnailChoices = new WeakMap();

  function makeCard({ title, choice }) {
    const thumbnail = h("span", { class: "mount undrawn" });
    thumbnailChoices.set(thumbnail, choice);
    const name = h("b", {}, keepSizesWhole(title));
    return h("div", {}, h("button", { class: "take", onclick: () => actions.start(choice) }, thumbnail, name));
  }

  /** Draws the thumbnails that are still blank, and tells whether it came to the end without being stopped. */
  async function drawThumbnails() {
    for (const thumbnail of element.querySelectorAll(".undrawn")) {
      try {
        const answer = await requests.run("play/thumbnail", {
          ...THUMBNAIL_CHOICE,
          ...thumbnailChoices.get(thumbnail),
        });
        if (!answer) return false;
        thumbnail.replaceChildren(h("img", { src: svgAddress(answer.picture), alt: "" }));
      } catch (error) {
        if (error.status === "offline") throw error;
        thumbnail.replaceChildren(h("span", { class: "quiet" }, "No picture"));
      }
      thumbnail.classList.remove("undrawn");
    }
    return true;
  }

  function fillFolder(configs) {
    const playable = configs.filter(({ fault }) => !fault);
    const faulty = configs.filter(({ fault }) => fault);
    folder.fill(playable.map(offerOf), faulty.length ? makeFaultList(faulty) : null);
  }

  /** Shows the library. It asks for one thing at a time, so that a worker is always free for the chosen game. */
  async function show() {
    element.hidden = false;
    unfinished.show();
    const folderGames = await requests.run("play/folder");
    if (!folderGames) return;
    fillFolder(folderGames.configs);
    // Sifting the examples takes seconds, and they are far down the page, so what is in sight is drawn first.
    if (!(await drawThumbnails())) return;
    if (!examples.isFilled()) {
      const exampleGames = await requests.run("play/examples");
      if (!exampleGames) return;
      examples.fill(exampleGames.configs.map(offerOf));
    }
    await drawThumbnails();
  }

  /** Scrolls to the unfinished games, where the one that was just put away comes first. */
  function scrollToTop() {
    heading.focus();
    element.scrollTo(0, 0);
  }

  puzzles.fill(menu.puzzles);
  mazes.fill(menu.mazes);
  lessons.fill(menu.lessons);
  return { element, show, scrollToTop, stopFetching: requests.cancel };
}
