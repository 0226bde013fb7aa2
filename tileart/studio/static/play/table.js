// The board and the tray: a button for each place, and a picture for each tile that glides and turns between them.
import { h, svg, svgAddress } from "../lib/dom.js";
import { cellsIn } from "./game.js";
import { faultMarks, lineMarks } from "./marks.js";

const GLIDE = { duration: 190, easing: "cubic-bezier(.3, .7, .3, 1)" };
const still = matchMedia("(prefers-reduced-motion: reduce)");

export function placeName(game, place) {
  if (place >= cellsIn(game)) return `tray slot ${place - cellsIn(game) + 1}`;
  return `row ${Math.floor(place / game.size) + 1}, column ${(place % game.size) + 1}`;
}

export function makeTable() {
  const group = (name, label) => h("div", { class: name, role: "group", "aria-label": label, "aria-describedby": "play-keys" });
  const [board, tray] = [group("board", "Board"), group("tray", "Tray")];
  const [line, faults] = [svg("g", { class: "challenge" }), svg("g")];
  const overlay = svg("svg", { class: "marks", "aria-hidden": "true" }, line, faults);
  const hand = h("div", { class: "hand", hidden: true });
  let [buttons, pictures, angles, puzzle, game, lifted] = [[], [], [], null, null, null];

  function build() {
    const cells = cellsIn(game);
    const focused = buttons.indexOf(document.activeElement);
    buttons = game.places.map((_, place) => h("button", { class: "place", "data-place": place, tabindex: place % cells ? -1 : 0 }));
    buttons.forEach((button, n) => button.style.setProperty("--wave", (n % game.size) + Math.floor(n / game.size)));
    pictures = puzzle.tiles.map(({ picture }, tile) => h("img", { src: svgAddress(picture), alt: "", draggable: "false", "data-tile": tile }));
    angles = game.turns.map((turns) => turns * 90);
    board.replaceChildren(...buttons.slice(0, cells), overlay);
    tray.replaceChildren(...buttons.slice(cells));
    overlay.setAttribute("viewBox", `0 0 ${game.size} ${game.size}`);
    line.replaceChildren(...lineMarks(puzzle.line));
    faults.replaceChildren();
    if (focused >= 0) (buttons[focused] ?? buttons[0]).focus();
  }

  function glide(picture, from) {
    const to = picture.getBoundingClientRect();
    if (still.matches || !from.width || !to.width) return;
    const [x, y] = [from.x - to.x + (from.width - to.width) / 2, from.y - to.y + (from.height - to.height) / 2];
    picture.animate({ translate: [`${x}px ${y}px`, "0 0"], scale: [from.width / to.width, 1], zIndex: [4, 4] }, GLIDE);
  }

  function label(notes = () => []) {
    game.places.forEach((tile, place) => {
      const holds = tile === null ? "empty" : puzzle.tiles[tile].words[game.turns[tile]];
      buttons[place].ariaLabel = [`${placeName(game, place)}: ${holds}`, ...notes(place)].join("; ");
    });
  }

  function show(nextGame, nextPuzzle) {
    const fresh = nextPuzzle !== puzzle;
    [game, puzzle] = [nextGame, nextPuzzle];
    if (fresh) build();
    const travelling = [];
    game.places.forEach((tile, place) => {
      if (tile === null) return;
      const [picture, before] = [pictures[tile], angles[tile]];
      // The angle keeps growing, so that the fourth turn goes on round and not back.
      angles[tile] += ((((game.turns[tile] - before / 90 + 1) % 4) + 4) % 4 - 1) * 90;
      for (const shown of tile === lifted ? [picture, hand.firstChild] : [picture]) shown.style.rotate = `${angles[tile]}deg`;
      if (picture.parentNode === buttons[place]) {
        if (before !== angles[tile] && !still.matches) picture.animate({ zIndex: [1, 1], scale: [1, 0.82, 1] }, GLIDE);
        return;
      }
      travelling.push([picture, place, (tile === lifted ? hand : picture).getBoundingClientRect()]);
    });
    for (const [picture, place] of travelling) buttons[place].append(picture);
    for (const [picture, , from] of travelling) glide(picture, from);
    label();
  }

  function mark(review) {
    faults.replaceChildren(...faultMarks(review, game.size));
    const sideOf = (step) => ({ 1: "right", [-1]: "left", [game.size]: "bottom", [-game.size]: "top" })[step];
    label((place) => [
      ...review.mismatches.filter((pair) => pair.includes(place)).map(([a, b]) => `${sideOf(a + b - 2 * place)} edge does not match`),
      ...(review.breaks.some(({ cell }) => cell === place) ? ["breaks the line"] : []),
    ]);
  }

  /** Gives one place, or none, this class. */
  const single = (name, place) => buttons.forEach((button, n) => button.classList.toggle(name, n === place));

  /** Shows this tile in the hand, or with null empties the hand. */
  function lift(tile) {
    lifted = tile;
    single("lifted", tile === null ? null : game.places.indexOf(tile));
    single("target", null);
    hand.hidden = tile === null;
    hand.replaceChildren(...(tile === null ? [] : [pictures[tile].cloneNode()]));
  }

  function carry(x, y, width = buttons[0].offsetWidth) {
    Object.assign(hand.style, { left: `${x - width / 2}px`, top: `${y - width / 2}px`, width: `${width}px`, height: `${width}px` });
  }

  return {
    board, tray, hand, show, mark, single, lift, carry,
    buttons: () => buttons,
    game: () => game,
    placeOf: (element) => (element?.matches?.(".place") && buttons.includes(element) ? buttons.indexOf(element) : null),
  };
}
