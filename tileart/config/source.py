"""Reading YAML so that nothing is guessed: every value stays text until its setting says what it is.

YAML's own typing would turn `no` into false, `0110` into 72 and `16:9` into 969.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from tileart.config.scanner import NO_KEY, Scanner, lost_hash
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import warn
from tileart.runtime.files import read_text, without_paste_marks
from tileart.runtime.options import normalise_name
from tileart.runtime.source import ConfigSource

MAX_MEGABYTES = 1
MAX_DEPTH = 20
MAX_VALUES = 200_000
"""Counting an alias as all that it stands for."""

LONE_LINE = re.compile(r"(\w+)(?::|\s*=| )(?!.*\.[a-zA-Z]+$)")
"""What may be a key that has lost its colon or the space after it, and is no file's name."""

_PRINTED = {"title", "subtitle", "instructions", "text", "words"}
_DRAWN = {"mask", "cells", "shape"}
_LOST_VALUE = re.compile(r"[ \t]+(#[^\s#][^\n]*?)(?= +#|\n)")
_LOST_ENDING = re.compile(r" #[^\s#][^\n]*")
_LOST_ROW = re.compile(r"[ \t]*(?:- +)?(?:\.[#./]* +)*#[#./ ]*")
_UNINDENTED_ROW = re.compile(r"\n* +#[#.]+\n")
_NO_COLON = re.compile(r"\s*[,}]")


def read_yaml(path: Path) -> tuple[object, ConfigSource]:
    return parse_yaml(read_text(path, MAX_MEGABYTES), str(path))


def parse_yaml(text: str, name: str) -> tuple[object, ConfigSource]:
    lines = [line.rstrip() for line in without_paste_marks(text).splitlines()] or [""]
    text = "\n".join(lines) + "\n"
    try:
        reader = _Reader(text, lines, name)
        return reader.document(), ConfigSource(name, reader.places)
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if error.context_mark and "flow" in (error.context or "") else error.problem_mark
        if error.context_mark and ("quoted" in (error.context or "") or "simple key" in (error.context or "")):
            mark = error.context_mark
        line = min(mark.line if mark else 0, len(lines) - 1)
        raise ConfigError(*_explain(error, lines[line]), place=f"{name}:{line + 1}") from None
    except yaml.reader.ReaderError as error:
        place = f"{name}:{text.count(chr(10), 0, error.position) + 1}"
        cause = "there is a control character here, so this may not be a text file"
        raise ConfigError(cause, "Check the name, save it as plain text, or retype the line.", place=place) from None


def _explain(error: yaml.MarkedYAMLError, line: str) -> tuple[str, str]:
    problem, context = error.problem or "", error.context or ""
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


class _Reader:
    """Builds lists, dicts and strings from YAML's events, within limits, and notes each one's line."""

    def __init__(self, text: str, lines: list[str], name: str) -> None:
        self.text, self.lines, self.name = text, lines, name
        self.events: Iterator[Any] = iter(Scanner(text, name).get_event, None)
        self.places: dict[tuple[str, ...], str] = {}
        self.anchors: dict[str, tuple[object, int]] = {}
        self.values = 0

    def document(self) -> object:
        next(self.events)
        if isinstance(next(self.events), yaml.StreamEndEvent):
            return None
        data = self._value(next(self.events), ())
        next(self.events)
        if not isinstance(after := next(self.events), yaml.StreamEndEvent):
            raise self._error(after, "a second document starts here", "Remove the ---, or make two files.")
        return data

    def _error(self, event: Any, cause: str, remedy: str) -> ConfigError:
        return ConfigError(cause, remedy, place=f"{self.name}:{event.start_mark.line + 1}")

    def _value(self, event: Any, path: tuple[str, ...]) -> object:
        self.places.setdefault(path, f"{self.name}:{event.start_mark.line + 1}")
        before, self.values = self.values, self.values + 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self._error(event, f"*{event.anchor} names nothing that ends before it", "Put text in quotes.")
            value, size = self.anchors[event.anchor]
            self.values += size
        elif event.tag not in (None, "tag:yaml.org,2002:str"):
            raise self._error(event, "tags that start with ! are not supported", "Remove it, or put text in quotes.")
        elif len(path) > MAX_DEPTH:
            raise self._error(event, f"values are nested more than {MAX_DEPTH} deep", "Check the brackets.")
        elif isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in ("", "~", "null") else event.value
            self._check_as_typed(event, path)
            self._note_lone_line(event, path)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, (*path, str(n))) for n, item in enumerate(self._until(yaml.SequenceEndEvent))]
        else:
            value = self._mapping(path)
        if self.values > MAX_VALUES:
            raise self._error(event, f"the file holds more than {MAX_VALUES:,} values", "Use fewer, or fewer aliases.")
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self.anchors[event.anchor] = value, self.values - before
        return value

    def _check_as_typed(self, event: Any, path: tuple[str, ...]) -> None:
        """To YAML a bare # starts a comment, which would make a colour or half a title vanish without a word."""
        place, end = f"{self.name}:{event.start_mark.line + 1}", event.end_mark.index
        printed = not _PRINTED.isdisjoint(path[-2:])
        if event.style == "|" and _DRAWN.intersection(path[-1:]) and _UNINDENTED_ROW.match(self.text, end):
            cause = "a row of this drawing starts too far left, so YAML takes it for a comment"
            raise ConfigError(cause, "Indent every row further than the key.", place=place)
        if event.style:
            if printed and event.value and self.text[event.start_mark.index] in "“”„‘‚":
                warn(f"{place}: the curly quotes are not printed. To keep them, put straight quotes around them.")
        elif not event.value and (lost := _LOST_VALUE.match(self.text, end)):
            raise lost_hash(lost[1], place)
        elif printed and (lost := _LOST_ENDING.match(self.text, end)):
            raise lost_hash(event.value + lost[0], place)

    def _note_lone_line(self, event: Any, path: tuple[str, ...]) -> None:
        """A block of one line, such as `method maze`, is sound YAML. Only the config can tell that it lacks a colon."""
        start = event.start_mark
        if (
            not event.style
            and (word := LONE_LINE.match(event.value))
            and self.lines[start.line].lstrip().startswith(word[0])
        ):
            self.places[*path, normalise_name(word[1])] = f"{self.name}:{start.line + 1}"

    def _lacks_colon(self, key: Any) -> bool:
        return bool(_NO_COLON.match(self.text, key.end_mark.index))

    def _refuse_lost_rows(self, key: Any) -> None:
        rows = [self.lines[key.end_mark.line][key.end_mark.column :].partition(":")[2]]
        for number in range(key.end_mark.line + 1, len(self.lines)):
            line = self.lines[number]
            if line[: key.start_mark.column + 1].strip() not in ("", "-"):
                break
            rows.append(line)
        if any(map(_LOST_ROW.fullmatch, rows)):
            cause = "this drawing is not in quotes, so YAML takes its # for comments"
            raise self._error(key, cause, "Put a | after the colon, and the rows on the lines below it.")

    def _until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := next(self.events), end):
            yield event

    def _mapping(self, path: tuple[str, ...]) -> dict[str, object]:
        mapping: dict[str, object] = {}
        lines: dict[str, int] = {}
        for key in self._until(yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise self._error(key, "a key must be a plain word", "Check the brackets and colons.")
            if key.value in lines:
                cause = f"'{key.value}' is repeated: it is on line {lines[key.value]} too"
                raise self._error(key, cause, "Keep one, or merge the two.")
            if re.match(r"\w+:\S", key.value) and not key.style:
                raise self._error(key, f"'{key.value}' has no space after its colon", "Add one.")
            if not key.style and self._lacks_colon(key) and any(mapping.values()):
                remedy = "Give it one or, if it belongs to the text before the comma, put all that text in quotes."
                raise self._error(key, f"'{key.value}' has no value", remedy)
            lines[key.value] = key.start_mark.line + 1 if key.start_mark else 0
            inner = (*path, normalise_name(key.value))
            self.places[inner] = f"{self.name}:{lines[key.value]}"
            event = next(self.events)
            if (
                inner[-1] in _DRAWN
                and not isinstance(event, yaml.MappingStartEvent)
                and not getattr(event, "style", "")
            ):
                self._refuse_lost_rows(key)
            mapping[key.value] = self._value(event, inner)
        if "<<" not in mapping:
            return mapping
        merged = mapping.pop("<<")
        for base in merged if isinstance(merged, list) else [merged]:
            if not isinstance(base, dict):
                raise ConfigError("<< needs keys and values", "Name an alias of some.", place=self.places[*path, "<<"])
            mapping = base | mapping
        return mapping
