// A palette: one of ours, chosen by picture, or the user's own colours.
// Changing a colour of one of ours writes all its colours into the config, as a list.
import { h, iconButton } from "../../lib/dom.js";
import { normaliseName } from "../values.js";
import { pickerControl } from "./picker.js";
import { asHexColour } from "./sliders.js";

const NEW_COLOUR = "#808080";
/** A background and one ink. */
const FEWEST_COLOURS = 2;

function makeStripes(colours) {
  const stripes = colours.map((colour) => {
    const stripe = h("i");
    stripe.style.background = colour;
    return stripe;
  });
  return h("span", { class: "stripes" }, stripes);
}

/** Makes the picker of named palettes, and below it a well for each colour. */
export function paletteControl(binding) {
  const { set, path } = binding;
  const { palettes } = binding.context.catalogue;
  const choices = Object.entries(palettes).map(([name, colours]) => ({ name, makeBadge: () => makeStripes(colours) }));
  const picker = pickerControl(binding, choices, { triesChoices: path.at(-2) === "style" });
  const wells = h("span", { class: "wells" });
  const addButton = iconButton("Add a colour", "+", () => set((old) => [...coloursOf(old), NEW_COLOUR]));
  const removeButton = iconButton("Remove the last colour", "−", () => set((old) => coloursOf(old).slice(0, -1)));
  const wellsRow = h("div", { class: "wells" }, wells, addButton, removeButton);

  function coloursOf(value) {
    if (Array.isArray(value)) return value;
    const name = normaliseName(value);
    return Object.hasOwn(palettes, name) ? palettes[name] : [];
  }

  function makeWell(index) {
    function setColour(event) {
      const colour = event.target.value;
      set((old) => coloursOf(old).with(index, colour));
    }
    return h("input", {
      type: "color",
      "aria-label": index === 0 ? "Background" : `Colour ${index}`,
      onchange: setColour,
    });
  }

  function show(value) {
    const colours = coloursOf(value);
    picker.show(value);
    if (wells.children.length !== colours.length) wells.replaceChildren(...colours.map((_, index) => makeWell(index)));
    for (const [index, colour] of colours.entries()) wells.children[index].value = asHexColour(colour);
    wellsRow.hidden = colours.length === 0;
    removeButton.disabled = colours.length <= FEWEST_COLOURS;
  }

  return { element: h("div", { class: "stack" }, picker.element, wellsRow), show };
}
