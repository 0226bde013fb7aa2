// The games to choose from: unfinished ones, ready-made ones, the folder's configs and the examples.
import { newestOnly } from "../lib/api.js";
import { h, svgAddress } from "../lib/dom.js";
import { makeShelf } from "../lib/shelf.js";
import { describe } from "./saved.js";
import { complaint, counted, unbroken } from "./words.js";

const FOR_PICTURES = { seed: 1, difficulty: 2 };

const offerOf = ({ path, text }) => ({ title: path, choice: { config: { path, text }, own_seed: true } });

function makeGroup(title) {
  const [cards, after] = [h("div", { class: "kept" }), h("div")];
  return { cards, after, element: h("section", { "aria-label": title, hidden: true }, h("h3", {}, title), cards, after) };
}

function unplayable(configs) {
  return h("details", {}, h("summary", { class: "quiet" }, `${counted(configs.length, "config")} that cannot be played`),
    h("dl", {}, configs.map(({ path, fault }) => [h("dt", {}, path), h("dd", { class: "quiet" }, complaint(fault))])));
}

/** `actions` has `start(choice)` and `resume(entry)`. */
export function makeLibrary(menu, store, actions) {
  const unfinished = makeShelf("Unfinished games", store, describe, actions.resume);
  const [puzzles, mazes, folder, examples] = ["Edge puzzles", "Mazes", "In this folder", "Examples"].map(makeGroup);
  const heading = h("h2", { tabindex: -1 }, "Choose a game");
  const element = h("div", { class: "library", hidden: true },
    h("div", {}, heading, unfinished.element, [puzzles, mazes, folder, examples].map((group) => group.element)));
  const [fetching, choiceOf] = [newestOnly(), new WeakMap()];

  function card({ title, choice }) {
    const mount = h("span", { class: "mount undrawn" });
    choiceOf.set(mount, choice);
    return h("div", {}, h("button", { class: "take", onclick: () => actions.start(choice) }, mount, h("b", {}, unbroken(title))));
  }

  /** The cards stay as they are if the offers do, and so keep their pictures and the focus. */
  function fill(group, offers, ...after) {
    const key = JSON.stringify(offers);
    if (group.key !== key) group.cards.replaceChildren(...offers.map(card));
    group.after.replaceChildren(...after);
    [group.key, group.element.hidden] = [key, !offers.length && !after.length];
  }

  /** It is false if it was stopped before the last picture. */
  async function drawPictures() {
    for (let mount; (mount = element.querySelector(".undrawn")); mount.classList.remove("undrawn")) {
      try {
        const answer = await fetching.run("play/thumbnail", { ...FOR_PICTURES, ...choiceOf.get(mount) });
        if (!answer) return false;
        mount.replaceChildren(h("img", { src: svgAddress(answer.picture), alt: "" }));
      } catch (error) {
        if (error.status === "offline") throw error;
        mount.replaceChildren(h("span", { class: "quiet" }, "No picture"));
      }
    }
    return true;
  }

  /** It asks for one thing at a time, so that a worker is always free for the game that is chosen. */
  async function show() {
    element.hidden = false;
    unfinished.show();
    const own = await fetching.run("play/folder");
    if (!own) return;
    const faulty = own.configs.filter(({ fault }) => fault);
    fill(folder, own.configs.filter(({ fault }) => !fault).map(offerOf), ...(faulty.length ? [unplayable(faulty)] : []));
    if (!(await drawPictures()) || examples.key) return;
    const given = await fetching.run("play/examples");
    if (!given) return;
    fill(examples, given.configs.map(offerOf));
    await drawPictures();
  }

  /** The game that was just put away is the first of the unfinished ones. */
  function toTop() {
    heading.focus();
    element.scrollTo(0, 0);
  }

  fill(puzzles, menu.puzzles);
  fill(mazes, menu.mazes);
  return { element, toTop, show, rest: fetching.cancel };
}
