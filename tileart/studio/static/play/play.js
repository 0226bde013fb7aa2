// The Play view: the library of games, or one game. It fetches each game and keeps it.
import { call, newestOnly } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { handTo, onHandover } from "../lib/handover.js";
import { tabValue } from "../lib/store.js";
import { makeBar } from "./bar.js";
import { makeLibrary } from "./library.js";
import { savedGames } from "./saved.js";
import { makeSession } from "./session.js";
import { complaint } from "./words.js";

const anySeed = () => crypto.getRandomValues(new Uint32Array(1))[0] % 1_000_000;

export async function mount(element) {
  const menu = await call("play/menu");
  const [saved, choosing, dealing] = [savedGames(), tabValue("play.choosing", false), newestOnly()];
  const notice = h("div", { class: "notice", role: "status" });
  const library = makeLibrary(menu, saved.store, { start, resume: (entry) => open(entry.value, () => saved.store.take(entry)) });
  const bar = makeBar(menu, {
    change, again, print,
    leave: () => (showLibrary(), library.toTop()),
    restart: () => session.restart(),
    focusBoard: () => session.board.frame.element.focus(),
  });
  const table = h("div", { class: "table", hidden: true }, bar.element);
  // `wanted` is the game that is being fetched, or that waits for the server to come back.
  let [session, wanted] = [null, null];

  function tell(text, tone, label, onclick) {
    notice.replaceChildren(h("p", { class: `message ${tone}` }, h("span", {}, text), h("button", { onclick }, label)));
  }

  function complain(error) {
    if (error.status !== "offline") tell(complaint(error), "error", "Close", () => notice.replaceChildren());
  }

  function stopWaiting() {
    wanted = null;
    dealing.cancel();
    notice.replaceChildren();
  }

  function showLibrary() {
    stopWaiting();
    session?.end();
    session?.element.remove();
    [session, table.hidden] = [null, true];
    saved.putAway();
    choosing.set(true);
    library.show().catch(complain);
  }

  function stayPut() {
    stopWaiting();
    session ? bar.show(session) : showLibrary();
  }

  function seat(next) {
    const hadFocus = [library.element, notice, session?.element].some((part) => part?.contains(document.activeElement));
    stopWaiting();
    session?.end();
    session?.element.remove();
    [session, table.hidden, library.element.hidden] = [next, false, true];
    choosing.set(false);
    table.append(session.element);
    bar.show(session);
    session.board.fit();
    session.show();
    if (hadFocus) session.board.frame.element.focus();
  }

  /** Fetches a game and shows it. `hold` makes it this tab's game, and is called only once it is sure to be shown. */
  async function open(game, hold) {
    const own = (wanted = { game, hold });
    library.rest();
    tell("Setting out the game…", "busy", "Cancel", stayPut);
    try {
      const deal = await dealing.run("play/deal", { ...game.choice, pieces: game.pieces, stamp: game.stamp });
      if (!deal) return;
      const { title, stamp, pieces, given, plan } = deal;
      const whole = { stamp, pieces, given, plan, ...game, title, hints: Number.isInteger(game.hints) ? game.hints : 0 };
      const next = await makeSession(whole, deal, { save: saved.store.set, again, print });
      if (own !== wanted) return next.end();
      hold();
      if (!game.picture) next.save();
      seat(next);
    } catch (error) {
      if (own !== wanted || error.status === "offline") return;
      stayPut();
      complain(error);
    }
  }

  function start(choice) {
    return open({ choice: { seed: anySeed(), ...choice } }, saved.putAway);
  }

  /** The next of a config's games, or else the same kind of game from another seed. */
  function again() {
    const { choice } = session.game();
    const number = (choice.number ?? 0) + 1;
    if (number < session.deal.games && session.game().finished) start({ ...choice, number });
    else start({ ...choice, seed: anySeed(), own_seed: false });
  }

  function change(key, value) {
    const choice = { ...session.game().choice, [key]: value };
    if (key === "size" && !menu.boards.find(({ size }) => size === value).challenges.includes(choice.challenge)) choice.challenge = "none";
    start(key === "number" ? choice : { ...choice, seed: anySeed() });
  }

  function print() {
    handTo("design", session.deal.kit);
  }

  addEventListener("keydown", (event) => {
    const isTyping = event.target.matches?.("select, input, textarea") && !(event.ctrlKey || event.metaKey);
    if (session && !element.hidden && !isTyping && session.key(event)) event.preventDefault();
  });
  addEventListener("server-back", () => (wanted ? open(wanted.game, wanted.hold) : session?.show()));
  onHandover("play", element, ({ text, path }) => start({ config: { text, path }, own_seed: true }));
  element.addEventListener("shown", () => session || wanted || library.show().catch(complain));

  element.append(library.element, table, notice);
  if (saved.current() && !choosing.get()) open(saved.current(), () => {});
  else saved.store.release();
}
