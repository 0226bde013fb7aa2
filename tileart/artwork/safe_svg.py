"""A user's SVG, reduced to a drawing that stands alone: no script, links, entities, style sheets or endless reuse."""

import base64
import math
import re
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml.ElementTree import XMLParser
from PIL.Image import Image

from tileart.artwork import caveats, css, photos
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import warn

MAX_MEGABYTES = 16
MAX_MEGAPIXELS = 40
MAX_ELEMENTS = 10_000
"""Counting each `use` as all that it stands for."""
MAX_DEPTH = 50
MAX_CHARACTERS = 1_000_000
"""Of path data and other attributes, counted likewise. Embedded images are apart."""
_MAX_SHOWN_MEGAPIXELS = 200
_SMALLEST = 1e-6
_SAME_PROPORTIONS = 0.01
"""A page's size is often rounded. Padding it by less than this share would only leave a seam between tiles."""

SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_DRAWING = re.compile(
    "svg|g|a|switch|defs|symbol|use|path|rect|circle|ellipse|line|polyline|polygon|image|text|tspan|textPath|"
    "linearGradient|radialGradient|stop|pattern|clipPath|mask|marker|filter|fe[A-Z][A-Za-z]+"
)
_UNDRAWN = re.compile("foreignObject|mesh.*|hatch|solid[cC]olor|tref|font|set|animate.*")
_UNKNOWN_STYLES = re.compile(
    r"transform-box=(fill|stroke)-box|clip-path=\w+(?<!url)\(|transform=.*(%|3d)|(rotate|scale|translate)=.*[a-z]$|"
    r"shape-inside=url|inline-size=[1-9]|mix-blend-mode=plus|backdrop-filter=.*\(|mask-image=.*\(|[\w-]+=calc\("
)
_STYLE_ONLY = re.compile("mix-blend-mode|isolation|image-rendering|font(-.*)?|marker(-.*)?")
"""resvg reads these, or some of their forms, only from `style`."""
_FILLS_THE_TILE = {"width": "100", "height": "100", "preserveAspectRatio": "none"}
_IMAGES = ("image", "feImage")
_URL = re.compile(r"""url\(\s*["']?\s*([^)"'\s]*)""", re.I)
_PIXELS = {"": 1, "px": 1, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "pt": 96 / 72, "pc": 16}


def cleaned(data: bytes, name: str) -> tuple[bytes, float, float]:
    """The drawing with every style as an attribute and a viewBox that fills the tile, and its width and height."""
    root, lost = _parsed(data), set[str]()
    caveats.warn_of_blend_attributes(root, name)
    try:
        css.apply_styles(root, lost)
    except RecursionError:
        raise ConfigError("has styles that are nested too deeply", "Export it as plain SVG.") from None
    drawing_ids = _drawing_ids(root)
    _strip(root, lost, hidden=False)
    stripped = drawing_ids - _drawing_ids(root)
    lost.update(f"the part '{part[:30]}'" for part in stripped & _ids_used(root))
    images = images_in(root)
    _require_finite(root, {element: image.width * image.height / 10**6 for element, image in images.items()})
    for image in images.values():
        photos.developed(image, name)
    caveats.warn_of_filters(root, name)
    box = _fit_to_page(root, _view_box(root))
    if "text" in lost:
        warn(f"{name} has text, which depends on the fonts that are installed; convert it to paths to fix its look")
    if lost := lost - {"text"}:
        warn(f"{name} is drawn without {', '.join(sorted(lost)[:6])}; export it as plain SVG, or as PNG")
    for key in ("x", "y"):
        root.attrib.pop(key, None)
    root.attrib |= {"viewBox": " ".join(map(repr, box)), **_FILLS_THE_TILE}
    root.attrib = dict(sorted({**root.attrib, "xmlns": SVG}.items()))
    return tostring(root, encoding="utf-8"), box[2], box[3]


def as_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def from_url(url: str) -> bytes:
    """What a data: URL holds. No other kind is ever fetched."""
    head, comma, body = url.partition(",")
    if not head.startswith("data:") or not comma:
        raise css.linked(url)
    try:
        return base64.b64decode(unquote_to_bytes(body)) if head.endswith(";base64") else unquote_to_bytes(body)
    except ValueError:
        raise ConfigError("holds damaged data", "Export it again.") from None


def images_in(root: Element) -> dict[Element, Image]:
    """The embedded images, not yet decoded."""
    found = {}
    for element in root.iter():
        url = element.get("href") or element.get(f"{{{_XLINK}}}href", "#")
        if element.tag.rpartition("}")[2] in _IMAGES and url[:1] != "#":
            if not (image := photos.opened(from_url(url), MAX_MEGAPIXELS)):
                raise ConfigError("holds an image that is damaged, or not PNG or JPEG", "Export it again.")
            found[element] = image
    return found


def _parsed(data: bytes) -> Element:
    # An element has two tags at most. Far more than that is refused before a tree is built of them.
    if data.count(b"<") > 5 * MAX_ELEMENTS:
        raise _too_complex()
    uses = data.count(b"&") - data.count(b"&#")

    def declare(_name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        """Illustrator abbreviates with entities. Those that could fetch a file or multiply are refused."""
        if is_parameter or value is None or "&" in value or len(value) * uses > 4 * MAX_CHARACTERS:
            raise ConfigError("has XML entities that link, nest or run too long", "Export it as plain SVG.")

    parser = XMLParser()
    parser.parser.EntityDeclHandler = declare
    try:
        parser.feed(data.lstrip())
        root: Element = parser.close()
    except ConfigError:
        raise
    except (ParseError, ValueError, LookupError) as error:
        raise _not_an_image(f" ({error})" if b"<svg" in data else "") from None
    level, count = [root], 0
    for _ in range(MAX_DEPTH):
        for element in level:
            element.tag = element.tag.removeprefix(f"{{{SVG}}}")
        count, level = count + len(level), [child for element in level for child in element]
    if level or count > MAX_ELEMENTS:
        raise _too_complex()
    if root.tag != "svg":
        raise _not_an_image("")
    return root


def _not_an_image(detail: str) -> ConfigError:
    return ConfigError(f"is not an image that can be read{detail}", "Save it as SVG, PNG or JPEG.")


def _too_complex() -> ConfigError:
    limits = f"{MAX_ELEMENTS:,} elements, {MAX_CHARACTERS:,} characters of paths or {MAX_DEPTH} levels"
    return ConfigError(f"is past a limit: {limits}", "Simplify it, or export it as PNG.")


def _strip(element: Element, lost: set[str], hidden: bool) -> None:
    """Keep only what draws, and refuse what points outside the file, unless it is on a hidden layer."""
    given, element.attrib = element.attrib, {}
    hidden = hidden or given.get("display") == "none"
    lost = set() if hidden else lost
    for key, value in given.items():
        key = key.removeprefix(f"{{{_XLINK}}}")
        if key != _SPACE and not re.fullmatch(r"(?!on|xml|data-|style$|class$)[a-z][a-z0-9-]*", key, re.I):
            continue
        links = [value] if key == "href" else _URL.findall(value)
        inside = ("#", "data:") if key == "href" and element.tag in _IMAGES else "#"
        if outside := [url for url in links if not url.startswith(inside)]:
            if not hidden and value and (element.tag, key) != ("a", "href"):
                raise css.linked(outside[0])
        elif (element.tag, key) != ("a", "href"):
            element.set(key, value)
            lost.update([f"{key}: {value[:30]}"] if _UNKNOWN_STYLES.match(f"{key}={value[:200]}") else ())
    if style := ";".join(f"{key}:{value}" for key, value in sorted(element.items()) if _STYLE_ONLY.fullmatch(key)):
        element.set("style", style)
    if element.tag == "text" and "".join(element.itertext()).strip():
        lost.add("text")
    if not hidden and any("".join(flow.itertext()).strip() for flow in element.findall("flowRoot")):
        raise ConfigError("has flowed text, which only Inkscape can draw", "Convert the text to paths.")
    lost.update(f"<{child.tag}>" for child in element if _UNDRAWN.fullmatch(child.tag) and element.tag != "switch")
    element[:] = [child for child in element if _DRAWING.fullmatch(child.tag)]
    for child in element:
        _strip(child, lost, hidden)


def _drawing_ids(root: Element) -> set[str]:
    return {
        element.attrib["id"] for element in root.iter() if "id" in element.attrib and _DRAWING.fullmatch(element.tag)
    }


def _links_of(element: Element) -> list[str]:
    """The ids of the parts that an element refers to."""
    urls = [url for key, value in element.items() for url in ([value] if key == "href" else _URL.findall(value))]
    return [url[1:] for url in urls if url.startswith("#")]


def _ids_used(root: Element) -> set[str]:
    return {link for element in root.iter() for link in _links_of(element)}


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
        for inner in (*element, *(target for link in _links_of(element) for target in named.get(link, ()))):
            visit(inner, (*within, element))

    visit(root, ())


def _page_size(root: Element) -> list[float]:
    """The drawing's width and height in pixels, or nothing unless it states both."""
    try:
        lengths = [re.findall(r"^([\d.]+)\s*([a-z]*)$", root.get(key, ""))[0] for key in ("width", "height")]
        size = [float(number) * _PIXELS[unit] for number, unit in lengths]
    except (ValueError, LookupError):
        return []
    return size if all(_SMALLEST <= length < math.inf for length in size) else []


def _view_box(root: Element) -> list[float]:
    try:
        box = [float(n) for n in root.get("viewBox", "").replace(",", " ").split()] or [0.0, 0.0, *_page_size(root)]
    except ValueError:
        box = []
    if len(box) != 4 or not all(map(math.isfinite, box)) or min(box[2:]) < _SMALLEST:
        raise ConfigError("does not say how large it is", 'Give its <svg> a viewBox, such as "0 0 100 100".')
    return box


def _fit_to_page(root: Element, box: list[float]) -> list[float]:
    """The box of the drawing's page. If its viewBox has other proportions, its content moves into an inner <svg>.

    That inner one pads, crops or stretches the content to the page, as `preserveAspectRatio` says.
    """
    page = _page_size(root)
    is_cleaned = _FILLS_THE_TILE.items() <= root.attrib.items()
    if not page or is_cleaned or math.isclose(page[0] / page[1], box[2] / box[3], rel_tol=_SAME_PROPORTIONS):
        return box
    # The page keeps the viewBox's width, so that a line of one unit stays about as thick.
    width, height = box[2], box[2] * page[1] / page[0]
    fitting = {key: root.attrib[key] for key in ("viewBox", "preserveAspectRatio") if key in root.attrib}
    inner = root.makeelement("svg", fitting | {"width": repr(width), "height": repr(height), "overflow": "visible"})
    inner.extend(root)
    root[:] = [inner]
    return [0.0, 0.0, width, height]
