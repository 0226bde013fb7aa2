// The box for the draft's name. It names the file alone: the draft stays in its folder, where its pictures are.
import { h } from "../lib/dom.js";
import { fileName } from "./values.js";

/** The characters that part folders, or that some file system refuses. */
const NOT_IN_A_NAME = /[/\\<>:"|?*\p{Cc}]/gu;
/** Windows keeps these for devices, whatever their ending. */
const DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;
const CONFIG_ENDING = /\.ya?ml$/i;
/** In characters, which may take four bytes each. A name must also leave room for endings such as `-answers-01.svg`. */
const LONGEST_STEM = 55;

/** Turns any text into a config's file name, or gives null if it has nothing to name one by. */
function asFileName(text) {
  const [ending] = text.trim().match(CONFIG_ENDING) ?? [".yaml"];
  const safeText = text.trim().replace(CONFIG_ENDING, "").replace(NOT_IN_A_NAME, "-");
  const visibleText = safeText.replace(/^[.\s]+/, ""); // a dot at the start would hide the file
  const stem = [...visibleText].slice(0, LONGEST_STEM).join("").trim();
  return stem ? stem.replace(DEVICE_NAME, "$1-") + ending : null;
}

/** Makes the box. What is typed is kept with the draft, and renames it once the box is left or the page is reloaded. */
export function makeNameBox(draft) {
  const input = h("input", {
    id: "design-name",
    spellcheck: "false",
    autocapitalize: "off",
    oninput: () => draft.annotate({ typedName: input.value }),
    onchange: takeTypedName,
  });

  function showName() {
    input.value = fileName(draft.current.path);
    input.title = draft.current.path;
  }

  function takeTypedName() {
    const { path, typedName } = draft.current;
    if (typedName === null) return;
    draft.annotate({ typedName: null });
    const oldName = fileName(path);
    const name = typedName === oldName ? oldName : asFileName(typedName);
    if (name && name !== oldName) draft.rename(path.slice(0, -oldName.length) + name);
    showName();
  }

  draft.addEventListener("change", ({ detail: how }) => {
    if (how !== "opened") return;
    showName();
    queueMicrotask(takeTypedName); // after the rest of the view has heard of the draft
  });
  const label = h("label", { for: input.id, class: "visually-hidden" }, "File name");
  return { element: [label, input], takeTypedName, select: () => input.select() };
}
