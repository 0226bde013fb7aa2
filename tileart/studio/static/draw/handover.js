// Taking the drawing elsewhere, as a config.
import { call } from "../lib/api.js";
import { download, h, sentence } from "../lib/dom.js";
import { handTo } from "../lib/handover.js";

export function handover(drawing, seed) {
  const trouble = h("p", { class: "message error", role: "alert", hidden: true });
  drawing.watch(() => (trouble.hidden = true));

  const withConfig = (product, use) => async () => {
    try {
      use((await call("draw/config", { ...drawing.get(), seed: seed(), product })).text);
    } catch (error) {
      Object.assign(trouble, { hidden: false, textContent: `${sentence(error.cause)} ${error.remedy}` });
    }
  };

  function opener(product, label) {
    const onclick = withConfig(product, (text) => handTo("design", { text, path: `drawn-${product}.yaml` }));
    return h("button", { onclick }, label);
  }

  const save = withConfig("poster", (text) => download("drawn-puzzle.yaml", new Blob([text], { type: "text/yaml" })));
  return h(
    "div",
    { class: "handover" },
    h("h3", {}, "Open in Design"),
    h(
      "div",
      { class: "row even", role: "group", "aria-label": "Open in Design" },
      opener("poster", "Poster"),
      opener("handout", "Handout"),
      opener("maze", "Maze"),
    ),
    h("button", { onclick: save }, "Download config"),
    trouble,
  );
}
