// The board and the tray: a button for each place, and a picture for each piece that glides and turns between them.
import { h, svg, svgAddress } from "../../lib/dom.js";
import { isGiven } from "./game.js";
import { faultMarks, lineMarks, pinMark } from "./marks.js";
import { edgesOf, placeName } from "./words.js";

const GLIDE = { duration: 190, easing: "cubic-bezier(.3, .7, .3, 1)" };
const still = matchMedia("(prefers-reduced-motion: reduce)");

/** How far a piece is turned on the screen, in degrees. A cell may be turned too, as a triangle that points down is. */
export const angleOf = (deal, turns, place) => (turns * 360) / deal.shape.corners.length + deal.attitudes[deal.cells[place]?.attitude ?? 0];

/** A place is a square about its cell's centre. Those of neighbours may overlap, so only the `pad` takes the pointer. */
function makePlace(deal, place, given) {
  const [{ span, corners }, { left, top }, cell] = [deal.shape, deal.board, deal.cells[place]];
  const outline = (name) => svg("polygon", { class: name, points: corners.join(" "), transform: `rotate(${angleOf(deal, 0, place)})` });
  const layer = (name, ...parts) => svg("svg", { class: name, viewBox: `${-span / 2} ${-span / 2} ${span} ${span}`, "aria-hidden": "true" }, parts);
  const isTabStop = place === 0 || place === deal.cells.length;
  const button = h("button", { class: given ? "place given" : "place", "data-place": place, tabindex: isTabStop ? 0 : -1 },
    layer("under", outline("pad"), cell && svg("circle", { r: 0.028 })),
    layer("over", outline("ruling"), outline("glow"), outline("ring")));
  if (cell) {
    const [x, y] = [cell.at[0] - span / 2 - left, cell.at[1] - span / 2 - top];
    const wave = (x + y) / (deal.board.width + deal.board.height);
    for (const [name, value] of Object.entries({ x, y, span, wave })) button.style.setProperty(`--${name}`, value);
  }
  return button;
}

export function makeTable(deal, first) {
  const group = (name, label, ...parts) => h("div", { class: name, role: "group", "aria-label": label, "aria-describedby": "play-keys" }, parts);
  const buttons = first.places.map((piece, place) => makePlace(deal, place, isGiven(first, piece)));
  const addresses = deal.tiles.map(({ picture }) => svgAddress(picture));
  const pictures = deal.faces.map((face, piece) => h("img", { src: addresses[face], alt: "", draggable: "false", "data-tile": piece }));
  const [{ left, top, width, height }, faults] = [deal.board, svg("g")];
  const pinned = deal.cells.filter((_, place) => isGiven(first, first.places[place]));
  const board = group("board", "Board",
    h("img", { class: "ground", src: svgAddress(deal.board.picture), alt: "", draggable: "false" }),
    buttons.slice(0, deal.cells.length),
    svg("svg", { class: "marks", viewBox: `${left} ${top} ${width} ${height}`, "aria-hidden": "true" }, lineMarks(deal.line), pinned.map(pinMark), faults));
  const tray = group("tray", "Tray", buttons.slice(deal.cells.length));
  const hand = h("div", { class: "hand", hidden: true });
  const angles = [];
  // A ring round a tile passes between its corners and the middles of its sides.
  const sides = deal.shape.corners.length;
  board.style.setProperty("--reach", 0.56 * Math.hypot(...deal.shape.corners[0]) * (1 + Math.cos(Math.PI / sides)));
  let [state, lifted] = [first, null];

  function glide(picture, from) {
    const to = picture.getBoundingClientRect();
    if (still.matches || !from.width || !to.width) return;
    const [x, y] = [from.x - to.x + (from.width - to.width) / 2, from.y - to.y + (from.height - to.height) / 2];
    picture.animate({ translate: [`${x}px ${y}px`, "0 0"], scale: [from.width / to.width, 1], zIndex: [4, 4] }, GLIDE);
  }

  function label(notes = () => []) {
    state.places.forEach((piece, place) => {
      const holds = piece === null ? "empty" : edgesOf(deal, piece, state.turns[piece], place);
      const parts = [`${placeName(deal, place)}: ${holds}`, ...(isGiven(state, piece) ? ["pinned"] : []), ...notes(place)];
      buttons[place].ariaLabel = parts.join("; ");
    });
  }

  /** A picture turns by the shorter way, so that the last turn goes on round and not back. It is true if it turns. */
  function turnTo(piece, angle) {
    const before = angles[piece] ?? angle;
    angles[piece] = before + ((((angle - before) % 360) + 540) % 360) - 180;
    for (const shown of piece === lifted ? [pictures[piece], hand.firstChild] : [pictures[piece]]) shown.style.rotate = `${angles[piece]}deg`;
    return angles[piece] !== before;
  }

  function show(next) {
    state = next;
    const travelling = [];
    state.places.forEach((piece, place) => {
      if (piece === null) return;
      const [picture, turns] = [pictures[piece], turnTo(piece, angleOf(deal, state.turns[piece], place))];
      if (picture.parentNode !== buttons[place]) travelling.push([picture, place, (piece === lifted ? hand : picture).getBoundingClientRect()]);
      else if (turns && !still.matches) picture.animate({ zIndex: [1, 1], scale: [1, 0.82, 1] }, GLIDE);
    });
    for (const [picture, place] of travelling) buttons[place].lastChild.before(picture);
    for (const [picture, , from] of travelling) glide(picture, from);
    label();
  }

  function mark(review) {
    faults.replaceChildren(...faultMarks(review));
    label((place) => [
      ...review.sides.filter(({ cell }) => cell === place).map(({ name }) => `${name} edge does not match`),
      ...(review.breaks.some(({ cell }) => cell === place) ? ["breaks the line"] : []),
    ]);
  }

  /** Gives one place, or none, this class. */
  const single = (name, place) => buttons.forEach((button, n) => button.classList.toggle(name, n === place));

  /** Shows this piece in the hand, or with null empties the hand. */
  function lift(piece) {
    lifted = piece;
    single("lifted", piece === null ? null : state.places.indexOf(piece));
    single("target", null);
    hand.hidden = piece === null;
    hand.replaceChildren(...(piece === null ? [] : [pictures[piece].cloneNode()]));
  }

  /** The piece in the hand lies as it would in the place that it is `over`. */
  function carry(x, y, over, size = buttons[0].offsetWidth) {
    Object.assign(hand.style, { left: `${x - size / 2}px`, top: `${y - size / 2}px`, width: `${size}px`, height: `${size}px` });
    const shift = angleOf(deal, 0, over) - angleOf(deal, 0, state.places.indexOf(lifted));
    hand.style.rotate = `${shift}deg`;
  }

  function placeOf(element) {
    const place = buttons.indexOf(element?.closest?.(".place"));
    return place < 0 ? null : place;
  }

  return { board, tray, hand, buttons, show, mark, single, lift, carry, placeOf, state: () => state };
}
