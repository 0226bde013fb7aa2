// A setting that names a file: typed, picked from the folder's, chosen from anywhere, or dropped.
import { h } from "../../lib/dom.js";
import { typed } from "./simple.js";

/** A button that asks for files of a kind, and makes `target` take dropped ones. `take` gets their names in the folder. */
export function chooser({ folder }, kind, label, target, take) {
  const receive = async (files) => {
    const names = await folder.add([...files], kind);
    if (names.length) take(names);
  };
  const input = h("input", { type: "file", hidden: true, multiple: true, accept: folder.endings[kind].join(",") });
  input.onchange = () => receive(input.files).finally(() => (input.value = ""));
  target.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && target.classList.add("dropping"));
  target.addEventListener("dragleave", () => target.classList.remove("dropping"));
  target.addEventListener("drop", (event) => {
    target.classList.remove("dropping");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    receive(event.dataTransfer.files);
  });
  return [h("button", { class: "choose", onclick: () => input.click() }, label), input];
}

export function file(place) {
  const { schema, set, context } = place;
  const text = typed(place, { placeholder: schema.placeholder ?? (schema.files === "font" ? "A family, or drop a file" : "Drop a file here") });
  const listed = h("select", { class: "listed", "aria-label": "Files in this folder", title: "Files in this folder" });
  function list() {
    const names = context.folder.namesOf(schema.files);
    if (listed.dataset.names === String(names)) return;
    listed.dataset.names = names;
    listed.replaceChildren(h("option", { value: "", disabled: true }, names.length ? "In this folder" : "None in this folder"),
      ...names.map((name) => h("option", { value: name }, name)));
    listed.value = "";
  }
  listed.onchange = () => (set(listed.value), (listed.value = ""));
  for (const nearing of ["pointerenter", "focus"]) listed.addEventListener(nearing, () => context.folder.refresh().then(list));
  const element = h("div", { class: "file" }, text.element, listed);
  element.append(...chooser(context, schema.files, "Choose…", element, (names) => set(names[0])));
  return { element, show: (value) => (text.show(value), list()), wide: true };
}
