// The board and the tray: a button for each place, and an image for each piece that glides and turns between them.
// The hand is a copy of the piece that the player is carrying.
import { h, svg, svgAddress } from "../../lib/dom.js";
import { drawFaults, drawLine, drawPin } from "./marks.js";
import { isGiven, placeOfPiece } from "./state.js";
import { describeEdges, placeName } from "./words.js";

const GLIDE = { duration: 190, easing: "cubic-bezier(.3, .7, .3, 1)" };
/** A turning piece shrinks for a moment, to clear its neighbours. */
const TURN_KEYFRAMES = { zIndex: [1, 1], scale: [1, 0.82, 1] };
/** A gliding piece passes over the marks and rings. */
const GLIDE_Z_INDEX = 4;
/** The dot in an empty cell, in tiles. */
const DOT_RADIUS = 0.028;
/** How much larger a hint's ring is than one that passes midway between a tile's corners and its sides. */
const RING_ENLARGEMENT = 1.12;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Gives a piece's angle in degrees. Its cell has an angle too, its attitude: a triangle may point down. */
export function angleOnScreen(deal, turns, place) {
  const attitude = deal.cells[place]?.attitude ?? 0;
  return (turns * 360) / deal.shape.corners.length + deal.attitudes[attitude];
}

/** Gives the turn from one angle to another that looks like it, from -180 up to 180 degrees. */
function shortestTurn(fromAngle, toAngle) {
  const clockwise = (((toAngle - fromAngle) % 360) + 360) % 360;
  return clockwise < 180 ? clockwise : clockwise - 360;
}

/** Gives the radius of the ring that a hint puts round a tile with these corners. */
function ringRadius(corners) {
  const circumradius = Math.hypot(...corners[0]);
  const inradius = circumradius * Math.cos(Math.PI / corners.length);
  return (RING_ENLARGEMENT * (circumradius + inradius)) / 2;
}

/** Sets the CSS variables that put a cell's button in its place on the board. */
function positionOnBoard(button, cell, { board, shape }) {
  const x = cell.at[0] - shape.span / 2 - board.left;
  const y = cell.at[1] - shape.span / 2 - board.top;
  button.style.setProperty("--x", x);
  button.style.setProperty("--y", y);
  button.style.setProperty("--span", shape.span);
  // A wave crosses a solved board from its top left. This is how far through it the cell's turn comes.
  button.style.setProperty("--wave", (x + y) / (board.width + board.height));
}

/** Makes a place's button. It is a square, and may overlap its neighbours', so only its `pad` takes the pointer. */
function makePlaceButton(deal, place, holdsGivenPiece) {
  const { span, corners } = deal.shape;
  const cell = deal.cells[place];
  const viewBox = `${-span / 2} ${-span / 2} ${span} ${span}`;
  const transform = `rotate(${angleOnScreen(deal, 0, place)})`;
  const outline = (className) => svg("polygon", { class: className, points: corners.join(" "), transform });
  const layer = (className, ...parts) => svg("svg", { class: className, viewBox, "aria-hidden": "true" }, parts);
  const isFirstOfGroup = place === 0 || place === deal.cells.length;
  // A piece's image goes between the two layers.
  const button = h(
    "button",
    { class: holdsGivenPiece ? "place given" : "place", "data-place": place, tabindex: isFirstOfGroup ? 0 : -1 },
    layer("under", outline("pad"), cell && svg("circle", { r: DOT_RADIUS })),
    layer("over", outline("ruling"), outline("glow"), outline("ring")),
  );
  if (cell) positionOnBoard(button, cell, deal);
  return button;
}

function makeGroup(className, label, ...parts) {
  return h("div", { class: className, role: "group", "aria-label": label, "aria-describedby": "play-keys" }, parts);
}

function makeBoardGroup(deal, cellButtons, marks) {
  const { picture, left, top, width, height } = deal.board;
  const ground = h("img", { class: "ground", src: svgAddress(picture), alt: "", draggable: "false" });
  const viewBox = `${left} ${top} ${width} ${height}`;
  const marksLayer = svg("svg", { class: "marks", viewBox, "aria-hidden": "true" }, marks);
  const board = makeGroup("board", "Board", ground, cellButtons, marksLayer);
  board.style.setProperty("--reach", ringRadius(deal.shape.corners));
  return board;
}

/** Animates an image that has just been moved, as if it came from the box where it was. */
function glide(image, from) {
  const to = image.getBoundingClientRect();
  if (reducedMotion.matches || !from.width || !to.width) return;
  const x = from.x - to.x + (from.width - to.width) / 2;
  const y = from.y - to.y + (from.height - to.height) / 2;
  const keyframes = {
    translate: [`${x}px ${y}px`, "0 0"],
    scale: [from.width / to.width, 1],
    zIndex: [GLIDE_Z_INDEX, GLIDE_Z_INDEX],
  };
  image.animate(keyframes, GLIDE);
}

/** Words the faults that a review finds in a place. */
function faultsAt(place, { sides, breaks }) {
  const faults = sides.filter(({ cell }) => cell === place).map(({ name }) => `${name} edge does not match`);
  if (breaks.some(({ cell }) => cell === place)) faults.push("breaks the line");
  return faults;
}

/** Makes the board, the tray and the hand. The pieces appear with the first `show`. */
export function makeTable(deal, initialState) {
  const buttons = initialState.places.map((piece, place) => makePlaceButton(deal, place, isGiven(initialState, piece)));
  const tileAddresses = deal.tiles.map(({ picture }) => svgAddress(picture));
  const images = deal.faces.map((face, piece) =>
    h("img", { src: tileAddresses[face], alt: "", draggable: "false", "data-tile": piece }),
  );
  const pinnedCells = deal.cells.filter((cell, place) => isGiven(initialState, initialState.places[place]));
  const faultMarks = svg("g");
  const marks = [drawLine(deal.line), pinnedCells.map(drawPin), faultMarks];
  const board = makeBoardGroup(deal, buttons.slice(0, deal.cells.length), marks);
  const tray = makeGroup("tray", "Tray", buttons.slice(deal.cells.length));
  const hand = h("div", { class: "hand", hidden: true });
  /** Each image's angle. It counts on past 360, so that a piece's last turn goes on round and not back. */
  const angles = [];
  let state = initialState;
  let liftedPiece = null;

  /** Tells a screen reader what lies in each place, and any faults that a review finds there. */
  function labelPlaces(review = null) {
    for (const [place, piece] of state.places.entries()) {
      const content = piece === null ? "empty" : describeEdges(deal, piece, state.turns[piece], place);
      const parts = [`${placeName(deal, place)}: ${content}`];
      if (isGiven(state, piece)) parts.push("pinned");
      if (review) parts.push(...faultsAt(place, review));
      buttons[place].ariaLabel = parts.join("; ");
    }
  }

  /** Turns a piece's image to an angle by the shorter way, and tells whether that changed it. */
  function rotateImage(piece, angle) {
    const oldAngle = angles[piece] ?? angle;
    angles[piece] = oldAngle + shortestTurn(oldAngle, angle);
    const rotation = `${angles[piece]}deg`;
    images[piece].style.rotate = rotation;
    if (piece === liftedPiece) hand.firstChild.style.rotate = rotation;
    return angles[piece] !== oldAngle;
  }

  function show(newState) {
    state = newState;
    const journeys = [];
    for (const [place, piece] of state.places.entries()) {
      if (piece === null) continue;
      const image = images[piece];
      const hasTurned = rotateImage(piece, angleOnScreen(deal, state.turns[piece], place));
      if (image.parentNode !== buttons[place]) {
        const seenAs = piece === liftedPiece ? hand : image;
        journeys.push({ image, place, from: seenAs.getBoundingClientRect() });
      } else if (hasTurned && !reducedMotion.matches) {
        image.animate(TURN_KEYFRAMES, GLIDE);
      }
    }
    // All are moved before any is measured again, so that the browser lays the page out only once.
    for (const { image, place } of journeys) buttons[place].lastChild.before(image);
    for (const { image, from } of journeys) glide(image, from);
    labelPlaces();
  }

  function showFaults(review) {
    faultMarks.replaceChildren(...drawFaults(review));
    labelPlaces(review);
  }

  /** Gives this class to one place alone, or with null to none. */
  function highlight(className, place) {
    for (const [index, button] of buttons.entries()) button.classList.toggle(className, index === place);
  }

  /** Shows this piece in the hand. */
  function lift(piece) {
    liftedPiece = piece;
    highlight("lifted", placeOfPiece(state, piece));
    highlight("target", null);
    hand.hidden = false;
    hand.replaceChildren(images[piece].cloneNode());
  }

  function emptyHand() {
    liftedPiece = null;
    highlight("lifted", null);
    highlight("target", null);
    hand.hidden = true;
    hand.replaceChildren();
  }

  /** Centres the hand on a point of the window. Its piece lies as it would in the place below, if there is one. */
  function moveHand([x, y], placeBelow, size = buttons[0].offsetWidth) {
    hand.style.left = `${x - size / 2}px`;
    hand.style.top = `${y - size / 2}px`;
    hand.style.width = `${size}px`;
    hand.style.height = `${size}px`;
    const homeAngle = angleOnScreen(deal, 0, placeOfPiece(state, liftedPiece));
    hand.style.rotate = `${angleOnScreen(deal, 0, placeBelow) - homeAngle}deg`;
  }

  /** Finds the place that an element is part of, or null. */
  function placeOfElement(element) {
    const place = buttons.indexOf(element?.closest?.(".place"));
    return place < 0 ? null : place;
  }

  /** Gives the focus to the board's or the tray's tab stop. */
  function focusGroup(group) {
    group.querySelector('[tabindex="0"]').focus();
  }

  return {
    board,
    tray,
    hand,
    buttons,
    show,
    showFaults,
    highlight,
    lift,
    emptyHand,
    moveHand,
    placeOfElement,
    focusGroup,
    state: () => state,
  };
}
