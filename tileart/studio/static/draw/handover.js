// Taking the drawing elsewhere, as a config.
import { call } from "../lib/api.js";
import { download, h, sentence } from "../lib/dom.js";
import { handTo } from "../lib/handover.js";
import { requestOf } from "./drawing.js";

/** What makes the config give the solution on the board: its seed, or else pins. */
function holding(solution) {
  if (!solution) return {};
  return { seed: solution.seed, pins: solution.seeded ? [] : solution.placements };
}

export function handover(drawing) {
  const trouble = h("p", { class: "message error", role: "alert", hidden: true });
  const calm = () => (trouble.hidden = true);
  drawing.watch(calm);
  addEventListener("server-back", calm);

  const withConfig = (product, use) => async () => {
    const now = drawing.get();
    try {
      use((await call("draw/config", { ...requestOf(now), ...holding(now.answer.solution), product })).text);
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
