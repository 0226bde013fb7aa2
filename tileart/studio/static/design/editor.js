// The YAML, with line numbers, coloured comments and keys, and the line at fault marked.
import { h, sentence } from "../lib/dom.js";

const PARTS = /("(?:[^"\\]|\\.)*")|((?:^|\s)#(?![#.]*$).*)|([\w-]+(?=:(?:\s|$)))/g;
const MOST_COLOURED = 100_000;

function coloured(line) {
  const parts = [];
  let done = 0;
  for (const { 0: part, 2: comment, 3: key, index } of line.matchAll(PARTS)) {
    parts.push(line.slice(done, index), comment || key ? h("span", { class: key ? "key" : "comment" }, part) : part);
    done = index + part.length;
  }
  return [...parts, line.slice(done)];
}

export function editor(draft) {
  // The text area is transparent, and lies over a copy of its lines that wraps just as it does.
  const lines = h("div", { class: "lines", "aria-hidden": "true" });
  const area = h("textarea", {
    "aria-label": "Config as YAML", "aria-describedby": "design-fault", spellcheck: "false", autocapitalize: "off",
    autocorrect: "off", oninput: () => draft.write(area.value, "typed"), onkeydown: keepIndent,
  });
  const fault = h("div", { id: "design-fault", role: "alert" });
  let faultyLine = null;

  function keepIndent(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const line = area.value.slice(0, area.selectionStart).split("\n").pop();
    area.setRangeText(`\n${line.match(/^ */)[0]}`, area.selectionStart, area.selectionEnd, "end");
    draft.write(area.value, "typed");
    lines.children[area.value.slice(0, area.selectionStart).split("\n").length - 1].scrollIntoView({ block: "nearest" });
  }

  function paint() {
    const plain = area.value.length > MOST_COLOURED;
    const row = (line, n) => h("div", { class: n + 1 === faultyLine && "faulty" }, plain ? line : coloured(line));
    lines.replaceChildren(...area.value.split("\n").map(row));
  }

  function goTo(line) {
    const rows = area.value.split("\n");
    const start = rows.slice(0, line - 1).reduce((sum, row) => sum + row.length + 1, 0);
    area.focus({ preventScroll: true });
    area.setSelectionRange(start, start + (rows[line - 1]?.length ?? 0));
    lines.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  function mark(error) {
    const line = (faultyLine = error?.file === draft.now.path.split(/[\\/]/).pop() ? error.line : null);
    area.ariaInvalid = error ? "true" : null;
    paint();
    if (!error) return fault.replaceChildren();
    const elsewhere = !line && error.line && `${error.file}, line ${error.line}: `;
    fault.replaceChildren(h("p", { class: "message error" },
      line && h("button", { onclick: () => goTo(line) }, `Line ${line}`), elsewhere,
      error.setting?.length > 0 && h("code", {}, `${error.setting.join(".")} `),
      sentence(error.cause ?? error.message), " ", error.remedy));
    if (document.activeElement !== area) lines.querySelector(".faulty")?.scrollIntoView({ block: "nearest" });
  }

  draft.addEventListener("change", () => {
    if (area.value !== draft.now.text) {
      const [old, caret] = [area.value, area.selectionStart];
      area.value = draft.now.text;
      const moved = area.value.startsWith(old.slice(0, caret)) ? caret : Math.max(0, caret + area.value.length - old.length);
      area.setSelectionRange(moved, moved);
    }
    paint();
  });
  return { element: h("div", { class: "code" }, h("div", { class: "sheet" }, lines, area)), fault, mark };
}
