// Numbers in sentences.

/** Writes a number with its noun, as in "1,024 cells". The number may be text already, as a count of solutions is. */
export function plural(number, noun) {
  const ending = String(number) === "1" ? "" : "s";
  return `${number.toLocaleString("en")} ${noun}${ending}`;
}
