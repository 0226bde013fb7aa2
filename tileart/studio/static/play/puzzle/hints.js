// Asking the server for a hint, which may take a search, and showing its answer.
import { newestOnly } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { cellsIn, isPlan } from "./game.js";
import { advice } from "./words.js";

export function makeHints(deal, session, table, actions) {
  const [{ panel }, asking] = [session, newestOnly()];
  let thinking = false;

  function stop() {
    asking.cancel();
    [thinking, panel.hint.textContent] = [false, "Hint"];
  }

  function cancel() {
    if (!thinking) return;
    stop();
    panel.tell("Hint cancelled.");
  }

  function show(answer) {
    actions.letGo();
    session.countHint({ plan: answer.plan });
    if (answer.kind === "lay") {
      session.play(["lay", answer.tile, answer.cell, answer.turns], "");
      panel.tell(advice(deal, answer), "good");
    } else {
      const takeBack = () => {
        actions.move(session.now().places[answer.cell], cellsIn(session.now()));
        panel.hint.focus();
      };
      panel.tell(advice(deal, answer), "warning", h("button", { onclick: takeBack }, "Take it back"));
    }
    table.single(answer.kind === "lay" ? "shown" : "blamed", answer.cell);
    table.buttons[answer.cell].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  async function ask() {
    if (thinking) return cancel();
    const { plan } = session.game();
    [thinking, panel.hint.textContent] = [true, "Cancel"];
    panel.tell("Looking for a solution that keeps your tiles…", "busy");
    try {
      const answer = await asking.run("play/hint", { ...actions.position(), plan: isPlan(plan, session.now()) ? plan : [] });
      if (!answer) return;
      stop();
      if (answer.kind !== "solved") show(answer);
    } catch (error) {
      stop();
      actions.complain(error);
    }
  }

  return { ask, stop, cancel };
}
