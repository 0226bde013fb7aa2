// An edge puzzle: what the pointer and the keys do to the pieces, and what the server says of the result.
// state.js explains pieces, places and moves. session.js lists what a kind of game must supply.
//
// The page does not know which edges match. After each move it sends the position to the server, whose review lists
// the faults and says whether the puzzle is solved.
import { newestOnly } from "../../lib/api.js";
import { radians } from "../../lib/maths.js";
import { makeFrame } from "../frame.js";
import { makeCamera, rasterise } from "../snapshot.js";
import { describeError } from "../words.js";
import { makeHints } from "./hints.js";
import { useKeyboard } from "./keyboard.js";
import { usePointer } from "./pointer.js";
import {
  applyMove,
  isGiven,
  isOnBoard,
  isReachable,
  laidPieces,
  looseCount,
  makeFirstState,
  placeOfPiece,
} from "./state.js";
import { angleOnScreen, makeTable } from "./table.js";
import { keepTrayFitted } from "./tray.js";
import * as words from "./words.js";

const EMPTY_REVIEW = { mismatches: [], sides: [], breaks: [] };

/** Counts the ways in which a piece may lie in one place. */
function orientationCount(deal, piece) {
  const tile = deal.tiles[deal.faces[piece]];
  return tile.turns ? deal.shape.corners.length : 1;
}

/** Gives a puzzle's rules, for its history. */
export function rulesFor(game, deal) {
  const firstState = makeFirstState(game.given, deal);
  const isLegal = (state) => isReachable(state, firstState, (piece) => orientationCount(deal, piece));
  return { firstState, applyMove, isLegal, restartMove: ["set", firstState] };
}

/** Makes the function that gives a state's snapshot, for the shelf. */
async function makeSnapshotTaker(deal) {
  const camera = await makeCamera(deal.board);
  const { span } = deal.shape;
  const spanPixels = span * camera.scale;
  const tileImages = await Promise.all(deal.tiles.map(({ picture }) => rasterise(picture, spanPixels, spanPixels)));

  function drawPieces(context, state) {
    for (const [place, cell] of deal.cells.entries()) {
      const piece = state.places[place];
      if (piece === null) continue;
      const [x, y] = cell.at;
      context.save();
      context.translate(x - deal.board.left, y - deal.board.top);
      context.rotate(radians(angleOnScreen(deal, state.turns[piece], place)));
      context.drawImage(tileImages[deal.faces[piece]], -span / 2, -span / 2, span, span);
      context.restore();
    }
  }

  return (state) => camera.takeSnapshot((context) => drawPieces(context, state));
}

/** Makes a puzzle's board, and puts its tray in the panel. */
export async function makeBoard(deal, session) {
  const { panel, state: currentState } = session;
  const table = makeTable(deal, currentState());
  const reviewRequests = newestOnly();
  const takeSnapshot = await makeSnapshotTaker(deal);
  /** The piece last tapped in the tray. It goes to the next empty cell that is tapped, for those who cannot drag. */
  let chosenPiece = null;

  /** Gives the game as it stands, in the form that the server reads. */
  function position() {
    const { choice, stamp, pieces, given } = session.game();
    return { ...choice, stamp, pieces, given, laid: laidPieces(currentState()) };
  }

  function showError(error) {
    if (error.status === "offline")
      panel.showNote("You can go on. Marks and hints will return with the studio.", "warning");
    else panel.showNote(describeError(error), "error");
  }

  /** Asks the server for the position's faults. Gives null if a later move has cancelled the request. */
  async function fetchReview() {
    try {
      return await reviewRequests.run("play/review", position());
    } catch (error) {
      showError(error);
      return EMPTY_REVIEW;
    }
  }

  async function show() {
    const state = currentState();
    hints.stop();
    table.show(state);
    choose(null);
    table.highlight("shown", null);
    table.highlight("blamed", null);
    panel.progressBar.hidden = false;
    panel.progressBar.max = looseCount(state);
    panel.progressBar.value = state.order.length;
    session.showSolved(null);

    const review = await fetchReview();
    if (!review) return;
    table.showFaults(review);
    panel.progressText.textContent = words.describeProgress(state, review);
    if (review.solved) session.showSolved(words.praise(deal, session.game().hints));
  }

  /** Makes a piece the chosen one if it is in the tray. Otherwise none is chosen. */
  function choose(piece) {
    const isInTray = piece !== null && !isOnBoard(currentState(), piece);
    chosenPiece = isInTray ? piece : null;
    table.highlight("chosen", isInTray ? placeOfPiece(currentState(), piece) : null);
  }

  function moveChosenTo(place) {
    if (chosenPiece !== null) move(chosenPiece, place);
  }

  /** Tells whether a piece is pinned, and if so tells the player too. */
  function refuseIfGiven(piece) {
    const isRefused = isGiven(currentState(), piece);
    if (isRefused) panel.showNote("That tile is pinned, so it stays as it is.");
    return isRefused;
  }

  function move(piece, place) {
    const occupant = currentState().places[place];
    if (occupant === piece || refuseIfGiven(occupant)) return;
    const newMove = ["move", piece, place];
    // A piece that is put back may land in another slot than the one asked for.
    const landingPlace = placeOfPiece(applyMove(currentState(), newMove), piece);
    session.play(newMove, `Moved to ${words.placeName(deal, landingPlace)}.`);
  }

  /** Turns a piece by one side, clockwise (1) or back (-1). */
  function turn(piece, direction) {
    const state = currentState();
    const orientations = orientationCount(deal, piece);
    if (orientations > 1) {
      const turns = (state.turns[piece] + direction + orientations) % orientations;
      const edges = words.describeEdges(deal, piece, turns, placeOfPiece(state, piece));
      session.play(["turn", piece, turns], `Turned: ${edges}.`);
    } else if (isOnBoard(state, piece)) {
      panel.showNote("That tile does not turn.");
    } else {
      panel.showNote("That tile does not turn. Choose an empty cell for it.");
    }
    choose(piece);
  }

  function announcePickUp(place) {
    const name = words.placeName(deal, place);
    panel.announce(`Picked up the tile at ${name}. Move with the arrows or Tab, and drop it with Enter.`);
  }

  function letGo() {
    pointer.release();
    keyboard.release();
  }

  function handleKey(event) {
    if (event.key !== "Escape") return keyboard.handleKey(event);
    if (keyboard.isHolding()) panel.announce("The tile stays where it was.");
    letGo();
    hints.cancel();
    // Escape is left to the browser too, which may have something of its own to close.
    return false;
  }

  function fit() {
    frame.fit();
    fitTray();
  }

  function focus() {
    table.focusGroup(table.board);
  }

  function summary() {
    return { progress: words.describeLaid(currentState()), picture: takeSnapshot(currentState()) };
  }

  function end() {
    hints.stop();
    reviewRequests.cancel();
  }

  const pointer = usePointer(session.element, table, { move, turn, refuseIfGiven, moveChosenTo, letGo });
  const keyboard = useKeyboard(session.element, table, { move, turn, refuseIfGiven, announcePickUp });
  const hints = makeHints(deal, session, table, { move, letGo, position, showError });
  panel.trayBox.append(table.tray);
  panel.showHelp(words.pointerHelp(deal), words.keyHelp(deal));
  panel.element.append(table.hand);
  const frame = makeFrame(table.board, { ...deal.board, cell: 1 });
  const fitTray = keepTrayFitted(table.tray, panel.trayBox);
  const rules = words.describeRules(deal, currentState());
  return { frame, rules, show, fit, focus, hint: hints.ask, handleKey, letGo, end, summary };
}
