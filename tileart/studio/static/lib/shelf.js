// A shelf: earlier pieces of work, each with its picture and date, to take up again or to discard.
import { h } from "./dom.js";

const DATE_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * Makes a shelf of the entries in a `workStore`, other than this tab's. It hides itself while it is empty.
 *
 * `describe(value)` gives `{name, picture}`, where the picture is an element, or null for a value that cannot be used.
 * `take(entry)` is called when an entry is clicked.
 */
export function makeShelf(title, store, describe, take) {
  const cards = h("div", { class: "kept" });
  const heading = h("h3", { tabindex: -1 }, title);
  const element = h("section", { class: "shelf", "aria-label": title, hidden: true }, heading, cards);

  function makeCard(entry) {
    const description = describe(entry.value);
    if (!description) return null;
    const { name, picture } = description;
    const date = DATE_FORMAT.format(entry.at);

    function takeUp() {
      take(entry);
      show();
    }

    function discard() {
      if (!confirm(`Discard ${name}, from ${date}?`)) return;
      store.discard(entry);
      show();
      heading.focus();
    }

    return h(
      "div",
      {},
      h(
        "button",
        { class: "take", onclick: takeUp },
        h("span", { class: "mount", "aria-hidden": "true" }, picture),
        h("b", {}, name),
        h("time", { class: "quiet", datetime: new Date(entry.at).toISOString() }, date),
      ),
      h("button", { class: "discard", "aria-label": `Discard ${name}`, title: "Discard", onclick: discard }, "×"),
    );
  }

  function show() {
    cards.replaceChildren(...store.others().map(makeCard).filter(Boolean));
    element.hidden = cards.children.length === 0;
  }

  // Another tab's changes arrive as this event.
  addEventListener("storage", show);
  return { element, show };
}
