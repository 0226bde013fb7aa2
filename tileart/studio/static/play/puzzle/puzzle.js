// An edge puzzle: what the pointer and the keys do to the pieces, and what the server says of the result.
import { newestOnly } from "../../lib/api.js";
import { makeFrame } from "../frame.js";
import { bitmap, makeCamera } from "../snapshot.js";
import { complaint } from "../words.js";
import { after, couldFollow, dealt, isGiven, isOnBoard, laidIn, looseIn } from "./game.js";
import { makeHints } from "./hints.js";
import { useKeyboard } from "./keyboard.js";
import { usePointer } from "./pointer.js";
import { angleOf, makeTable } from "./table.js";
import { fittedTray } from "./tray.js";
import * as words from "./words.js";

const waysOf = (deal, piece) => (deal.tiles[deal.faces[piece]].turns ? deal.shape.corners.length : 1);

export const firstState = (game, deal) => dealt(game.given, deal);
export const moveTo = (state) => ["set", state];

export function rulesFor(game, deal) {
  const first = firstState(game, deal);
  return { after, allows: (state) => couldFollow(state, first, (piece) => waysOf(deal, piece)) };
}

/** Gives a function from a state to its picture for the shelf. */
async function photographer(deal) {
  const [camera, { span }] = [await makeCamera(deal.board), deal.shape];
  const faces = await Promise.all(deal.tiles.map(({ picture }) => bitmap(picture, span * camera.scale, span * camera.scale)));
  return (state) => camera.take((context) => deal.cells.forEach(({ at: [x, y] }, place) => {
    const piece = state.places[place];
    if (piece === null) return;
    context.save();
    context.translate(x - deal.board.left, y - deal.board.top);
    context.rotate((angleOf(deal, state.turns[piece], place) * Math.PI) / 180);
    context.drawImage(faces[deal.faces[piece]], -span / 2, -span / 2, span, span);
    context.restore();
  }));
}

export async function makeBoard(deal, session) {
  const { area, panel, now } = session;
  const [table, reviewing, pictureOf] = [makeTable(deal, now()), newestOnly(), await photographer(deal)];
  let chosen = null;

  function position() {
    const { choice, stamp, pieces, given } = session.game();
    return { ...choice, stamp, pieces, given, laid: laidIn(now()) };
  }

  function complain(error) {
    if (error.status === "offline") panel.tell("You can go on. Marks and hints will return with the studio.", "warning");
    else panel.tell(complaint(error), "error");
  }

  async function show() {
    const state = now();
    hints.stop();
    table.show(state);
    choose(null);
    for (const name of ["shown", "blamed"]) table.single(name, null);
    Object.assign(panel.meter, { hidden: false, max: looseIn(state), value: state.order.length });
    session.finish(null);
    let found = { mismatches: [], sides: [], breaks: [] };
    try {
      found = await reviewing.run("play/review", position());
    } catch (error) {
      complain(error);
    }
    if (!found) return;
    table.mark(found);
    panel.count.textContent = words.progress(state, found);
    if (found.solved) session.finish(words.praise(deal, session.game().hints));
  }

  /** The piece last tapped in the tray goes to the next empty cell that is tapped, for those who cannot drag. */
  function choose(piece) {
    chosen = piece === null || isOnBoard(now(), piece) ? null : piece;
    table.single("chosen", chosen === null ? null : now().places.indexOf(chosen));
  }

  /** It is true, and says why, for a piece that may not be moved. */
  function refuses(piece) {
    if (isGiven(now(), piece)) panel.tell("That tile is pinned, so it stays as it is.");
    return isGiven(now(), piece);
  }

  function move(piece, to) {
    if (now().places[to] === piece || refuses(now().places[to])) return;
    const place = after(now(), ["move", piece, to]).places.indexOf(piece);
    session.play(["move", piece, to], `Moved to ${words.placeName(deal, place)}.`);
  }

  function turn(piece, by) {
    const ways = waysOf(deal, piece);
    const turns = (now().turns[piece] + by + ways) % ways;
    if (ways > 1) session.play(["turn", piece, turns], `Turned: ${words.edgesOf(deal, piece, turns, now().places.indexOf(piece))}.`);
    else panel.tell(isOnBoard(now(), piece) ? "That tile does not turn." : "That tile does not turn. Choose an empty cell for it.");
    choose(piece);
  }

  function letGo() {
    pointer.release();
    keyboard.release();
  }

  function key(event) {
    if (event.key !== "Escape") return keyboard.key(event);
    if (keyboard.isHolding()) panel.announce("The tile stays where it was.");
    letGo();
    hints.cancel();
    return false;
  }

  const actions = {
    move, turn, refuses, letGo, position, complain,
    fill: (to) => chosen !== null && move(chosen, to),
    pickedUp: (place) => panel.announce(`Picked up the tile at ${words.placeName(deal, place)}. Move with the arrows or Tab, and drop it with Enter.`),
  };
  const [pointer, keyboard] = [usePointer(area, table, actions), useKeyboard(area, table, actions)];
  const hints = makeHints(deal, session, table, actions);
  panel.box.append(table.tray);
  panel.help.append(...words.help(deal));
  panel.element.append(table.hand);
  const [frame, fitTray] = [makeFrame(table.board, { ...deal.board, cell: 1 }), fittedTray(table.tray, panel.box)];

  return {
    rules: words.rules(deal, now()),
    frame, show, key, letGo,
    fit: () => (frame.fit(), fitTray()),
    hint: hints.ask,
    focus: () => table.board.querySelector('[tabindex="0"]').focus(),
    summary: () => ({ progress: words.laidOf(now()), picture: pictureOf(now()) }),
    end: () => (hints.stop(), reviewing.cancel()),
  };
}
