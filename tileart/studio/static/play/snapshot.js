// A small picture of a game as it stands, for the shelf.
import { h, svgAddress } from "../lib/dom.js";

const LONGER_SIDE = 220;

/** An SVG drawn once into pixels, since a picture is taken after every move. One that cannot be drawn stays blank. */
export async function bitmap(picture, width, height) {
  const [image, canvas] = [h("img", { src: svgAddress(picture) }), h("canvas", { width: Math.ceil(width), height: Math.ceil(height) })];
  await image.decode().then(() => canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height), () => {});
  return canvas;
}

/** `take(draw)` gives the address of `picture` with whatever `draw` adds, in the units of its `width` and `height`. */
export async function makeCamera({ picture, width, height }) {
  const scale = LONGER_SIDE / Math.max(width, height);
  const ground = await bitmap(picture, width * scale, height * scale);

  function take(draw) {
    const canvas = h("canvas", { width: ground.width, height: ground.height });
    const context = canvas.getContext("2d");
    context.drawImage(ground, 0, 0);
    context.scale(scale, scale);
    draw(context);
    return canvas.toDataURL("image/webp", 0.8);
  }

  return { scale, take };
}
