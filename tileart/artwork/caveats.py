"""Warnings of what an SVG may show differently here than in the program that made it."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from tileart.artwork.css import id_in_url
from tileart.runtime.feedback import warn

_BY_THE_PIXEL = {
    "feDiffuseLighting": "a lighting filter",
    "feSpecularLighting": "a lighting filter",
    "feConvolveMatrix": "a convolution filter",
}
"""Filters that work on neighbouring pixels, however large those are."""
_UPRIGHT_ONLY = {"feDropShadow", "feFlood", "feImage", "feOffset", "feTile", "feTurbulence"}
"""Filters that have a direction or an outline, which resvg lines up with the page and not with their shape."""
_LEAST_TURN = 0.01
"""In radians, roughly. A smaller turn or skew does not show."""


def warn_of_blend_attributes(root: Element, name: str) -> None:
    """Warn of blends that are given as attributes. `root` is the SVG as it was written, before styles are applied.

    Illustrator writes them so and means them, but the standard allows them only as styles.
    """
    styles = "".join(element.get("style", "") for element in root.iter())
    styles += "".join(sheet.text or "" for sheet in root.iter("style"))
    for element in root.iter():
        blends = element.get("mix-blend-mode", "normal") != "normal" and "mix-blend-mode" not in styles
        isolates = element.get("isolation") == "isolate" and "mix-blend-mode" in styles and "isolation" not in styles
        if blends or isolates:
            warn(f"{name} sets a blend by an attribute, which is obeyed here although browsers ignore it")
            return


def warn_of_filters(root: Element, name: str) -> None:
    """Warn of filters that resvg draws in a way of its own. `root` is a cleaned SVG."""
    if root.find(".//filter") is None:
        return
    by_the_pixel = {_BY_THE_PIXEL[element.tag] for element in root.iter() if element.tag in _BY_THE_PIXEL}
    if any(noise.get("stitchTiles") == "stitch" for noise in root.iter("feTurbulence")):
        by_the_pixel.add("stitched noise")
    for kind in sorted(by_the_pixel):
        warn(f"{name} has {kind}, whose look depends on the resolution; export it as PNG to fix its look")

    by_id = {element.attrib["id"]: element for element in root.iter() if "id" in element.attrib}
    for element in _turned_parts(root, by_id, is_turned=False):
        its_filter = by_id.get(id_in_url(element.get("filter", "")))
        if its_filter is not None and any(step.tag in _UPRIGHT_ONLY for step in its_filter):
            warn(f"{name} has a filter on a turned or skewed shape, which does not turn with it; export it as PNG")
            return


def _turned_parts(element: Element, by_id: Mapping[str, Element], is_turned: bool) -> Iterator[Element]:
    """The elements that are rotated or skewed, by their own transform or by that of a group or a copy."""
    is_turned = is_turned or _turns_or_skews(element.get("transform", ""))
    if is_turned:
        yield element
    original = by_id.get(element.get("href", "")[1:]) if element.tag == "use" else None
    children = list(element) if original is None else [original]
    for child in children:
        yield from _turned_parts(child, by_id, is_turned)


def _turns_or_skews(transform: str) -> bool:
    from svgelements import Matrix

    try:
        matrix = Matrix(transform)
    except (ValueError, TypeError, LookupError):  # renderers ignore a transform that makes no sense
        return False
    shear = abs(matrix.b) + abs(matrix.c)
    scale = abs(matrix.a) + abs(matrix.d)
    return bool(shear > _LEAST_TURN * scale)
