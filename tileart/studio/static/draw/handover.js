// Taking the drawing elsewhere. The server writes it as a config, which is opened in Design or downloaded.
import { call } from "../lib/api.js";
import { download, h } from "../lib/dom.js";
import { handTo } from "../lib/handover.js";
import { sentence } from "../lib/words.js";
import { requestOf } from "./drawing.js";

/** Gives what makes a config show this very solution: its seed, or else pins. */
function settingsFor(solution) {
  if (!solution) return {};
  return { seed: solution.seed, pins: solution.seeded ? [] : solution.placements };
}

/** Makes the buttons that open the drawing in Design, and the one that downloads its config. */
export function makeHandover(drawing) {
  const errorLine = h("p", { class: "message error", role: "alert", hidden: true });

  function hideError() {
    errorLine.hidden = true;
  }

  /** Fetches the config for a product, and passes its text to `use`. */
  async function withConfig(product, use) {
    const current = drawing.get();
    const request = { ...requestOf(current), ...settingsFor(current.answer.solution), product };
    try {
      const { text } = await call("draw/config", request);
      use(text);
    } catch (error) {
      errorLine.hidden = false;
      errorLine.textContent = `${sentence(error.cause)} ${error.remedy}`;
    }
  }

  function makeOpenButton(product, label) {
    const openInDesign = (text) => handTo("design", { text, path: `drawn-${product}.yaml` });
    return h("button", { onclick: () => withConfig(product, openInDesign) }, label);
  }

  function downloadConfig(text) {
    download("drawn-puzzle.yaml", new Blob([text], { type: "text/yaml" }));
  }

  drawing.watch(hideError);
  addEventListener("server-back", hideError);
  return h(
    "div",
    { class: "handover" },
    h("h3", {}, "Open in Design"),
    h(
      "div",
      { class: "row even", role: "group", "aria-label": "Open in Design" },
      makeOpenButton("poster", "Poster"),
      makeOpenButton("handout", "Handout"),
      makeOpenButton("maze", "Maze"),
    ),
    h("button", { onclick: () => withConfig("poster", downloadConfig) }, "Download config"),
    errorLine,
  );
}
