// Sizes the tray's slots to its box.
//
// The slots are as large as lets them all fit. If they would then be too small to take hold of, the tray scrolls
// instead. It scrolls across the way to the board, so that a finger can both scroll it and pull a tile out.
import { FINGER_PIXELS, hasTouchScreen } from "../../lib/input.js";

// These are in pixels.
const PADDING = 8;
const LARGEST_SLOT = 96;
const SMALLEST_SLOT_FOR_A_MOUSE = 30;
/** A slot is so many gaps wide. Squares that lie too close run together into one picture. */
const GAPS_PER_SLOT = 7;

const portrait = matchMedia("(orientation: portrait)");

const gapFor = (slotSize) => Math.round(slotSize / GAPS_PER_SLOT);

/** Measures a line of slots, with its gaps and padding. */
function lengthOfSlots(count, slotSize) {
  return count * slotSize + (count - 1) * gapFor(slotSize) + 2 * PADDING;
}

/** Counts the slots that fit along a length, but gives at least 1. */
function slotsAlong(length, slotSize) {
  const gap = gapFor(slotSize);
  const count = Math.floor((length - 2 * PADDING + gap) / (slotSize + gap));
  return Math.max(1, count);
}

/** Lays out so many slots in a box. Gives their `slotSize`, the `rows`, and the way that the tray `scrolls`, or "". */
function layOutSlots(count, width, height) {
  function holdsAll(slotSize) {
    const capacity = slotsAlong(width, slotSize) * slotsAlong(height, slotSize);
    return capacity >= count && lengthOfSlots(1, slotSize) <= height;
  }

  const smallestSlot = hasTouchScreen() ? FINGER_PIXELS : SMALLEST_SLOT_FOR_A_MOUSE;
  let slotSize = LARGEST_SLOT;
  while (slotSize > smallestSlot && !holdsAll(slotSize)) slotSize -= 1;

  const rowsAtFullWidth = Math.ceil(count / slotsAlong(width, slotSize));
  if (holdsAll(slotSize)) return { slotSize, rows: rowsAtFullWidth, scrolls: "" };
  if (!portrait.matches) return { slotSize, rows: rowsAtFullWidth, scrolls: "down" };

  // The rows that fit then grow to fill the height.
  const rows = slotsAlong(height, slotSize);
  while (lengthOfSlots(rows, slotSize + 1) <= height) slotSize += 1;
  return { slotSize, rows, scrolls: "sideways" };
}

/** Fits the tray whenever its box changes size, and gives the function that does so. */
export function keepTrayFitted(tray, box) {
  const count = tray.children.length;

  function fit() {
    const { slotSize, rows, scrolls } = layOutSlots(count, box.offsetWidth, box.offsetHeight);
    const columns = Math.ceil(count / rows);
    tray.dataset.scrolls = scrolls;
    tray.style.gridTemplateColumns = `repeat(${columns}, ${slotSize}px)`;
    tray.style.gridAutoRows = `${slotSize}px`;
    tray.style.gap = `${gapFor(slotSize)}px`;
    tray.style.padding = `${PADDING}px`;
  }

  new ResizeObserver(fit).observe(box);
  return fit;
}
