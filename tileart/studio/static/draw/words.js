// Numbers in sentences.

/** The number may be text already, as a count is. */
export const plural = (number, noun) => `${number.toLocaleString("en")} ${noun}${`${number}` === "1" ? "" : "s"}`;
