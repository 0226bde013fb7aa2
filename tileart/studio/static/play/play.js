// The Play view: the controls round the table, and what each of them does to the game.
import { call, newestOnly } from "../lib/api.js";
import { h, sentence } from "../lib/dom.js";
import { handTo } from "../lib/handover.js";
import { remembered } from "../lib/store.js";
import { cellsIn, choiceOf, dealt, hinted, isPlan, keptHistory, moved, positionOf, turned } from "./game.js";
import { useKeyboard } from "./keyboard.js";
import { usePointer } from "./pointer.js";
import { makeTable, placeName } from "./table.js";
import * as words from "./words.js";

const keyOf = (choice) => JSON.stringify(choiceOf(choice));

export async function mount(element) {
  const { boards } = await call("play/menu");
  const [history, plan, table] = [keptHistory(boards), remembered("play.plan", []), makeTable()];
  const [dealing, reviewing, hinting] = [newestOnly(), newestOnly(), newestOnly()];
  let [puzzle, puzzleKey, thinking, chosen, solved] = [null, null, false, null, false];

  const button = (text, onclick, more) => h("button", { onclick, ...more }, text);
  const sizes = boards.map(({ size }) => button(`${size} × ${size}`, () => size !== history.now.size && start({ size })));
  const challenge = h("select", { onchange: () => start({ challenge: challenge.value }) });
  const [undo, redo] = [button("Undo", () => step(-1)), button("Redo", () => step(1))];
  const hint = button("Hint", () => (thinking ? cancelHint() : askHint()), { class: "primary hint" });
  const [rules, praise] = [h("p", { class: "quiet rules" }), h("p")];
  const [count, meter] = [h("p", { class: "count", role: "status" }), h("progress", { "aria-label": "Tiles laid" })];
  const [note, spoken] = [h("div", { class: "note", role: "status" }), h("p", { class: "unseen", role: "status" })];
  const finish = h("div", { class: "finish", hidden: true }, h("h2", {}, "Solved"), praise,
    h("div", { class: "row" }, button("Play again", () => start(), { class: "primary" }), button("Print this puzzle", openKit)));
  const area = h("div", { class: "stage" }, table.board,
    h("div", { class: "side" },
      h("div", { class: "row moves" }, h("div", { class: "progress" }, count, meter), undo, redo, hint),
      h("div", { class: "box" }, table.tray, finish),
      h("div", { class: "foot" }, note, words.help())));
  const bar = h("div", { class: "bar-of-choices" },
    h("div", { class: "title" }, h("h2", {}, "Match the edges"), rules),
    h("div", { class: "row" },
      h("div", { class: "sizes", role: "group", "aria-label": "Board size" }, sizes),
      h("label", { class: "row" }, "Challenge", challenge),
      button("New game", () => start()), button("Restart", restart),
      button("Printable kit", openKit, { title: "Open this puzzle's kit in Design" })));

  const announce = (text) => (spoken.textContent = text);
  const tell = (text, tone = "", ...more) => note.replaceChildren(h("p", { class: `message ${tone}` }, h("span", {}, text), more));
  const complain = (error) => tell(sentence(error.cause ?? error.message), "error");
  const isShown = () => puzzleKey === keyOf(history.now);

  function letGo() {
    pointer.release();
    keyboard.release();
  }

  function showChoices(game) {
    const { challenges } = boards.find(({ size }) => size === game.size);
    sizes.forEach((each, n) => (each.ariaPressed = String(boards[n].size === game.size)));
    if (element.dataset.size !== String(game.size)) {
      challenge.replaceChildren(...challenges.map((value) => h("option", { value }, words.challengeName(value))));
    }
    [challenge.value, element.dataset.size, rules.textContent] = [game.challenge, game.size, words.rules(game)];
    element.style.setProperty("--size", game.size);
  }

  function showFinish(isSolved) {
    const focusWasInside = [hint, finish, table.tray].some((part) => part.contains(document.activeElement));
    const changed = solved !== isSolved;
    solved = isSolved;
    area.classList.toggle("solved", solved);
    [finish.hidden, hint.disabled, praise.textContent] = [!solved, solved, words.praise(history.now)];
    if (solved) {
      note.replaceChildren();
      announce(`Solved. ${praise.textContent}`);
    }
    if (changed && focusWasInside) table.board.querySelector('[tabindex="0"]').focus();
  }

  async function review(game) {
    const found = await reviewing.run("play/review", positionOf(game));
    if (!found || game !== history.now) return;
    table.mark(found);
    count.textContent = words.progress(game, found);
    showFinish(found.solved);
  }

  async function load(choice) {
    const answer = await dealing.run("play/deal", choiceOf(choice));
    if (answer) [puzzle, puzzleKey] = [answer, keyOf(choice)];
    return answer;
  }

  /** Draws at once, unless undo or redo has led to another deal, which has to be fetched first. */
  async function refresh() {
    stopThinking();
    dealing.cancel();
    note.replaceChildren();
    const focused = document.activeElement;
    [undo.disabled, redo.disabled] = [!history.can(-1), !history.can(1)];
    if (focused?.disabled) (focused === undo ? redo : undo).focus();
    try {
      if (!isShown() && !(await load(history.now))) return;
      const game = history.now;
      showChoices(game);
      table.show(game, puzzle);
      choose(null);
      for (const name of ["shown", "blamed"]) table.single(name, null);
      Object.assign(meter, { max: cellsIn(game), value: game.order.length });
      if (solved) showFinish(false);
      await review(game);
    } catch (error) {
      complain(error);
    }
  }

  function play(game, said) {
    if (!isShown() || game === history.now) return;
    history.add(game);
    announce(said);
    return refresh();
  }

  function step(by) {
    if (!history.can(by)) return;
    letGo();
    history.step(by);
    announce(by < 0 ? "Undone." : "Redone.");
    refresh();
  }

  function begin(choice, said) {
    const hadTiles = history.now?.order.length;
    letGo();
    history.add(dealt(choice, puzzle));
    announce(said);
    refresh();
    if (hadTiles) tell(`${said} Undo brings back the tiles that you had laid.`);
  }

  async function start(changes = {}) {
    const seed = crypto.getRandomValues(new Uint32Array(1))[0] % 1_000_000;
    const choice = { size: boards[0].size, challenge: "none", ...history.now, seed, ...changes };
    if (!boards.find(({ size }) => size === choice.size).challenges.includes(choice.challenge)) choice.challenge = "none";
    stopThinking();
    try {
      if (await load(choice)) begin(choice, "New game.");
    } catch (error) {
      if (history.now) showChoices(history.now);
      complain(error);
    }
  }

  function restart() {
    if (isShown()) begin(history.now, "Restarted.");
  }

  function openKit() {
    if (!puzzle) return;
    handTo("design", puzzle.kit);
  }

  function stopThinking() {
    hinting.cancel();
    [thinking, hint.textContent] = [false, "Hint"];
  }

  function cancelHint() {
    stopThinking();
    tell("Hint cancelled.");
  }

  async function askHint() {
    if (thinking || solved || !isShown()) return;
    const game = history.now;
    [thinking, hint.textContent] = [true, "Cancel"];
    tell("Looking for a solution that keeps your tiles…", "busy");
    try {
      const answer = await hinting.run("play/hint", { ...positionOf(game), plan: isPlan(plan.get(), game) ? plan.get() : [] });
      if (!answer) return;
      stopThinking();
      plan.set(answer.plan);
      if (answer.kind === "solved") return refresh();
      letGo();
      if (answer.kind === "lay") {
        play(hinted(game, answer), "");
        tell(words.advice(game, answer), "good");
      } else {
        const takeBack = () => {
          move(game.places[answer.cell], cellsIn(game));
          hint.focus();
        };
        tell(words.advice(game, answer), "warning", button("Take it back", takeBack));
      }
      table.single(answer.kind === "lay" ? "shown" : "blamed", answer.cell);
    } catch (error) {
      stopThinking();
      complain(error);
    }
  }

  /** The tile last tapped in the tray goes to the next empty cell that is tapped, for those who cannot drag. */
  function choose(tile) {
    const place = history.now.places.indexOf(tile);
    chosen = tile !== null && place >= cellsIn(history.now) ? tile : null;
    table.single("chosen", chosen === null ? null : place);
  }

  function move(tile, to) {
    const game = moved(history.now, tile, to);
    play(game, `Moved to ${placeName(game, game.places.indexOf(tile))}.`);
  }

  function turn(tile, by) {
    const game = turned(history.now, tile, by);
    play(game, `Turned: ${puzzle.tiles[tile]?.words[game.turns[tile]]}.`);
    choose(tile);
  }

  const actions = { move, turn, announce, hint: askHint, fill: (to) => chosen !== null && move(chosen, to), letGo };
  const [pointer, keyboard] = [usePointer(area, table, actions), useKeyboard(area, table, actions)];
  addEventListener("keydown", (event) => {
    if (element.hidden) return;
    const key = event.key.toLowerCase();
    if (key === "escape" && thinking) cancelHint();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    step(key === "y" || event.shiftKey ? 1 : -1);
  });

  element.append(bar, area, table.hand, spoken);
  await (history.now ? refresh() : start());
}
