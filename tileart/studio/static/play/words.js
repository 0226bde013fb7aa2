// What both kinds of game say.
import { h } from "../lib/dom.js";
import { sentence } from "../lib/words.js";

export const counted = (count, noun, plural = `${noun}s`) => `${count} ${count === 1 ? noun : plural}`;

/** A line never breaks inside a size such as 8 × 8. */
export const unbroken = (title) => title.replaceAll(" × ", "\u00a0×\u00a0");

export const withHints = (hints) => `with ${hints ? counted(hints, "hint") : "no hints"}`;

export const complaint = (error) => [sentence(error.cause ?? error.message), error.remedy].filter(Boolean).join(" ");

/** `keys` pairs each key with what it does. */
export const help = (pointing, keys) => [
  h("p", {}, pointing),
  h("p", { id: "play-keys" }, keys.map(([key, does]) => [h("span", {}, h("kbd", {}, key), ` ${does}`), " "])),
];
