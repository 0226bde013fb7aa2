// Earlier pieces of work, each with its picture and date, to take up again or to discard.
import { h } from "./dom.js";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * `store` is a `work(…)`. `describe(value)` gives `{name, picture}`, where the picture is an element, or gives null for a
 * value that cannot be used. `take(entry)` is called on a click. The shelf hides itself while it is empty.
 */
export function shelf(title, store, describe, take) {
  const cards = h("div", { class: "kept" });
  const heading = h("h3", { tabindex: -1 }, title);
  const element = h("section", { class: "shelf", "aria-label": title, hidden: true }, heading, cards);

  function discard(entry, name) {
    if (!confirm(`Discard ${name}, from ${DATE.format(entry.at)}?`)) return;
    store.discard(entry);
    show();
    heading.focus();
  }

  function card(entry) {
    const { name, picture } = describe(entry.value) ?? {};
    return name === undefined ? [] : h("div", {},
      h("button", { class: "take", onclick: () => (take(entry), show()) },
        h("span", { class: "mount", "aria-hidden": "true" }, picture), h("b", {}, name),
        h("time", { class: "quiet", datetime: new Date(entry.at).toISOString() }, DATE.format(entry.at))),
      h("button", { class: "discard", "aria-label": `Discard ${name}`, title: "Discard", onclick: () => discard(entry, name) }, "×"));
  }

  function show() {
    cards.replaceChildren(...store.others().flatMap(card));
    element.hidden = !cards.children.length;
  }

  // Another tab's changes arrive as this event.
  addEventListener("storage", show);
  return { element, show };
}
