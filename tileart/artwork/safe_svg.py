"""A user's SVG, reduced to a drawing that stands alone: no script, links, entities, style sheets or endless reuse.

`clean_svg` parses it within limits, turns its styles into attributes, strips whatever does not draw, follows its
references to see that they end, and gives it a viewBox that is its page. Cleaning a cleaned drawing changes nothing, so
the copy in a layout file is read in the same way.
"""

import base64
import math
import re
from collections import defaultdict
from typing import NamedTuple
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml.ElementTree import XMLParser
from PIL.Image import Image

from tileart.artwork import caveats, css, photos
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import warn

MAX_MEGABYTES = 16
_MAX_ELEMENTS = 10_000
"""Counting each `use` as all that it stands for."""
_MAX_DEPTH = 50
_MAX_CHARACTERS = 1_000_000
"""Of path data and other attributes, counted likewise. Embedded images are apart."""
_MAX_SHOWN_MEGAPIXELS = 200
_MAX_TAGS = 5 * _MAX_ELEMENTS
"""An element has two tags at most. Far more than that is refused before a tree is built of them."""
_MAX_ENTITY_CHARACTERS = 4 * _MAX_CHARACTERS
_MOST_LOSSES_NAMED = 6
_SMALLEST_PAGE = 1e-6
_SAME_PROPORTIONS = 0.01
"""A page's size is often rounded. Padding it by less than this share would only leave a seam between tiles."""

SVG_NAMESPACE = "http://www.w3.org/2000/svg"
# ElementTree puts a name's namespace before it, in braces.
_SVG_PREFIX = "{" + SVG_NAMESPACE + "}"
_XLINK_PREFIX = "{http://www.w3.org/1999/xlink}"
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"

_DRAWING_TAG = re.compile(
    "svg|g|a|switch|defs|symbol|use|path|rect|circle|ellipse|line|polyline|polygon|image|text|tspan|textPath|"
    "linearGradient|radialGradient|stop|pattern|clipPath|mask|marker|filter|fe[A-Z][A-Za-z]+"
)
_UNSUPPORTED_TAG = re.compile("foreignObject|mesh.*|hatch|solid[cC]olor|tref|font|set|animate.*")
_SAFE_ATTRIBUTE = re.compile(r"(?!on|xml|data-|style$|class$)[a-z][a-z0-9-]*", re.I)
_UNSUPPORTED_STYLE = re.compile(
    r"transform-box=(fill|stroke)-box|clip-path=\w+(?<!url)\(|transform=.*(%|3d)|(rotate|scale|translate)=.*[a-z]$|"
    r"shape-inside=url|inline-size=[1-9]|mix-blend-mode=plus|backdrop-filter=.*\(|mask-image=.*\(|[\w-]+=calc\("
)
_STYLE_ONLY = re.compile("mix-blend-mode|isolation|image-rendering|font(-.*)?|marker(-.*)?")
"""resvg reads these, or some of their forms, only from `style`."""
_FILLS_THE_TILE = {"width": "100", "height": "100", "preserveAspectRatio": "none"}
_IMAGE_TAGS = ("image", "feImage")
_URL = re.compile(r"""url\(\s*["']?\s*([^)"'\s]*)""", re.I)
_LENGTH = re.compile(r"([\d.]+)\s*([a-z]*)$")
_PIXELS_PER_UNIT = {"": 1, "px": 1, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "pt": 96 / 72, "pc": 16}


class CleanSvg(NamedTuple):
    """A drawing that is safe to store and to draw, and the size of its page in its own units."""

    data: bytes
    width: float
    height: float


def clean_svg(data: bytes, name: str) -> CleanSvg:
    """Make a drawing safe, and warn under `name` of whatever it loses."""
    root = _parse(data)
    lost: set[str] = set()  # what the drawing has that will not be drawn, in the words of the warning
    caveats.warn_of_blend_attributes(root, name)
    try:
        css.apply_styles(root, lost)
    except RecursionError:
        raise ConfigError("has styles that are nested too deeply", "Export it as plain SVG.") from None

    ids_before = _drawing_ids(root)
    _strip(root, lost, is_hidden=False)
    stripped_ids = ids_before - _drawing_ids(root)
    lost.update(f"the part '{part[:30]}'" for part in stripped_ids & _ids_used(root))

    images = images_in(root)
    _require_finite(root, images)
    for image in images.values():
        photos.decode(image, name)  # to find any damage while the file's name is known
    caveats.warn_of_filters(root, name)
    left, top, width, height = _fit_to_page(root, _view_box(root))
    _warn_of_losses(lost, name)

    for key in ("x", "y"):
        root.attrib.pop(key, None)
    root.attrib |= {"viewBox": f"{left!r} {top!r} {width!r} {height!r}", "xmlns": SVG_NAMESPACE, **_FILLS_THE_TILE}
    root.attrib = dict(sorted(root.attrib.items()))
    return CleanSvg(tostring(root, encoding="utf-8"), width, height)


def _warn_of_losses(lost: set[str], name: str) -> None:
    if "text" in lost:
        warn(f"{name} has text, which depends on the fonts that are installed; convert it to paths to fix its look")
    undrawn = sorted(lost - {"text"})
    if undrawn:
        warn(f"{name} is drawn without {', '.join(undrawn[:_MOST_LOSSES_NAMED])}; export it as plain SVG, or as PNG")


def as_url(media_type: str, data: bytes) -> str:
    """A data: URL that holds these bytes."""
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def from_url(url: str) -> bytes:
    """What a data: URL holds. No other kind is ever fetched."""
    head, comma, body = url.partition(",")
    if not head.startswith("data:") or not comma:
        raise css.link_error(url)
    try:
        data = unquote_to_bytes(body)
        return base64.b64decode(data) if head.endswith(";base64") else data
    except ValueError:
        raise ConfigError("holds damaged data", "Export it again.") from None


def images_in(root: Element) -> dict[Element, Image]:
    """The embedded images, not yet decoded, by their elements."""
    images = {}
    for element in root.iter():
        url = element.get("href") or element.get(f"{_XLINK_PREFIX}href", "#")
        if local_name(element) not in _IMAGE_TAGS or url.startswith("#"):
            continue
        image = photos.open_image(from_url(url))
        if image is None:
            raise ConfigError("holds an image that is damaged, or not PNG or JPEG", "Export it again.")
        images[element] = image
    return images


def local_name(element: Element) -> str:
    """An element's tag without its namespace."""
    return element.tag.rpartition("}")[2]


def _parse(data: bytes) -> Element:
    """The root of an SVG that is within the limits, with SVG's own namespace taken off its tags."""
    if data.count(b"<") > _MAX_TAGS:
        raise _too_complex()
    root = _parse_xml(data)

    generation = [root]
    element_count = 0
    for _ in range(_MAX_DEPTH):
        for element in generation:
            element.tag = element.tag.removeprefix(_SVG_PREFIX)
        element_count += len(generation)
        generation = [child for element in generation for child in element]
    if generation or element_count > _MAX_ELEMENTS:
        raise _too_complex()
    if root.tag != "svg":
        raise _not_an_image()
    return root


def _parse_xml(data: bytes) -> Element:
    """Parse XML. Illustrator abbreviates with entities, so only those that could fetch or multiply are refused."""
    entity_uses = data.count(b"&") - data.count(b"&#")

    def check_entity(_name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if is_parameter or value is None or "&" in value or len(value) * entity_uses > _MAX_ENTITY_CHARACTERS:
            raise ConfigError("has XML entities that link, nest or run too long", "Export it as plain SVG.")

    parser = XMLParser()
    parser.parser.EntityDeclHandler = check_entity
    try:
        parser.feed(data.lstrip())
        root: Element = parser.close()
    except ConfigError:
        raise
    except (ParseError, ValueError, LookupError) as error:
        raise _not_an_image(f" ({error})" if b"<svg" in data else "") from None
    return root


def _not_an_image(detail: str = "") -> ConfigError:
    return ConfigError(f"is not an image that can be read{detail}", "Save it as SVG, PNG or JPEG.")


def _too_complex() -> ConfigError:
    limits = f"{_MAX_ELEMENTS:,} elements, {_MAX_CHARACTERS:,} characters of paths or {_MAX_DEPTH} levels"
    return ConfigError(f"is past a limit: {limits}", "Simplify it, or export it as PNG.")


def _strip(element: Element, lost: set[str], is_hidden: bool) -> None:
    """Keep only what draws, in an element and all within it. Nothing on a hidden layer is refused or reported."""
    is_hidden = is_hidden or element.get("display") == "none"
    if is_hidden:
        lost = set()
    _strip_attributes(element, lost, is_hidden)

    if element.tag == "text" and has_words(element):
        lost.add("text")
    if not is_hidden and any(map(has_words, element.findall("flowRoot"))):
        raise ConfigError("has flowed text, which only Inkscape can draw", "Convert the text to paths.")
    if element.tag != "switch":  # which offers something else to draw instead
        lost.update(f"<{child.tag}>" for child in element if _UNSUPPORTED_TAG.fullmatch(child.tag))

    element[:] = [child for child in element if _DRAWING_TAG.fullmatch(child.tag)]
    for child in element:
        _strip(child, lost, is_hidden)


def _strip_attributes(element: Element, lost: set[str], is_hidden: bool) -> None:
    """Keep only an element's harmless attributes, and refuse any that points outside the file."""
    kept = {}
    for full_key, value in element.items():
        key = full_key.removeprefix(_XLINK_PREFIX)
        is_safe = key == _XML_SPACE or _SAFE_ATTRIBUTE.fullmatch(key)
        is_hyperlink = element.tag == "a" and key == "href"
        if not is_safe or is_hyperlink:
            continue

        may_embed = key == "href" and element.tag in _IMAGE_TAGS
        allowed_starts = ("#", "data:") if may_embed else ("#",)
        outside_urls = [url for url in _urls_in(key, value) if not url.startswith(allowed_starts)]
        if outside_urls:
            if value and not is_hidden:
                raise css.link_error(outside_urls[0])
            continue

        kept[key] = value
        if _UNSUPPORTED_STYLE.match(f"{key}={value[:200]}"):
            lost.add(f"{key}: {value[:30]}")

    style = ";".join(f"{key}:{value}" for key, value in sorted(kept.items()) if _STYLE_ONLY.fullmatch(key))
    if style:
        kept["style"] = style
    element.attrib = kept


def has_words(element: Element) -> bool:
    """Whether there is any text in an element, other than white space."""
    return bool("".join(element.itertext()).strip())


def _urls_in(key: str, value: str) -> list[str]:
    return [value] if key == "href" else _URL.findall(value)


def _drawing_ids(root: Element) -> set[str]:
    """The ids of the elements that draw."""
    drawing_elements = (element for element in root.iter() if _DRAWING_TAG.fullmatch(element.tag))
    return {element.attrib["id"] for element in drawing_elements if "id" in element.attrib}


def _ids_used_by(element: Element) -> list[str]:
    """The ids of the parts that an element refers to."""
    urls = [url for key, value in element.items() for url in _urls_in(key, value)]
    return [url.removeprefix("#") for url in urls if url.startswith("#")]


def _ids_used(root: Element) -> set[str]:
    return {used_id for element in root.iter() for used_id in _ids_used_by(element)}


def _require_finite(root: Element, images: dict[Element, Image]) -> None:
    """Follow every reference as a renderer would, and stop at a circle or a limit."""
    elements_by_id: dict[str, list[Element]] = defaultdict(list)
    for element in root.iter():
        if element.get("id"):
            elements_by_id[element.attrib["id"]].append(element)
    element_count = 0
    characters = 0
    megapixels = 0.0

    def visit(element: Element, ancestors: tuple[Element, ...]) -> None:
        nonlocal element_count, characters, megapixels
        if element in ancestors:
            raise ConfigError(f"has a part, '{element.get('id', element.tag)}', that uses itself", "Unlink the copy.")

        element_count += 1
        characters += sum(len(value) for key, value in element.items() if key != "href")
        characters += len((element.text or "").strip())
        if element_count > _MAX_ELEMENTS or characters > _MAX_CHARACTERS or len(ancestors) > _MAX_DEPTH:
            raise _too_complex()
        if element in images:
            megapixels += images[element].width * images[element].height / 10**6
        if megapixels > _MAX_SHOWN_MEGAPIXELS:
            raise ConfigError(
                f"has images that come to more than the limit of {_MAX_SHOWN_MEGAPIXELS} megapixels, counting copies",
                "Use smaller ones, or export it as PNG.",
            )

        targets = [target for used_id in _ids_used_by(element) for target in elements_by_id[used_id]]
        for inner in (*element, *targets):
            visit(inner, (*ancestors, element))

    visit(root, ())


def _page_size(root: Element) -> tuple[float, float] | None:
    """The drawing's width and height in pixels, if it states both."""
    width = _in_pixels(root.get("width", ""))
    height = _in_pixels(root.get("height", ""))
    if width is None or height is None:
        return None
    return width, height


def _in_pixels(length: str) -> float | None:
    """A side of the page, such as `25mm`, or None if it is not a usable, absolute length."""
    match = _LENGTH.match(length)
    if not match:
        return None
    number, unit = match.groups()
    try:
        pixels = float(number) * _PIXELS_PER_UNIT[unit]
    except (ValueError, KeyError):
        return None
    return pixels if _SMALLEST_PAGE <= pixels < math.inf else None


def _view_box(root: Element) -> list[float]:
    """The left, top, width and height of the drawing's viewBox or, if it has none, of its page."""
    try:
        box = split_numbers(root.get("viewBox", ""))
    except ValueError:
        raise _no_size() from None
    if not box and (page_size := _page_size(root)):
        box = [0.0, 0.0, *page_size]
    if len(box) != 4 or not all(map(math.isfinite, box)) or min(box[2:]) < _SMALLEST_PAGE:
        raise _no_size()
    return box


def split_numbers(text: str) -> list[float]:
    """The numbers in an attribute, which has spaces or commas between them."""
    return [float(word) for word in text.replace(",", " ").split()]


def _no_size() -> ConfigError:
    return ConfigError("does not say how large it is", 'Give its <svg> a viewBox, such as "0 0 100 100".')


def _fit_to_page(root: Element, view_box: list[float]) -> list[float]:
    """The box of the drawing's page. If its viewBox has other proportions, its content moves into an inner <svg>.

    That inner one pads, crops or stretches the content to the page, as `preserveAspectRatio` says.
    """
    page_size = _page_size(root)
    is_clean_already = _FILLS_THE_TILE.items() <= root.attrib.items()
    if page_size is None or is_clean_already:
        return view_box
    page_width, page_height = page_size
    *_, view_width, view_height = view_box
    if math.isclose(page_width / page_height, view_width / view_height, rel_tol=_SAME_PROPORTIONS):
        return view_box

    # The page keeps the viewBox's width, so that a line of one unit stays about as thick.
    width = view_width
    height = view_width * page_height / page_width
    fitting = {key: root.attrib[key] for key in ("viewBox", "preserveAspectRatio") if key in root.attrib}
    inner = root.makeelement("svg", fitting | {"width": repr(width), "height": repr(height), "overflow": "visible"})
    inner.extend(root)
    root[:] = [inner]
    return [0.0, 0.0, width, height]
