"""An SVG's style sheets applied to its elements, and today's CSS put in the older words that resvg knows."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from PIL import ImageColor

from tileart.runtime.errors import ConfigError

MAX_RULES = 1000
_MAX_CHARACTERS = 2_000_000
_COLOURS = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color")
_PLAIN_COLOUR = re.compile(r"#([0-9a-f]{3}){1,2}|none|inherit|currentcolor|context-(fill|stroke)|url\(.*", re.I | re.S)
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")


def apply_styles(root: Element, lost: set[str]) -> None:
    """Make every style an attribute. What cannot be honoured is named in `lost`."""
    sheets = [sheet.text or "" for sheet in root.iter("style") if _is_css(sheet)]
    if sum(map(len, (*sheets, *(element.get("style", "") for element in root.iter())))) > _MAX_CHARACTERS:
        raise ConfigError(f"has more than the limit of {_MAX_CHARACTERS:,} characters of styles", "Simplify it.")
    rules = [rule for sheet in sheets for rule in tinycss2.parse_stylesheet(sheet, True, True)]
    if len(rules) > MAX_RULES:
        raise ConfigError(f"has more than the limit of {MAX_RULES:,} style rules", "Simplify it.")
    matcher = cssselect2.Matcher()
    for rule in rules:
        prelude = tinycss2.serialize(getattr(rule, "prelude", ())).strip()
        if rule.type == "at-rule" and rule.lower_at_keyword == "import":
            raise linked(prelude)
        if rule.type == "at-rule" and rule.lower_at_keyword != "font-face" and "dark" not in prelude:
            lost.add(f"@{rule.lower_at_keyword[:20]} rules")
        if rule.type == "qualified-rule":
            # Matching backtracks, so a long chain of combinators could take for ever.
            if any(len(re.findall(r"[\s~]+|\(", part.strip())) > 3 for part in prelude.split(",")):
                raise ConfigError("has a style selector of more than four parts", "Use classes.")
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                continue  # as browsers do
            declarations = list(_declarations(rule.content))
            for selector in selectors:
                matcher.add_selector(selector, declarations)
    styled: dict[Element, dict[str, str]] = {}
    variables: dict[Element | None, dict[str, str]] = {None: {}}
    for node in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        element = node.etree_element
        found = [entry for *_, pseudo, entries in matcher.match(node) if not pseudo for entry in entries]
        found = sorted([*found, *_declarations(element.get("style", ""))], key=lambda entry: entry[0])
        inherited = variables[node.parent and node.parent.etree_element]
        own = {key: value for _, key, value in found if key.startswith("--") and len(value) < 200}
        variables[element] = inherited | own if own and len(inherited) < MAX_RULES else inherited
        # The shorthand `marker` is a style, and means nothing as an attribute.
        pairs = [*(pair for pair in element.items() if pair[0] != "marker"), *((key, value) for _, key, value in found)]
        plain = ((key, _plain(key, value.strip(), variables[element], lost)) for key, value in pairs)
        styled[element] = {key: value for key, value in plain if value is not None}
    for element, style in styled.items():
        element.attrib = style


def linked(target: str) -> ConfigError:
    return ConfigError(f"links to '{target[:60]}'", "Artwork must stand alone: embed what it links to.")


def _is_css(sheet: Element) -> bool:
    return sheet.get("type", "").strip().lower() in ("", "text/css")


def _in_hex(colour: str) -> str:
    """Any CSS colour in sRGB. Where SVG 1.1 gives a colour of an ICC profile, the plain one before it is taken."""
    from coloraide import Color

    parsed = Color(colour.partition("icc-color")[0].strip())
    if parsed.space() == "hsl":
        parsed.set("saturation", min(parsed["saturation"], 1))  # as browsers do
    return parsed.convert("srgb").to_string(hex=True, fit="clip")


def _declarations(css: Any) -> Iterator[tuple[bool, str, str]]:
    for found in tinycss2.parse_declaration_list(css, skip_comments=True):
        if found.type == "declaration":
            yield found.important, found.lower_name, tinycss2.serialize(found.value)


def _plain(key: str, value: str, variables: dict[str, str], lost: set[str]) -> str | None:
    """The value as SVG 1.1 writes it. None drops it, so that an earlier one holds, as in a browser."""
    for _ in range(4):  # a variable may be set to another
        value = _VARIABLE.sub(lambda use: variables.get(use[1].lower(), use[2] or "inherit").strip(), value, count=4)
    try:
        if key in _COLOURS and not _PLAIN_COLOUR.fullmatch(value) and value not in ImageColor.colormap:
            return _in_hex(value)
        if key == "transform" and re.search(r"[\d.](deg|g?rad|turn|px)|(translate|scale)[XY]", value):
            from svgelements import Matrix

            matrix = Matrix(value)
            return f"matrix({' '.join(repr(float(matrix[n])) for n in range(6))})"
    except (ValueError, TypeError, LookupError, ArithmeticError):
        lost.add(f"the {key} '{value[:40]}'")
        return None
    return "currentColor" if value.lower() == "currentcolor" else value
