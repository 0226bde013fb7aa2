// The Play view, which shows either the library of games or one game.
//
// Three things describe a game, each made from the one before:
//   choice    What the player asked for: a config, a ready-made maze or puzzle, or a board's size, with a seed.
//   deal      What the server makes of a choice: the pictures, and the pieces or the passages.
//   session   A deal on the screen, with the moves made so far (session.js).
// The browser keeps the choice and the moves as a `game` (saved.js), and asks for the deal again to resume it.
import { call, newestOnly } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { ignoreStrayClicks } from "../lib/double-click.js";
import { handTo, onHandover } from "../lib/handover.js";
import { holdsCommand } from "../lib/input.js";
import { tabValue } from "../lib/store.js";
import { makeBar } from "./bar.js";
import { makeLibrary } from "./library.js";
import { openSavedGames } from "./saved.js";
import { makeSession } from "./session.js";
import { describeError } from "./words.js";

const SEED_LIMIT = 1_000_000;

function randomSeed() {
  const [number] = crypto.getRandomValues(new Uint32Array(1));
  return number % SEED_LIMIT;
}

/** Gives a game with all that is kept of it. A new game takes its pieces from the deal, and a resumed one has them. */
function completeGame(game, { title, stamp, pieces, given, plan }) {
  const hints = Number.isInteger(game.hints) ? game.hints : 0;
  return { stamp, pieces, given, plan, ...game, title, hints };
}

/** Builds the view in its element, and resumes this tab's game if it has one. */
export async function mount(element) {
  const menu = await call("play/menu");
  const saved = openSavedGames();
  /** Whether this tab shows the library, so that a reload does too. */
  const isChoosing = tabValue("play.choosing", false);
  const dealRequests = newestOnly();
  const notice = h("div", { class: "notice", role: "status" });
  const library = makeLibrary(menu, saved.store, { start, resume });
  const bar = makeBar(menu, {
    leave,
    changeChoice,
    playAgain,
    restart: () => session.restart(),
    openInDesign,
    focusBoard,
  });
  const gameArea = h("div", { class: "table", hidden: true }, bar.element);
  let session = null;
  /** The arguments of `openGame` while its deal is being fetched, or waits for the server to come back. */
  let pending = null;

  function showNotice(text, tone, buttonLabel, onclick) {
    const button = h("button", { onclick }, buttonLabel);
    notice.replaceChildren(h("p", { class: `message ${tone}` }, h("span", {}, text), button));
  }

  function clearNotice() {
    notice.replaceChildren();
  }

  /** Shows an error, unless it is that the server has gone, which the page's banner says. */
  function showError(error) {
    if (error.status !== "offline") showNotice(describeError(error), "error", "Close", clearNotice);
  }

  function stopWaiting() {
    pending = null;
    dealRequests.cancel();
    clearNotice();
  }

  function endSession() {
    session?.end();
    session?.element.remove();
    session = null;
  }

  function focusBoard() {
    session.board.frame.element.focus();
  }

  function showLibrary() {
    stopWaiting();
    endSession();
    gameArea.hidden = true;
    saved.putAway();
    isChoosing.set(true);
    library.show().catch(showError);
  }

  function leave() {
    showLibrary();
    library.scrollToTop();
  }

  /** Gives up the game that is being fetched, and goes back to what was shown before. */
  function cancelOpening() {
    stopWaiting();
    if (session) bar.show(session);
    else showLibrary();
  }

  function showSession(newSession) {
    const partsThatGo = [library.element, notice, session?.element];
    const losesFocus = partsThatGo.some((part) => part?.contains(document.activeElement));
    stopWaiting();
    endSession();
    session = newSession;
    gameArea.hidden = false;
    library.element.hidden = true;
    isChoosing.set(false);
    gameArea.append(session.element);
    bar.show(session);
    session.board.fit();
    session.show();
    if (losesFocus) focusBoard();
  }

  /** Fetches a game's deal and shows it. `claim` makes it this tab's game, once it is sure to be shown. */
  async function openGame(game, claim) {
    const attempt = { game, claim };
    pending = attempt;
    library.stopFetching();
    showNotice("Setting out the game…", "busy", "Cancel", cancelOpening);
    try {
      const deal = await dealRequests.run("play/deal", { ...game.choice, pieces: game.pieces, stamp: game.stamp });
      if (!deal) return;
      const actions = { save: saved.store.set, playAgain, openInDesign };
      const newSession = await makeSession(completeGame(game, deal), deal, actions);
      if (attempt !== pending) {
        newSession.end();
        return;
      }
      claim();
      const isUnsaved = !game.picture;
      if (isUnsaved) newSession.save();
      showSession(newSession);
    } catch (error) {
      if (attempt !== pending || error.status === "offline") return;
      cancelOpening();
      showError(error);
    }
  }

  /** Begins a new game, from a random seed unless the choice has one. */
  function start(choice) {
    openGame({ choice: { seed: randomSeed(), ...choice } }, saved.putAway);
  }

  /** Takes up an unfinished game from the shelf. */
  function resume(entry) {
    openGame(entry.value, () => saved.store.take(entry));
  }

  /** Starts the next of a config's games, or else the same kind of game from another seed. */
  function playAgain() {
    const { choice, finished } = session.game();
    const nextNumber = (choice.number ?? 0) + 1;
    if (finished && nextNumber < session.deal.games) start({ ...choice, number: nextNumber });
    else start({ ...choice, seed: randomSeed(), own_seed: false });
  }

  /** Starts a game whose choice differs from this one's in one key. */
  function changeChoice(key, value) {
    const choice = { ...session.game().choice, [key]: value };
    if (key === "size") {
      const { challenges } = menu.boards.find(({ size }) => size === value);
      if (!challenges.includes(choice.challenge)) choice.challenge = "none";
    }
    // A config's numbered games all come from one seed.
    if (key !== "number") choice.seed = randomSeed();
    start(choice);
  }

  function openInDesign() {
    handTo("design", session.deal.kit);
  }

  addEventListener("keydown", (event) => {
    const isTyping = event.target.matches?.("select, input, textarea") && !holdsCommand(event);
    if (!session || element.hidden || isTyping) return;
    const isHandled = session.handleKey(event);
    if (isHandled) event.preventDefault();
  });
  addEventListener("server-back", () => {
    if (pending) openGame(pending.game, pending.claim);
    else session?.show();
  });
  onHandover("play", element, ({ text, path }) => start({ config: { text, path }, own_seed: true }));
  element.addEventListener("shown", () => {
    if (!session && !pending) library.show().catch(showError);
  });

  element.append(library.element, gameArea, notice);
  ignoreStrayClicks(element);
  // The current game is this tab's already, so there is nothing to claim.
  if (saved.current() && !isChoosing.get()) openGame(saved.current(), () => {});
  else saved.store.release();
}
