"""Reading YAML so that nothing is guessed: every value stays text until its setting says what it is.

YAML's own typing would turn `no` into false, `0110` into 72 and `16:9` into 969. So the data is built here from
PyYAML's events. On the way, each setting's line is noted, and what YAML would silently misread is refused.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from tileart.config.scanner import NO_KEY, Scanner, lost_hash_error
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import warn
from tileart.runtime.files import read_text, without_paste_marks
from tileart.runtime.options import normalise_name
from tileart.runtime.source import ConfigSource

MAX_MEGABYTES = 1
_MAX_DEPTH = 20
_MAX_VALUES = 200_000
"""Counting an alias as all that it stands for."""

LONE_LINE = re.compile(r"(\w+)(?::|\s*=| )(?!.*\.[a-zA-Z]+$)")
"""What may be a key that has lost its colon or the space after it, and is no file's name."""

_PRINTED_KEYS = {"title", "subtitle", "instructions", "text", "words"}
"""The keys whose values go on the page as they are typed."""
_DRAWN_KEYS = {"mask", "cells", "shape"}
"""The keys whose values may be rows of `#` and `.`."""
_NULLS = ("", "~", "null")
_STRING_TAG = "tag:yaml.org,2002:str"
_MERGE_KEY = "<<"
_OPENING_CURLY_QUOTES = "“”„‘‚"

# What YAML takes for a comment, and was probably not meant as one.
_LOST_VALUE = re.compile(r"[ \t]+(#[^\s#][^\n]*?)(?= +#|\n)")  # ink: #ff0000
_LOST_ENDING = re.compile(r" #[^\s#][^\n]*")  # title: Maze #3
_LOST_ROW = re.compile(r"[ \t]*(?:- +)?(?:\.[#./]* +)*#[#./ ]*")  # mask: ##.#
_UNINDENTED_ROW = re.compile(r"\n* +#[#.]+\n")

_END_OF_ITEM = re.compile(r"\s*[,}]")
_COLON_WITHOUT_SPACE = re.compile(r"\w+:\S")

_Keys = tuple[str, ...]
"""The way to a value from the top of the file. A list's items are numbered."""


def read_yaml(path: Path) -> tuple[object, ConfigSource]:
    """Read a YAML file as `parse_yaml` reads text."""
    return parse_yaml(read_text(path, MAX_MEGABYTES), str(path))


def parse_yaml(text: str, name: str) -> tuple[object, ConfigSource]:
    """Parse YAML into dicts, lists, strings and None. Return those, and where each value was written."""
    lines = [line.rstrip() for line in without_paste_marks(text).splitlines()] or [""]
    text = "\n".join(lines) + "\n"
    try:
        reader = _YamlReader(text, lines, name)
        return reader.read_document(), ConfigSource(name, reader.places)
    except yaml.MarkedYAMLError as error:
        line = min(_line_to_blame(error), len(lines) - 1)
        cause, remedy = _explain(error, lines[line])
        raise ConfigError(cause, remedy, place=f"{name}:{line + 1}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position)
        cause = "there is a control character here, so this may not be a text file"
        remedy = "Check the name, save it as plain text, or retype the line."
        raise ConfigError(cause, remedy, place=f"{name}:{line + 1}") from None


def _line_to_blame(error: yaml.MarkedYAMLError) -> int:
    """The line of an error, from 0. For a bracket, a quote or a key that is never finished, it is where that starts."""
    is_unfinished = any(word in (error.context or "") for word in ("flow", "quoted", "simple key"))
    if is_unfinished and error.context_mark:
        return error.context_mark.line
    return error.problem_mark.line if error.problem_mark else 0


def _explain(error: yaml.MarkedYAMLError, line: str) -> tuple[str, str]:
    """The cause and the remedy of one of PyYAML's errors, in plain words."""
    problem = error.problem or ""
    context = error.context or ""
    if "\\t" in problem or "\t" in line:
        return "there is a tab here, which YAML does not allow", "Use spaces."
    if "escape" in problem or "escape" in context:
        return "a backslash has a special meaning within double quotes", "Use single quotes, or / in a path."
    if "quoted" in context:
        return "a quote that opens here is never closed", "Close it."
    if "flow" in context:
        return "a bracket that opens here is not closed, or lacks a comma", "Check the brackets, commas and quotes."
    if "simple key" in context:
        return NO_KEY
    if "mapping values" in problem and line.count(": ") > 1:
        return "a value holds a colon and a space", "Put the value in quotes, or each key on a line of its own."
    if start := re.search(r""":\s+([@`%*&\["'])""", line):
        return f"to YAML, a value that starts with {start[1]} is not plain text", "Put the whole value in quotes."
    return f"this is not valid YAML: {problem}", "Check the indentation, the colons and the quotes around here."


class _Anchor(NamedTuple):
    """What an alias stands for."""

    value: object
    value_count: int


class _YamlReader:
    """Builds lists, dicts and strings from YAML's events, within limits, and notes each one's line.

    An event's `style` is its quote, or `|` or `>` for a block. Plain text has none.
    """

    def __init__(self, text: str, lines: list[str], name: str) -> None:
        self.text = text
        self.lines = lines
        self.name = name
        self.next_event: Callable[[], Any] = Scanner(text, name).get_event
        self.places: dict[_Keys, str] = {}
        self.anchors: dict[str, _Anchor] = {}
        self.value_count = 0

    def read_document(self) -> object:
        self.next_event()  # the start of the stream
        if isinstance(self.next_event(), yaml.StreamEndEvent):  # or else the start of a document
            return None
        data = self._read_value(self.next_event(), ())
        self.next_event()  # the end of the document
        last_event = self.next_event()
        if not isinstance(last_event, yaml.StreamEndEvent):
            raise self._error(last_event, "a second document starts here", "Remove the ---, or make two files.")
        return data

    def _place(self, event: Any) -> str:
        return f"{self.name}:{event.start_mark.line + 1}"

    def _error(self, event: Any, cause: str, remedy: str) -> ConfigError:
        return ConfigError(cause, remedy, place=self._place(event))

    def _events_until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := self.next_event(), end):
            yield event

    def _read_value(self, event: Any, keys: _Keys) -> object:
        """Read the value that starts with this event."""
        self.places.setdefault(keys, self._place(event))
        count_before = self.value_count
        self.value_count += 1
        if isinstance(event, yaml.AliasEvent):
            value = self._follow_alias(event)
        else:
            value = self._read_written_value(event, keys)
            if event.anchor:
                self.anchors[event.anchor] = _Anchor(value, self.value_count - count_before)
        if self.value_count > _MAX_VALUES:
            raise self._error(event, f"the file holds more than {_MAX_VALUES:,} values", "Use fewer, or fewer aliases.")
        return value

    def _follow_alias(self, event: Any) -> object:
        if event.anchor not in self.anchors:
            raise self._error(event, f"*{event.anchor} names nothing that ends before it", "Put text in quotes.")
        anchor = self.anchors[event.anchor]
        self.value_count += anchor.value_count
        return anchor.value

    def _read_written_value(self, event: Any, keys: _Keys) -> object:
        if event.tag not in (None, _STRING_TAG):
            raise self._error(event, "tags that start with ! are not supported", "Remove it, or put text in quotes.")
        if len(keys) > _MAX_DEPTH:
            raise self._error(event, f"values are nested more than {_MAX_DEPTH} deep", "Check the brackets.")
        if isinstance(event, yaml.ScalarEvent):
            return self._read_scalar(event, keys)
        if isinstance(event, yaml.SequenceStartEvent):
            items = self._events_until(yaml.SequenceEndEvent)
            return [self._read_value(item, (*keys, str(number))) for number, item in enumerate(items)]
        return self._read_mapping(keys)

    # Scalars

    def _read_scalar(self, event: Any, keys: _Keys) -> object:
        is_printed = not _PRINTED_KEYS.isdisjoint(keys[-2:])  # the last key may be an item's number
        if event.style:
            self._refuse_unindented_row(event, keys)
            if is_printed:
                self._warn_of_curly_quotes(event)
            return event.value
        self._refuse_lost_text(event, is_printed)
        self._note_lone_line(event, keys)
        return None if event.value in _NULLS else event.value

    def _refuse_unindented_row(self, event: Any, keys: _Keys) -> None:
        is_drawing = event.style == "|" and keys and keys[-1] in _DRAWN_KEYS
        if is_drawing and _UNINDENTED_ROW.match(self.text, event.end_mark.index):
            cause = "a row of this drawing starts too far left, so YAML takes it for a comment"
            raise self._error(event, cause, "Indent every row further than the key.")

    def _warn_of_curly_quotes(self, event: Any) -> None:
        if event.value and self.text[event.start_mark.index] in _OPENING_CURLY_QUOTES:
            place = self._place(event)
            warn(f"{place}: the curly quotes are not printed. To keep them, put straight quotes around them.")

    def _refuse_lost_text(self, event: Any, is_printed: bool) -> None:
        """Refuse a bare `#` that would make a colour, or half a title, vanish as a comment."""
        end = event.end_mark.index
        if not event.value and (lost := _LOST_VALUE.match(self.text, end)):
            raise lost_hash_error(lost[1], self._place(event))
        if is_printed and (lost := _LOST_ENDING.match(self.text, end)):
            raise lost_hash_error(event.value + lost[0], self._place(event))

    def _note_lone_line(self, event: Any, keys: _Keys) -> None:
        """Note the place of a block of one line, such as `method maze`, as if its first word were a key.

        That is sound YAML. Only the config can tell that it lacks a colon, and `refuse_lost_colons` does.
        """
        start = LONE_LINE.match(event.value)
        if start and self.lines[event.start_mark.line].lstrip().startswith(start[0]):
            self.places[*keys, normalise_name(start[1])] = self._place(event)

    # Mappings

    def _read_mapping(self, keys: _Keys) -> dict[str, object]:
        mapping: dict[str, object] = {}
        line_of_key: dict[str, int] = {}
        for key in self._events_until(yaml.MappingEndEvent):
            self._check_key(key, mapping, line_of_key)
            line_of_key[key.value] = key.start_mark.line + 1
            name = normalise_name(key.value)
            self.places[*keys, name] = self._place(key)

            event = self.next_event()
            is_bare = not isinstance(event, yaml.MappingStartEvent) and not getattr(event, "style", None)
            if name in _DRAWN_KEYS and is_bare:
                self._refuse_lost_rows(key)
            mapping[key.value] = self._read_value(event, (*keys, name))
        return self._merge_bases(mapping, keys)

    def _check_key(self, key: Any, mapping_so_far: dict[str, object], line_of_key: dict[str, int]) -> None:
        if not isinstance(key, yaml.ScalarEvent):
            raise self._error(key, "a key must be a plain word", "Check the brackets and colons.")
        if key.value in line_of_key:
            cause = f"'{key.value}' is repeated: it is on line {line_of_key[key.value]} too"
            raise self._error(key, cause, "Keep one, or merge the two.")
        if key.style:
            return
        if _COLON_WITHOUT_SPACE.match(key.value):
            raise self._error(key, f"'{key.value}' has no space after its colon", "Add one.")
        # In `{title: Mazes, week 3}`, YAML takes `week 3` for a key.
        if self._lacks_colon(key) and any(mapping_so_far.values()):
            remedy = "Give it one or, if it belongs to the text before the comma, put all that text in quotes."
            raise self._error(key, f"'{key.value}' has no value", remedy)

    def _lacks_colon(self, key: Any) -> bool:
        return bool(_END_OF_ITEM.match(self.text, key.end_mark.index))

    def _refuse_lost_rows(self, key: Any) -> None:
        """Refuse a drawing that stands bare after this key, or on the lines below it."""
        rest_of_line = self.lines[key.end_mark.line][key.end_mark.column :]
        rows = [rest_of_line.partition(":")[2]]
        for line in self.lines[key.end_mark.line + 1 :]:
            belongs_to_key = line[: key.start_mark.column + 1].strip() in ("", "-")
            if not belongs_to_key:
                break
            rows.append(line)
        if any(map(_LOST_ROW.fullmatch, rows)):
            cause = "this drawing is not in quotes, so YAML takes its # for comments"
            raise self._error(key, cause, "Put a | after the colon, and the rows on the lines below it.")

    def _merge_bases(self, mapping: dict[str, object], keys: _Keys) -> dict[str, object]:
        """Fill a mapping in from those that its `<<` names. Its own keys win, and then the earlier base's."""
        if _MERGE_KEY not in mapping:
            return mapping
        named = mapping.pop(_MERGE_KEY)
        bases = named if isinstance(named, list) else [named]
        for base in bases:
            if not isinstance(base, dict):
                place = self.places[*keys, _MERGE_KEY]
                raise ConfigError("<< needs keys and values", "Name an alias of some.", place=place)
            mapping = base | mapping
        return mapping
