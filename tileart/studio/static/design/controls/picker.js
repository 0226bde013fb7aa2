// Choosing by picture. Each choice is tried on the design first, and is offered only if it works.
// A choice is `{name}`, and may have words `about` it, or `makeBadge()` for a small element to show with its name.
import { h } from "../../lib/dom.js";
import { asText, isSameName, labelFor } from "../values.js";

const MOST_TRIALS_AT_ONCE = 2;

/** Names the setting that a picker chooses. A key that is just `name` goes by its section. */
export function pickerTitle(path) {
  return labelFor(path.at(-1) === "name" ? path.at(-2) : path.at(-1));
}

/** Makes the line that says why a choice does not suit the design. */
function makeRefusal(name, cause) {
  const prefix = `${name} `;
  const reason = cause.startsWith(prefix) ? cause.slice(prefix.length) : cause;
  return h("li", {}, h("b", {}, name), ": ", `${reason.replaceAll("`", "")}.`);
}

/** Opens the dialog. `tryChoice(name, signal)` gives a picture's address or null, or else fails with the reason. */
function openDialog({ title, choices, currentName, tryChoice, onChoose }) {
  const cards = h("div", { class: "choices" });
  const refusals = h("ul");
  const refusalsFold = h("details", { hidden: true }, h("summary", {}, "Those that do not suit this design"), refusals);
  const statusLine = h("p", { class: "quiet", role: "status" }, "Trying each on your design…");
  const dialog = h(
    "dialog",
    { class: "picker", "aria-label": title, "aria-busy": "true" },
    h("div", { class: "row" }, h("h2", {}, title), h("button", { onclick: () => dialog.close() }, "Close")),
    h("div", { class: "scrolled" }, cards, statusLine, refusalsFold),
  );
  const controller = new AbortController();

  function makeCard({ name, about, makeBadge }, picture) {
    function choose() {
      dialog.close();
      onChoose(name);
    }
    const isCurrent = isSameName(name, currentName);
    const card = h("button", {
      "aria-label": name,
      "aria-current": isCurrent && "true",
      title: about,
      onclick: choose,
    });
    if (picture) card.append(h("img", { src: picture, alt: "" }));
    else if (!makeBadge) card.append(h("span", { class: "bare quiet" }, about));
    if (makeBadge) card.append(makeBadge());
    card.append(h("b", {}, name));
    return card;
  }

  async function runTrial(choice) {
    try {
      return { picture: await tryChoice(choice.name, controller.signal) };
    } catch (error) {
      return { error };
    }
  }

  /** Adds the cards in order. They never move, so a click cannot land on one that has just taken another's place. */
  async function addCards() {
    const trials = choices.slice(0, MOST_TRIALS_AT_ONCE).map(runTrial);
    for (const [index, choice] of choices.entries()) {
      const { picture, error } = await trials[index];
      if (controller.signal.aborted) return;
      if (error?.status === "offline") {
        dialog.close();
        return;
      }
      const nextChoice = choices[trials.length];
      if (nextChoice) trials.push(runTrial(nextChoice));
      if (error) refusals.append(makeRefusal(choice.name, error.cause));
      else cards.append(makeCard(choice, picture));
      refusalsFold.hidden = refusals.children.length === 0;
    }
    const noneWorks = cards.children.length === 0;
    statusLine.textContent = noneWorks ? "None works while the config has this fault." : "";
    refusalsFold.open = noneWorks;
    dialog.ariaBusy = "false";
  }

  dialog.addEventListener("close", () => {
    controller.abort();
    dialog.remove();
  });
  dialog.addEventListener("click", (event) => {
    const isOnBackdrop = event.target === dialog;
    if (isOnBackdrop) dialog.close();
  });
  document.getElementById("design-view").append(dialog);
  dialog.showModal();
  addCards();
}

/** Makes the button that opens the dialog. `getAutomatic()` names what is in force while the config names nothing. */
export function pickerControl({ id, path, set, context }, choices, { getAutomatic = () => null, triesChoices = true }) {
  const caption = h("span");
  const element = h(
    "button",
    { id, class: "picking", "aria-haspopup": "dialog", "aria-labelledby": `${id}-label ${id}`, onclick: open },
    caption,
  );
  let shownValue = null;

  function tryChoice(name, signal) {
    return triesChoices ? context.tryChoice(path, name, signal) : null;
  }

  function open() {
    openDialog({
      title: pickerTitle(path),
      choices,
      currentName: shownValue ?? getAutomatic(),
      tryChoice,
      onChoose: set,
    });
  }

  function captionFor(value) {
    if (Array.isArray(value)) return "Your own";
    if (value != null) return asText(value);
    const automatic = getAutomatic();
    return automatic ? `${automatic} (automatic)` : "Automatic";
  }

  function show(value) {
    shownValue = value;
    caption.textContent = captionFor(value);
    element.classList.toggle("unset", value == null);
  }

  return { element, show };
}
