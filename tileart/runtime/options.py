"""What every options model is built from: forgiving names, strict keys, and the common kinds of value.

A section of a config is read into a subclass of `Options`, which is a pydantic model, by `validate`. Keys and choices
may be spelt in any way that `normalise_name` makes the same. An unknown key is an error, with the nearest as a remedy.
The annotated types near the end, such as `Share` and `Line`, are for fields that many models have.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, TypeVar, Union, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from tileart.runtime.conditions import ModelConditions
from tileart.runtime.errors import ConfigError, TileartError, about, suggest
from tileart.runtime.pupils import unquoted_slot_as_text

_SPELLING_MARKS = "\u200c\u200d\u200e\u200f"
"""The two joiners and the two marks of direction, which Persian, Hebrew and Indic text need."""
_ALSO_KNOWN_AS = {
    "recursivebacktracker": "backtracker",
    "recursivedivision": "division",
    "wrapped": "wrap",
    "usletter": "letter",
    "uslegal": "legal",
    **{f"dina{size}": f"a{size}" for size in range(7)},
}
_UNSEEN_CATEGORIES = ("Cc", "Cf", "Cs")
"""Unicode's categories of controls, formatting marks and surrogates."""
_MOST_PATH_PARTS = 100


def normalise_name(name: object) -> str:
    """A name without what people vary: case, separators, American spellings, and a few longer forms."""
    word = re.sub(r"[\s_\u2010-\u2015-]", "", unicodedata.normalize("NFKC", str(name)).lower())
    word = word.replace("color", "colour").replace("center", "centre")
    return _ALSO_KNOWN_AS.get(word, word)


def pick(value: object, choices: Iterable[str], what: str) -> str:
    """The choice that the user means."""
    names = {normalise_name(choice): choice for choice in choices}
    if normalise_name(value) not in names:
        raise ConfigError(f"unknown {what} '{value}'", suggest(str(value), names.values()))
    return names[normalise_name(value)]


class Options(BaseModel):
    """The base of every model of settings. It is immutable, and refuses keys that it does not know."""

    # Deferred, so that a run pays only for the models that it uses.
    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, coerce_numbers_to_str=True, allow_inf_nan=False
    )
    bare_word: ClassVar[bool] = False
    """Whether a lone value may stand for the first key."""
    conditions: ClassVar[ModelConditions] = ()
    """When settings have no effect or are refused, judging by these options alone. They add to those of its bases."""

    @model_validator(mode="before")
    @classmethod
    def _normalise_keys(cls, given: object) -> object:
        """Spell each key as the model does, and drop those with no value, before pydantic sees them."""
        if isinstance(given, cls):
            return given
        if not isinstance(given, Mapping):
            first = next(iter(cls.model_fields), "key")
            if not cls.bare_word:
                raise ConfigError(f"expected keys and values, but found {describe(given)}", f"Write {{{first}: …}}.")
            given = {first: given}
        tidy: dict[str, object] = {}
        for spelling, value in given.items():
            with about(str(spelling)):
                key = pick(spelling, cls.model_fields, "key")
                if key in tidy:
                    raise ConfigError(f"'{key}' is given twice", "Remove one of them.")
                if value is not None:
                    expected_type = _bare_type(cls.model_fields[key].annotation)
                    tidy[key] = _normalise_value(value, expected_type, key)
        return tidy


def _bare_type(annotation: object) -> object:
    """A field's one type, without its constraints or the choice of leaving it out."""
    if get_origin(annotation) in (Union, UnionType):
        members = [member for member in get_args(annotation) if member is not NoneType]
        annotation = members[0] if len(members) == 1 else None
    return get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation


def _normalise_value(value: object, expected_type: object, key: str) -> object:
    """Spell a choice as the model does, and a number as Python does. Other values are passed on."""
    if get_origin(expected_type) is Literal:
        return pick(value, get_args(expected_type), key.replace("_", " "))
    if expected_type in (int, float):
        return plain_number(value, whole=expected_type is int)
    return value


def describe(value: object) -> str:
    """A few words for a value of any size, to follow "found" in a message."""
    if isinstance(value, Mapping):
        return "keys and values"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    return "nothing" if value is None else f"'{str(value)[:60]}'"


@dataclass(frozen=True)
class Folder:
    """Where relative paths start, and the files that were named so far."""

    path: Path = Path()
    named: list[Path] = field(default_factory=list)

    def find(self, name: object) -> Path:
        """The path of a file that a config names. It is added to `named`, so that no output replaces it."""
        given = Path(str(name).strip().replace("\\", "/"))
        with suppress(RuntimeError, ValueError):  # a name such as ~draft.png, which is no one's home folder
            given = given.expanduser()
        path = _as_on_disk(self.path / given)
        self.named.append(path)
        return path


def _as_on_disk(path: Path) -> Path:
    """The path as the disk spells it, which may not be as it was typed.

    macOS stores accents apart from their letters, and puts a narrow space in the names of screenshots.
    """
    with suppress(OSError, ValueError):
        if path.name and len(path.parts) < _MOST_PATH_PARTS and not path.exists():
            folder = _as_on_disk(path.parent)
            name = unicodedata.normalize("NFKC", path.name)
            alike = [near for near in folder.iterdir() if unicodedata.normalize("NFKC", near.name) == name]
            return alike[0] if len(alike) == 1 else folder / path.name
    return path


_Model = TypeVar("_Model", bound=BaseModel)
_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text",
    "tuple": "a list in [square brackets]",
    "list": "a list in [square brackets]",
    "dict": "keys and values",
}
"""Our words for what was expected, by the first word of pydantic's type of error."""


def validate(model: type[_Model], given: object, folder: Folder | None = None) -> _Model:
    """Build a model, turning pydantic's first complaint into one of our messages."""
    try:
        return model.model_validate(given, context=folder or Folder())
    except ValidationError as failure:
        complaint = failure.errors()[0]
    setting = tuple(complaint["loc"])
    context = complaint.get("ctx", {})
    given_in_words = describe(complaint["input"])

    our_error = context.get("error")
    if isinstance(our_error, TileartError):
        our_error.setting = (*setting, *our_error.setting)
        raise our_error
    if complaint["type"] == "missing":
        raise ConfigError("this is required", "Add it.", setting=setting)
    for bound, words in (("ge", "at least"), ("gt", "more than"), ("le", "at most"), ("lt", "less than")):
        if bound in context:
            remedy = f"It must be {words} {context[bound]:,}."
            raise ConfigError(f"{given_in_words} is out of range", remedy, setting=setting)
    for bound, words in (("min_length", "at least"), ("max_length", "at most")):
        if bound in context:
            raise ConfigError("the length is wrong", f"It must be {words} {context[bound]:,} long.", setting=setting)
    expected = _EXPECTED.get(complaint["type"].split("_")[0], "something else")
    raise ConfigError(f"found {given_in_words}", f"Write {expected} here.", setting=setting)


def _share(value: object) -> object:
    """Read a percentage as a fraction. Anything else is left for pydantic to read as a number."""
    text = str(value).strip().replace(",", ".")
    return float(text[:-1]) / 100 if re.fullmatch(r"\d+(\.\d+)?\s*%", text) else text


def _line(text: str, kept: str = _SPELLING_MARKS) -> str:
    """One line, with accents joined to their letters as the font has them, and nothing unseen but what is `kept`."""
    line = " ".join(text.split())
    line = "".join(
        letter for letter in line if letter in kept or unicodedata.category(letter) not in _UNSEEN_CATEGORIES
    )
    return unicodedata.normalize("NFC", line) if line.strip(kept) else ""


def _lines(text: str) -> str:
    return "\n".join(map(_line, text.splitlines())).strip("\n")


def _name(text: str) -> str:
    if not (name := _line(text, kept="")).strip():
        raise ConfigError("this name is blank", "Give it a letter or a digit.")
    return name


def _cell(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ConfigError(f"expected a cell, but found {describe(value)}", "Write [row, column], counting from 0.")
    return value


def _input_file(value: object, info: ValidationInfo) -> Path:
    if not isinstance(value, str | Path):
        raise ConfigError(f"expected a file name, but found {describe(value)}", "Name one file.")
    return (info.context or Folder()).find(value)


def switch(on: object, off: object) -> BeforeValidator:
    """Let the words for yes and no stand for these two values of a setting that has others as well."""
    words = dict.fromkeys(("true", "yes", "on"), on) | dict.fromkeys(("false", "no", "off", "none"), off)
    return BeforeValidator(
        lambda value: words.get(normalise_name(value), value) if isinstance(value, str | bool) else value
    )


def as_list(value: object) -> object:
    """Let `a`, `a b` and `a, b` stand for lists."""
    if isinstance(value, str | int):
        return str(value).replace(",", " ").split()
    return value


def shown_as(*types: str, **schema: Any) -> WithJsonSchema:
    """The JSON Schema of a value that we parse ourselves.

    Some keywords, such as `control` and `files`, are for the studio. Its `design/controls/schema.js` lists them.
    """
    return WithJsonSchema({"type": list(types), **schema})


def a_file(kind: str) -> WithJsonSchema:
    """The JSON Schema of a file's name."""
    return shown_as("string", format="path", files=kind)


Share = Annotated[float, Field(ge=0, le=1), BeforeValidator(_share), shown_as("number", "string", format="share")]
Line = Annotated[str, Field(max_length=500), AfterValidator(_line), shown_as("string", "number")]
Lines = Annotated[
    str,
    Field(max_length=500),
    BeforeValidator(unquoted_slot_as_text),
    AfterValidator(_lines),
    shown_as("string", "number"),
]
Name = Annotated[str, Field(min_length=1, max_length=100), AfterValidator(_name), shown_as("string", "integer")]
Names = Annotated[tuple[Name, ...], BeforeValidator(as_list), shown_as("array", "string", "integer")]
CellValue = Annotated[
    tuple[int, int], BeforeValidator(_cell), shown_as("array", control="pair", parts=["Row", "Column"])
]
InputFile = Annotated[Path, BeforeValidator(_input_file)]


def plain_number(value: object, whole: bool = False) -> object:
    """A number with a decimal comma as Python reads it. Anything else is passed on."""
    if not isinstance(value, str):
        return value
    text = value.strip()
    # Countries differ on whether the mark in 1,500 or 1.500 parts the thousands or the decimals.
    ambiguous = r"[1-9]\d{0,2}[.,]\d{3}" if whole else r"[1-9]\d{0,2},\d{3}"
    if re.fullmatch(ambiguous, text):
        as_thousands = re.sub("[.,]", "", text)
        as_decimal = float(text.replace(",", "."))
        raise ConfigError(f"'{text}' could mean {as_thousands} or {as_decimal:g}", "Write the one that you mean.")
    has_decimal_comma = not whole and re.fullmatch(r"-?\d*,\d+", text)
    return text.replace(",", ".") if has_decimal_comma else text
