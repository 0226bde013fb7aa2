// Wording that all the views share.

/** Gives the text with its first letter as a capital. */
export function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Gives the text as a sentence, with a capital and a full stop. The server's causes have neither. */
export function sentence(text) {
  const hasEnding = /[.?!]$/.test(text);
  return capitalise(text) + (hasEnding ? "" : ".");
}
