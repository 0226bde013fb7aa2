// Building elements. Text only ever goes in as text, and pictures only as images, so nothing of a user's can run.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
/** How long a download's data stays available, in case the browser is slow to start saving it. */
const DOWNLOAD_LIFETIME_MS = 60_000;

const isPresent = (value) => value !== false && value != null;

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice("on".length), value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter(isPresent));
  return element;
}

/**
 * Makes an HTML element, as hyperscript does: `h("button", { class: "primary", onclick: save }, "Save")`.
 * Children may be in nested lists. An attribute or a child that is false, null or undefined is left out.
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** Makes an SVG element, in the same way as `h`. */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);
}

/** Makes a button that shows a sign or a picture. `label` is its tooltip, and what a screen reader says. */
export function iconButton(label, icon, onclick) {
  return h("button", { "aria-label": label, title: label, onclick }, icon);
}

/** Turns SVG text into an address for an `img`, which runs no script that the picture may hold. */
export function svgAddress(text) {
  return `data:image/svg+xml,${encodeURIComponent(text)}`;
}

/** Has the browser save a blob under this name. */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME_MS);
}
