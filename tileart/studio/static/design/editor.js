// The YAML, with line numbers, coloured comments and keys, and the line at fault marked.
//
// A text area cannot colour its text. So this one is transparent, and lies over a coloured copy of its lines that
// wraps just as it does.
import { h } from "../lib/dom.js";
import { sentence } from "../lib/words.js";
import { fileName } from "./values.js";

/** Quoted text is matched only so that a `#` or a `:` inside it is passed over. */
const QUOTED = /"(?:[^"\\]|\\.)*"/;
/** A line of nothing but `#` and `.` is a row of a drawn mask, and no comment. */
const COMMENT = /(?:^|\s)#(?![#.]*$).*/;
const KEY = /[\w-]+(?=:(?:\s|$))/;
const TOKEN = new RegExp(`${QUOTED.source}|(?<comment>${COMMENT.source})|(?<key>${KEY.source})`, "g");
/** Colouring a longer text at every keystroke would be slow. */
const MOST_COLOURED_CHARACTERS = 100_000;

/** Splits a line into plain text and coloured spans. */
function highlight(line) {
  const parts = [];
  let position = 0;
  for (const match of line.matchAll(TOKEN)) {
    const [token] = match;
    parts.push(line.slice(position, match.index));
    if (match.groups.key) parts.push(h("span", { class: "key" }, token));
    else if (match.groups.comment) parts.push(h("span", { class: "comment" }, token));
    else parts.push(token);
    position = match.index + token.length;
  }
  parts.push(line.slice(position));
  return parts;
}

/** Makes the editor of the draft's text. `mark(error)` shows an error in `errorBox`, and `mark(null)` clears it. */
export function makeEditor(draft) {
  const colouredLines = h("div", { class: "lines", "aria-hidden": "true" });
  const textArea = h("textarea", {
    "aria-label": "Config as YAML",
    "aria-describedby": "design-fault",
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
    oninput: () => draft.write(textArea.value, "typed"),
    onkeydown: keepIndentOnEnter,
  });
  const errorBox = h("div", { id: "design-fault", role: "alert" });
  let faultyLine = null;

  function linesBeforeCaret() {
    return textArea.value.slice(0, textArea.selectionStart).split("\n");
  }

  function keepIndentOnEnter(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const [indent] = linesBeforeCaret().at(-1).match(/^ */);
    textArea.setRangeText(`\n${indent}`, textArea.selectionStart, textArea.selectionEnd, "end");
    draft.write(textArea.value, "typed");
    colouredLines.children[linesBeforeCaret().length - 1].scrollIntoView({ block: "nearest" });
  }

  function paintLines() {
    const isTooLong = textArea.value.length > MOST_COLOURED_CHARACTERS;
    const rows = textArea.value.split("\n").map((line, index) => {
      const isFaulty = index + 1 === faultyLine;
      return h("div", { class: isFaulty && "faulty" }, isTooLong ? line : highlight(line));
    });
    colouredLines.replaceChildren(...rows);
  }

  function selectLine(number) {
    const lines = textArea.value.split("\n");
    const index = number - 1;
    const start = lines.slice(0, index).reduce((sum, line) => sum + line.length + "\n".length, 0);
    textArea.focus({ preventScroll: true });
    textArea.setSelectionRange(start, start + (lines[index]?.length ?? 0));
    colouredLines.children[index]?.scrollIntoView({ block: "center" });
  }

  /** Says where an error is: as a button if its line is in this text, and otherwise in words. */
  function locationOf(error, lineHere) {
    if (lineHere) return h("button", { onclick: () => selectLine(lineHere) }, `Line ${lineHere}`);
    return error.line ? `${error.file}, line ${error.line}: ` : null;
  }

  function mark(error) {
    const isInThisText = error?.file === fileName(draft.current.path);
    faultyLine = isInThisText ? error.line : null;
    textArea.ariaInvalid = error ? "true" : null;
    paintLines();
    errorBox.replaceChildren();
    if (!error) return;

    const setting = error.setting?.length > 0 && h("code", {}, `${error.setting.join(".")} `);
    const cause = sentence(error.cause ?? error.message);
    errorBox.append(
      h("p", { class: "message error" }, locationOf(error, faultyLine), setting, cause, " ", error.remedy),
    );
    if (document.activeElement !== textArea)
      colouredLines.querySelector(".faulty")?.scrollIntoView({ block: "nearest" });
  }

  /** Replaces the text, and keeps the caret by the same words whether the change was before it or after it. */
  function replaceText(text) {
    const oldText = textArea.value;
    const oldCaret = textArea.selectionStart;
    textArea.value = text;
    const isChangeAfterCaret = textArea.value.startsWith(oldText.slice(0, oldCaret));
    const growth = textArea.value.length - oldText.length;
    const caret = isChangeAfterCaret ? oldCaret : Math.max(0, oldCaret + growth);
    textArea.setSelectionRange(caret, caret);
  }

  draft.addEventListener("change", () => {
    if (textArea.value !== draft.current.text) replaceText(draft.current.text);
    paintLines();
  });
  const element = h("div", { class: "code" }, h("div", { class: "sheet" }, colouredLines, textArea));
  return { element, errorBox, mark };
}
