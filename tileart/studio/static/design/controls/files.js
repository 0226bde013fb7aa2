// A setting that names a file: typed, picked from the folder's, chosen from anywhere, or dropped.
// A file from elsewhere is first copied into the folder, since the studio reads nothing outside it.
import { h } from "../../lib/dom.js";
import { textControl } from "./text.js";

/**
 * Makes a button that asks for files of a kind, and has `dropTarget` take dropped ones too.
 * `onAdded` gets the names that they have in the folder.
 */
export function makeFileChooser(folder, kind, label, dropTarget, onAdded) {
  const input = h("input", { type: "file", hidden: true, multiple: true, accept: folder.endings[kind].join(",") });

  async function receive(files) {
    const names = await folder.add([...files], kind);
    if (names.length) onAdded(names);
  }

  input.addEventListener("change", async () => {
    await receive(input.files);
    input.value = ""; // so that choosing the same file again is a change
  });
  dropTarget.addEventListener("dragover", (event) => {
    if (event.dataTransfer.types.includes("Files")) dropTarget.classList.add("dropping");
  });
  dropTarget.addEventListener("dragleave", () => dropTarget.classList.remove("dropping"));
  dropTarget.addEventListener("drop", (event) => {
    dropTarget.classList.remove("dropping");
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    receive(event.dataTransfer.files);
  });
  return [h("button", { class: "choose", onclick: () => input.click() }, label), input];
}

/** Makes a box for a file's name, with a menu of the folder's files and a Choose button. `attributes` are the box's. */
export function fileControl(binding, attributes = {}) {
  const { schema, set } = binding;
  const { folder } = binding.context;
  const usualPlaceholder = schema.files === "font" ? "A family, or drop a file" : "Drop a file here";
  const nameBox = textControl(binding, { placeholder: schema.placeholder ?? usualPlaceholder, ...attributes });
  const menu = h("select", {
    class: "listed",
    "aria-label": "Files in this folder",
    title: "Files in this folder",
    onchange: pickFile,
    onpointerenter: refreshMenu,
    onfocus: refreshMenu,
  });
  const element = h("div", { class: "file" }, nameBox.element, menu);
  element.append(...makeFileChooser(folder, schema.files, "Choose…", element, ([name]) => set(name)));
  let listedNames = null;

  function pickFile() {
    set(menu.value);
    menu.value = "";
  }

  function fillMenu() {
    const names = folder.namesOf(schema.files);
    if (listedNames === String(names)) return;
    listedNames = String(names);
    const heading = h("option", { value: "", disabled: true }, names.length ? "In this folder" : "None in this folder");
    menu.replaceChildren(heading, ...names.map((name) => h("option", { value: name }, name)));
    menu.value = "";
  }

  async function refreshMenu() {
    await folder.refresh();
    fillMenu();
  }

  function show(value) {
    nameBox.show(value);
    fillMenu();
  }

  return { element, show, wide: true };
}
