// Sizes the tray's slots to its box. If they would be too small to take hold of, the tray scrolls instead.

// These are in pixels.
const PADDING = 8;
const LARGEST_SLOT = 96;
const smallestSlot = () => (matchMedia("(pointer: coarse)").matches ? 38 : 30);
// Squares that lie too close run together into one picture.
const gapFor = (slot) => Math.round(slot / 7);
const upright = matchMedia("(orientation: portrait)");

/** Gives the function that fits it, which also runs whenever the box changes. */
export function fittedTray(tray, box) {
  const count = tray.children.length;
  const across = (length, slot) => Math.max(1, Math.floor((length - 2 * PADDING + gapFor(slot)) / (slot + gapFor(slot))));

  function fit() {
    const { offsetWidth: width, offsetHeight: height } = box;
    const holdsAll = (slot) => across(width, slot) * across(height, slot) >= count && slot + 2 * PADDING <= height;
    let slot = LARGEST_SLOT;
    while (slot > smallestSlot() && !holdsAll(slot)) slot--;
    // It scrolls across the way to the board, so that a finger can both scroll it and pull a tile out.
    const scrolls = holdsAll(slot) ? "" : upright.matches ? "sideways" : "down";
    const rows = scrolls === "sideways" ? across(height, slot) : Math.ceil(count / across(width, slot));
    while (scrolls === "sideways" && rows * (slot + 1 + gapFor(slot + 1)) - gapFor(slot + 1) + 2 * PADDING <= height) slot++;
    const columns = Math.ceil(count / rows);
    tray.dataset.scrolls = scrolls;
    Object.assign(tray.style, { gridTemplateColumns: `repeat(${columns}, ${slot}px)`, gridAutoRows: `${slot}px`, gap: `${gapFor(slot)}px`, padding: `${PADDING}px` });
  }

  new ResizeObserver(fit).observe(box);
  return fit;
}
