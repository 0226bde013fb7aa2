"""A user's SVG, reduced to a drawing that stands alone: no script, links, entities, style sheets or endless reuse."""

import math
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError, tostring

import cssselect2
import tinycss2
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from tileart.artwork import pixels
from tileart.errors import ConfigError

MAX_ELEMENTS = 10_000
"""Counting each `use` as all that it stands for."""
MAX_DEPTH = 50
MAX_RULES = 1000
MAX_CHARACTERS = 1_000_000
"""Of path data and other attributes, counted likewise. Embedded images are apart."""
_MAX_SHOWN_MEGAPIXELS = 200

_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_DRAWING = re.compile(
    "svg|g|a|switch|defs|symbol|use|path|rect|circle|ellipse|line|polyline|polygon|image|text|tspan|textPath|"
    "linearGradient|radialGradient|stop|pattern|clipPath|mask|marker|filter|fe[A-Z][A-Za-z]+"
)
_IMAGES = ("image", "feImage")
_URL = re.compile(r"""url\(\s*["']?\s*([^)"'\s]*)""", re.I)
_PIXELS = {"": 1, "px": 1, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "pt": 96 / 72, "pc": 16}


def cleaned(data: bytes) -> tuple[bytes, float, float]:
    """The drawing with every style as an attribute and a viewBox that fills the tile, and its width and height."""
    root = _parsed(data)
    try:
        _apply_styles(root)
    except RecursionError:
        raise ConfigError("has styles that are nested too deeply", "Export it as plain SVG.") from None
    _strip(root)
    images = {e: pixels.from_url(e.attrib["href"]) for e in root.iter() if e.tag in _IMAGES and "href" in e.attrib}
    _require_finite(root, {element: pixels.megapixels(image) for element, image in images.items()})
    for image in images.values():
        pixels.opened(image)
    box = _view_box(root)
    for key in ("x", "y"):
        root.attrib.pop(key, None)
    root.attrib |= {"viewBox": " ".join(map(repr, box)), "width": "100", "height": "100", "preserveAspectRatio": "none"}
    root.attrib = dict(sorted({**root.attrib, "xmlns": _SVG}.items()))
    return tostring(root, encoding="utf-8"), box[2], box[3]


def _parsed(data: bytes) -> Element:
    # An element has two tags at most. Far more than that is refused before a tree is built of them.
    if data.count(b"<") > 5 * MAX_ELEMENTS:
        raise _too_complex()
    try:
        root: Element = fromstring(data)
    except DefusedXmlException:
        remedy = "Export it as plain SVG (in Illustrator, with Export As in place of Save As)."
        raise ConfigError("declares XML entities, which are not allowed", remedy) from None
    except (ParseError, ValueError, LookupError) as error:
        raise ConfigError(f"is not an SVG, PNG or JPEG file ({error})", "Export it as one of those.") from None
    level, count = [root], 0
    for _ in range(MAX_DEPTH):
        for element in level:
            element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
        count, level = count + len(level), [child for element in level for child in element]
    if level or count > MAX_ELEMENTS:
        raise _too_complex()
    if root.tag != "svg":
        raise ConfigError("is not an SVG, PNG or JPEG file", "Export it as one of those.")
    return root


def _too_complex() -> ConfigError:
    limits = f"{MAX_ELEMENTS:,} elements, {MAX_CHARACTERS:,} characters of paths, {MAX_RULES:,} style rules"
    return ConfigError(f"is past a limit: {limits} or {MAX_DEPTH} levels", "Simplify it, or export it as PNG.")


def _linked(target: str) -> ConfigError:
    return ConfigError(f"links to '{target[:60]}'", "Artwork must stand alone: embed what it links to.")


def _declarations(css: Any) -> Iterator[tuple[bool, str, str]]:
    for found in tinycss2.parse_declaration_list(css, skip_comments=True):
        if found.type == "declaration":
            yield found.important, found.lower_name, tinycss2.serialize(found.value).strip()


def _apply_styles(root: Element) -> None:
    sheets = sum(len(sheet.text or "") for sheet in root.iter("style"))
    if sheets + sum(len(element.get("style", "")) for element in root.iter()) > 2 * MAX_CHARACTERS:
        raise _too_complex()
    matcher = cssselect2.Matcher()
    rules = [rule for sheet in root.iter("style") for rule in tinycss2.parse_stylesheet(sheet.text or "", True, True)]
    if len(rules) > MAX_RULES:
        raise _too_complex()
    for rule in rules:
        if rule.type == "at-rule" and rule.lower_at_keyword == "import":
            raise _linked(tinycss2.serialize(rule.prelude).strip())
        if rule.type == "qualified-rule":
            # Matching backtracks, so a long chain of combinators could take for ever.
            if any(len(re.findall(r"[\s~]+|\(", s.strip())) > 3 for s in tinycss2.serialize(rule.prelude).split(",")):
                raise ConfigError("has a style selector of more than four parts", "Use classes.")
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                continue  # as browsers do
            declarations = list(_declarations(rule.content))
            for selector in selectors:
                matcher.add_selector(selector, declarations)
    styled = []
    for node in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        found = [entry for *_, pseudo, entries in matcher.match(node) if not pseudo for entry in entries]
        found += _declarations(node.etree_element.get("style", ""))
        styled.append((node.etree_element, {key: value for _, key, value in sorted(found, key=lambda e: e[0])}))
    for element, style in styled:
        element.attrib |= style


def _strip(element: Element) -> None:
    """Keep only what draws, and refuse what points outside the file."""
    given, element.attrib = element.attrib, {}
    if element.tag == "a":
        element.tag, given = "g", {key: value for key, value in given.items() if not key.endswith("href")}
    for key, value in given.items():
        key, value = key.removeprefix(f"{{{_XLINK}}}"), value.strip()
        if not re.fullmatch(r"(?!on|xml|data-|style$|class$)[a-zA-Z][a-zA-Z0-9-]*", key, re.I):
            continue
        if key == "href" and element.tag in _IMAGES:
            pixels.from_url(value)
        elif outside := [url for url in ([value] if key == "href" else _URL.findall(value)) if url[:1] != "#"]:
            raise _linked(outside[0])
        element.set(key, value)
    if element.find("flowRoot") is not None:
        raise ConfigError("has flowed text, which only Inkscape can draw", "Convert the text to paths.")
    element[:] = [child for child in element if _DRAWING.fullmatch(child.tag)]
    for child in element:
        _strip(child)


def _require_finite(root: Element, megapixels: dict[Element, float]) -> None:
    """Follow every reference as a renderer would, and stop at a circle or a limit."""
    named: dict[str, list[Element]] = {}
    for element in root.iter():
        named.setdefault(element.get("id", ""), []).append(element)
    named.pop("", None)
    elements = characters = 0
    shown = 0.0

    def visit(element: Element, within: tuple[Element, ...]) -> None:
        nonlocal elements, characters, shown
        if element in within:
            raise ConfigError(f"has a part, '{element.get('id', element.tag)}', that uses itself", "Unlink the copy.")
        values = [value for key, value in element.items() if key != "href"]
        elements, characters = elements + 1, characters + sum(map(len, values)) + len((element.text or "").strip())
        if elements > MAX_ELEMENTS or characters > MAX_CHARACTERS or len(within) > MAX_DEPTH:
            raise _too_complex()
        if (shown := shown + megapixels.get(element, 0)) > _MAX_SHOWN_MEGAPIXELS:
            cause = (
                f"has images that come to more than the limit of {_MAX_SHOWN_MEGAPIXELS} megapixels, counting copies"
            )
            raise ConfigError(cause, "Use smaller ones, or export it as PNG.")
        targets = [element.get("href", ""), *(url for value in values for url in _URL.findall(value))]
        for inner in (*element, *(found for url in targets if url[:1] == "#" for found in named.get(url[1:], ()))):
            visit(inner, (*within, element))

    visit(root, ())


def _view_box(root: Element) -> list[float]:
    def size(key: str) -> float:
        number, unit = re.findall(r"^([\d.]+)\s*([a-z]*)$", root.get(key, ""))[0]
        return float(number) * _PIXELS[unit]

    try:
        box = [float(n) for n in root.get("viewBox", "").replace(",", " ").split()]
        box = box or [0.0, 0.0, size("width"), size("height")]
    except (ValueError, LookupError):
        box = []
    if len(box) != 4 or not all(map(math.isfinite, box)) or min(box[2:]) < 1e-6:
        raise ConfigError("does not say how large it is", 'Give its <svg> a viewBox, such as "0 0 100 100".')
    return box
