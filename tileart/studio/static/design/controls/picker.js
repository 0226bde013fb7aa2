// Choosing by picture. Each choice is tried on the design first, and is offered only if it works.
import { h } from "../../lib/dom.js";
import { asText, squash, titled } from "../values.js";

const MOST_AT_ONCE = 2;

const reason = (name, cause) => `${(cause.startsWith(`${name} `) ? cause.slice(name.length + 1) : cause).replaceAll("`", "")}.`;

/** `choices` are `{name, about, badge()}`. `attempt(name, signal)` gives a picture's address or null, or fails. */
function open(title, choices, present, attempt, choose) {
  const [cards, unsuited] = [h("div", { class: "choices" }), h("ul")];
  const others = h("details", { hidden: true }, h("summary", {}, "Those that do not suit this design"), unsuited);
  const status = h("p", { class: "quiet", role: "status" }, "Trying each on your design…");
  const visit = new AbortController();
  const dialog = h("dialog", { class: "picker", "aria-label": title, "aria-busy": "true" },
    h("div", { class: "row" }, h("h2", {}, title), h("button", { onclick: () => dialog.close() }, "Close")),
    h("div", { class: "scrolled" }, cards, status, others));
  dialog.addEventListener("close", () => (visit.abort(), dialog.remove()));
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());

  function card({ name, about, badge }, picture) {
    const isPresent = squash(name) === squash(present);
    return h("button", { "aria-label": name, "aria-current": isPresent && "true", title: about, onclick: () => (dialog.close(), choose(name)) },
      picture ? h("img", { src: picture, alt: "" }) : !badge && h("span", { class: "bare quiet" }, about), badge?.(), h("b", {}, name));
  }

  // Cards are added in order and never move, so a click cannot land on one that has just taken another's place.
  async function fill() {
    const start = (n) => choices[n] && attempt(choices[n].name, visit.signal).then((picture) => ({ picture }), (error) => ({ error }));
    const trials = Array.from({ length: MOST_AT_ONCE }, (_, n) => start(n));
    for (const [n, choice] of choices.entries()) {
      const { picture, error } = await trials[n];
      if (visit.signal.aborted) return;
      if (error?.status === "offline") return dialog.close();
      trials.push(start(trials.length));
      if (error) unsuited.append(h("li", {}, h("b", {}, choice.name), ": ", reason(choice.name, error.cause)));
      else cards.append(card(choice, picture));
      others.hidden = !unsuited.children.length;
    }
    status.textContent = cards.children.length ? "" : "None works while the config has this fault.";
    others.open = !cards.children.length;
    dialog.ariaBusy = "false";
  }

  document.getElementById("design-view").append(dialog);
  dialog.showModal();
  fill();
}

/** `usual()` names what is in force while the config names nothing. */
export function picker({ id, path, set, context }, choices, { usual = () => null, isTried = true } = {}) {
  const title = titled(path.at(-1) === "name" ? path.at(-2) : path.at(-1));
  const attempt = isTried ? (name, signal) => context.attempt(path, name, signal) : async () => null;
  const shown = h("span");
  let held = null;
  const element = h("button", { id, class: "picking", "aria-haspopup": "dialog", "aria-labelledby": `${id}-label ${id}` }, shown);
  element.onclick = () => open(title, choices, held ?? usual(), attempt, set);
  function show(value) {
    held = value;
    shown.textContent = Array.isArray(value) ? "Your own" : value == null ? (usual() ? `${usual()} (automatic)` : "Automatic") : asText(value);
    element.classList.toggle("unset", value == null);
  }
  return { element, show };
}
