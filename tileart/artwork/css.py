"""An SVG's style sheets applied to its elements, and today's CSS put in the older words that resvg knows.

Each element takes, in rising order of strength, its own attributes, the rules that match it, its `style`, and whatever
of those is `!important`. The winners become its attributes, so nothing later needs to know any CSS.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from PIL import ImageColor

from tileart.runtime.errors import ConfigError

_MAX_RULES = 1000
_MAX_CHARACTERS = 2_000_000
_MAX_SELECTOR_PARTS = 4
_MAX_VARIABLES = 1000
_MAX_VARIABLE_LENGTH = 200
_MAX_SUBSTITUTIONS = 4
"""How many variables in a value are replaced at a time, and how many times over. More could multiply without end."""

_COLOUR_KEYS = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color")
_PLAIN_COLOUR = re.compile(r"#([0-9a-f]{3}){1,2}|none|inherit|currentcolor|context-(fill|stroke)|url\(.*", re.I | re.S)
_VARIABLE = re.compile(r"var\(\s*(?P<name>--[\w-]+)\s*(?:,(?P<fallback>(?:[^()]|\([^()]*\))*))?\)")
_CSS_ONLY_TRANSFORM = re.compile(r"[\d.](deg|g?rad|turn|px)|(translate|scale)[XY]")
_BETWEEN_SELECTOR_PARTS = re.compile(r"[\s~]+|\(")


class _Declaration(NamedTuple):
    key: str
    value: str
    is_important: bool


def apply_styles(root: Element, lost: set[str]) -> None:
    """Make every style an attribute. What cannot be honoured is named in `lost`."""
    matcher = _matcher_for(_read_rules(root), lost)
    attributes_of: dict[Element, dict[str, str]] = {}
    variables_of: dict[Element, dict[str, str]] = {}
    for node in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        element = node.etree_element
        declarations = _cascade(node, matcher)
        inherited = variables_of[node.parent.etree_element] if node.parent else {}
        variables_of[element] = _add_variables(inherited, declarations)
        attributes_of[element] = _attributes(element, declarations, variables_of[element], lost)

    # Selectors may look at attributes, so none is changed until all are matched.
    for element, attributes in attributes_of.items():
        element.attrib = attributes


def link_error(target: str) -> ConfigError:
    """The error for a drawing that refers to something outside its file."""
    return ConfigError(f"links to '{target[:60]}'", "Artwork must stand alone: embed what it links to.")


def id_in_url(value: str) -> str:
    """The id that a value such as `url("#shadow")` refers to, or nothing."""
    return value.partition("#")[2].strip("\"') ")


def _read_rules(root: Element) -> list[Any]:
    """The rules of all the style sheets, as tinycss2 parses them."""
    sheets = [sheet.text or "" for sheet in root.iter("style") if _is_css(sheet)]
    inline_styles = [element.get("style", "") for element in root.iter()]
    if sum(map(len, sheets + inline_styles)) > _MAX_CHARACTERS:
        raise ConfigError(f"has more than the limit of {_MAX_CHARACTERS:,} characters of styles", "Simplify it.")

    rules = []
    for sheet in sheets:
        rules += tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True)
    if len(rules) > _MAX_RULES:
        raise ConfigError(f"has more than the limit of {_MAX_RULES:,} style rules", "Simplify it.")
    return rules


def _is_css(sheet: Element) -> bool:
    return sheet.get("type", "").strip().lower() in ("", "text/css")


def _matcher_for(rules: list[Any], lost: set[str]) -> Any:
    """A cssselect2 matcher that gives the declarations of the rules that match an element."""
    matcher = cssselect2.Matcher()
    for rule in rules:
        if rule.type == "at-rule":
            _skip_at_rule(rule, lost)
        elif rule.type == "qualified-rule":
            declarations = list(_parse_declarations(rule.content))
            for selector in _compile_selectors(rule):
                matcher.add_selector(selector, declarations)
    return matcher


def _skip_at_rule(rule: Any, lost: set[str]) -> None:
    """No at-rule is obeyed. An import is refused, and any other is reported if it could change the print."""
    keyword = rule.lower_at_keyword
    prelude = tinycss2.serialize(rule.prelude).strip()
    if keyword == "import":
        raise link_error(prelude)
    is_for_dark_mode = "dark" in prelude
    if keyword != "font-face" and not is_for_dark_mode:
        lost.add(f"@{keyword[:20]} rules")


def _compile_selectors(rule: Any) -> list[Any]:
    # Matching backtracks, so a long chain of combinators could take for ever.
    for selector in tinycss2.serialize(rule.prelude).split(","):
        if len(_BETWEEN_SELECTOR_PARTS.split(selector.strip())) > _MAX_SELECTOR_PARTS:
            raise ConfigError("has a style selector of more than four parts", "Use classes.")
    try:
        return list(cssselect2.compile_selector_list(rule.prelude))
    except cssselect2.SelectorError:
        return []  # as browsers do


def _parse_declarations(css: Any) -> Iterator[_Declaration]:
    for entry in tinycss2.parse_declaration_list(css, skip_comments=True):
        if entry.type == "declaration":
            yield _Declaration(entry.lower_name, tinycss2.serialize(entry.value), entry.important)


def _cascade(node: Any, matcher: Any) -> list[_Declaration]:
    """The declarations that apply to an element, the weakest first."""
    declarations: list[_Declaration] = []
    for _specificity, _order, pseudo_element, of_the_rule in matcher.match(node):
        if not pseudo_element:
            declarations += of_the_rule
    declarations += _parse_declarations(node.etree_element.get("style", ""))
    return sorted(declarations, key=lambda declaration: declaration.is_important)


def _add_variables(inherited: dict[str, str], declarations: list[_Declaration]) -> dict[str, str]:
    """The custom properties that are in force on an element."""
    declared = {
        key: value for key, value, _ in declarations if key.startswith("--") and len(value) < _MAX_VARIABLE_LENGTH
    }
    if not declared or len(inherited) >= _MAX_VARIABLES:
        return inherited
    return inherited | declared


def _attributes(
    element: Element, declarations: list[_Declaration], variables: Mapping[str, str], lost: set[str]
) -> dict[str, str]:
    """An element's attributes, with its declarations among them."""
    # The shorthand `marker` is a style, and means nothing as an attribute.
    settings = [(key, value) for key, value in element.items() if key != "marker"]
    settings += [(key, value) for key, value, _ in declarations]

    attributes = {}
    for key, written in settings:
        value = _substitute_variables(written.strip(), variables)
        try:
            attributes[key] = _as_svg_1_1(key, value)
        except (ValueError, TypeError, LookupError, ArithmeticError):
            lost.add(f"the {key} '{value[:40]}'")  # an earlier value holds, as in a browser
    return attributes


def _substitute_variables(value: str, variables: Mapping[str, str]) -> str:
    def value_of(use: re.Match[str]) -> str:
        return variables.get(use["name"].lower(), use["fallback"] or "inherit").strip()

    for _ in range(_MAX_SUBSTITUTIONS):  # a variable may be set to another
        value = _VARIABLE.sub(value_of, value, count=_MAX_SUBSTITUTIONS)
    return value


def _as_svg_1_1(key: str, value: str) -> str:
    """The value as SVG 1.1 writes it."""
    if key in _COLOUR_KEYS and not _PLAIN_COLOUR.fullmatch(value) and value not in ImageColor.colormap:
        return _as_hex(value)
    if key == "transform" and _CSS_ONLY_TRANSFORM.search(value):
        return _as_matrix(value)
    if value.lower() == "currentcolor":
        return "currentColor"
    return value


def _as_hex(colour: str) -> str:
    """Any CSS colour in sRGB. Where SVG 1.1 gives a colour of an ICC profile, the plain one before it is taken."""
    from coloraide import Color

    parsed = Color(colour.partition("icc-color")[0].strip())
    if parsed.space() == "hsl":
        parsed.set("saturation", min(parsed["saturation"], 1))  # as browsers do
    return parsed.convert("srgb").to_string(hex=True, fit="clip")


def _as_matrix(transform: str) -> str:
    from svgelements import Matrix

    matrix = Matrix(transform)
    numbers = (matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f)
    return f"matrix({' '.join(repr(float(number)) for number in numbers)})"
