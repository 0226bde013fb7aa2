// A small picture of a game as it stands, for the shelf. One is taken after every move, so it must be quick.
import { h, svgAddress } from "../lib/dom.js";

const LONGER_SIDE_PIXELS = 220;
const WEBP_QUALITY = 0.8;

/** Draws SVG text on a new canvas of this size in pixels. */
export async function rasterise(picture, width, height) {
  const image = h("img", { src: svgAddress(picture) });
  const canvas = h("canvas", { width: Math.ceil(width), height: Math.ceil(height) });
  try {
    await image.decode();
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  } catch {
    // The game can be played with a blank snapshot.
  }
  return canvas;
}

/** Makes a camera whose snapshots have `picture` as their background. Its `scale` is in pixels for each unit. */
export async function makeCamera({ picture, width, height }) {
  const scale = LONGER_SIDE_PIXELS / Math.max(width, height);
  const background = await rasterise(picture, width * scale, height * scale);

  /** Gives a snapshot's address. `draw(context)` adds to the background, in the units of its `width` and `height`. */
  function takeSnapshot(draw) {
    const canvas = h("canvas", { width: background.width, height: background.height });
    const context = canvas.getContext("2d");
    context.drawImage(background, 0, 0);
    context.scale(scale, scale);
    draw(context);
    return canvas.toDataURL("image/webp", WEBP_QUALITY);
  }

  return { scale, takeSnapshot };
}
