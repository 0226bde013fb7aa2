// Greying what a control offers, if choosing it would be an error: a menu's option, a toggle or a box's suggestion.
//
// Only the server can tell, by trying each on the design. That takes a moment, so it is asked only about the control
// that has the focus, or that the pointer rests on.

const HOVER_PAUSE_MS = 150;

/**
 * Watches a control's `element`. `listOffers()` gives pairs of an element to disable and the value that it would set.
 * The control calls `refresh()` whenever it is shown. One that is only part of a setting has no `findRefusals`.
 */
export function watchOffers({ findRefusals, context }, element, listOffers) {
  let markedOffers = [];
  let knownSurvey = null;
  let hoverTimer = null;

  function unmark() {
    for (const offer of markedOffers) {
      offer.disabled = false;
      offer.removeAttribute("title");
    }
    markedOffers = [];
  }

  async function check() {
    const offers = listOffers();
    if (!findRefusals || offers.length === 0) return;
    const refusals = await findRefusals(offers.map(([, value]) => value));
    if (!refusals) return;
    unmark();
    for (const [index, reason] of Object.entries(refusals)) {
      const [offer] = offers[index];
      offer.disabled = true;
      offer.title = `Does not suit this design: ${reason.replaceAll("`", "")}.`;
      markedOffers.push(offer);
    }
  }

  /** Forgets what was found for an earlier design. */
  function refresh() {
    if (knownSurvey === context.survey()) return;
    knownSurvey = context.survey();
    unmark();
    if (element.matches(":hover, :focus-within")) check();
  }

  element.addEventListener("focusin", check);
  element.addEventListener("pointerenter", () => {
    hoverTimer = setTimeout(check, HOVER_PAUSE_MS);
  });
  element.addEventListener("pointerleave", () => clearTimeout(hoverTimer));
  return { refresh };
}
