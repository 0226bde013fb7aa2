"""PyYAML's scanner, taught the things that people type and that can mean only one thing.

A scanner turns characters into tokens. Each method here overrides one of PyYAML's: it looks at the text ahead for its
own case, and leaves all others to PyYAML. In YAML's terms a *plain* scalar is one without quotes, and `flow_level`
counts the brackets that are open.
"""

# mypy: allow-untyped-calls

import re
from itertools import takewhile
from typing import Any

import yaml

from tileart.runtime.errors import ConfigError

_IN_CURLY_QUOTES = r"(?:[“”„](?P<double>[^“”„\n]*)[“”]|[‘‚](?P<single>.{0,600}?)[‘’])"
_CURLY = re.compile(_IN_CURLY_QUOTES + r"(?=[ \t]*(?:\n|[ \t]#))")
_CURLY_IN_BRACKETS = re.compile(_IN_CURLY_QUOTES + r"(?=[ \t]*[\n,:\]}])")
"""A whole value in the curly quotes that a word processor makes."""
_COLOUR_FUNCTION = re.compile(r"(?:rgb|hs[lv])a?\([\d\s.,%]*\)", re.I)
_DECIMAL_COMMA = re.compile(r"(?<=:[ \t])(\d++(?:,\d[^,:\[\]{}#\n]*+)+)(?=[,}\n])")
"""The value in `{margin: 12,5 mm}`."""
_QUOTED_PATH = re.compile(r'"([^"\n]*\.(?:png|jpe?g|gif|bmp|tiff?|webp|hei[cf]|avif|svg|ya?ml|json|[ot]t[fc]))"', re.I)
_MEANT_ESCAPE = re.compile(r"\\(?:[\\/]|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4})")
"""A backslash that is surely an escape, even in a path."""
_DRAWN_ROWS = re.compile(r"(?: *[#.][#. ]*\n|\n)+")
"""The lines of a mask that is drawn with `#` and `.`."""
_LOST_ITEM = re.compile(r"(#[0-9a-fA-F]{3,8}(?= *[,\]}])|#[0-9a-fA-F]{6,8}$|#[#./]*(?= *[,\]}]))", re.M)
"""A comment within brackets that was meant as an item: a colour, or a row of a mask."""
_NEXT_WORD = re.compile(r" *(?:#.*)?\n(?: *(?:#.*)?\n)*(?P<indent> *)\w")
"""The rest of a line, any blank lines and comments, and the start of a word."""
NO_KEY = "this line has no key", "Write key: value, with a space after the colon."
"""An error's cause and its remedy."""


def lost_hash_error(text: str, place: str) -> ConfigError:
    """The error for text with a `#` in it, which YAML would drop as a comment."""
    cause = f"{text} is not in quotes, so YAML takes its # for the start of a comment"
    return ConfigError(cause, f'Write "{text}" or, if it is a comment, put a space after the #.', place=place)


class Loader(yaml.BaseLoader):
    """Reads a question mark within brackets as YAML 1.2 does. PyYAML would end `[How many?]` at it."""

    _is_in_plain_text = False

    def check_key(self) -> bool:
        """Only a question mark with a space after it starts a key."""
        return self.peek(1) in "\0 \t\r\n"

    def check_plain(self) -> bool:
        return self.peek() == "?" or bool(super().check_plain())

    def scan_plain(self) -> Any:
        self._is_in_plain_text = True
        try:
            return super().scan_plain()
        finally:
            self._is_in_plain_text = False

    def peek(self, index: int = 0) -> str:
        """The character so far ahead. PyYAML finds where text ends with this, and copies the text by other means."""
        character: str = super().peek(index)
        return "x" if character == "?" and self._is_in_plain_text else character


class Scanner(Loader):
    """Reads a config's text. `name` stands for it in errors."""

    def __init__(self, text: str, name: str) -> None:
        super().__init__(text)
        self.text = text
        self.name = name

    def scan_to_next_token(self) -> None:
        """Skip tabs as well as spaces and comments, except in the indentation, where their width would be a guess."""
        start = self.index
        start_line = self.line
        super().scan_to_next_token()
        while self.text.startswith("\t", self.index):
            is_indentation = start == 0 or self.line != start_line
            if is_indentation and not self.flow_level:
                break
            self.forward(1)
            super().scan_to_next_token()
        if self.flow_level:
            self._refuse_lost_items(self.text[start : self.index], start_line)

    def _refuse_lost_items(self, skipped: str, first_line: int) -> None:
        for line_number, line in enumerate(skipped.split("\n"), start=first_line + 1):
            if lost := _LOST_ITEM.match(line.lstrip()):
                raise lost_hash_error(lost[1], f"{self.name}:{line_number}")

    def scan_plain(self) -> Any:
        """Read a plain scalar. Curly quotes are quotes, and the commas of `12,5 mm` and `rgb(1,2,3)` part no items."""
        curly_pattern = _CURLY_IN_BRACKETS if self.flow_level else _CURLY
        if curly := curly_pattern.match(self.text, self.index):
            return self._take_scalar(curly, curly["double"] or curly["single"] or "", style="'")
        if self.flow_level:
            if colour := _COLOUR_FUNCTION.match(self.text, self.index):
                return self._take_scalar(colour, colour[0])
            if number := _DECIMAL_COMMA.match(self.text, self.index):
                return self._take_scalar(number, number[1].strip())
        token = super().scan_plain()
        if not self.flow_level and self._is_key_without_colon(token.start_mark, token.end_mark):
            raise ConfigError(*NO_KEY, place=f"{self.name}:{token.start_mark.line + 1}")
        return token

    def _is_key_without_colon(self, start: Any, end: Any) -> bool:
        """Whether the scalar between these marks is a line such as `seed 7`, with other keys below it.

        On a block's first line YAML takes that for the block's whole value, and trips only on the next key.
        """
        line_so_far = self.text[start.index - start.column : start.index]
        if line_so_far.strip("- "):
            return False
        if self.peek() == ":":
            return bool(end.line > start.line)  # it has run on into the next line's key
        next_word = _NEXT_WORD.match(self.text, end.index)
        return next_word is not None and len(next_word["indent"]) == start.column

    def scan_flow_scalar(self, style: str) -> Any:
        """Read a scalar in quotes. The backslashes of "art\\new.png" part folders, and are no escapes."""
        path = _QUOTED_PATH.match(self.text, self.index)
        if path and "\\" in _MEANT_ESCAPE.sub("", path[1]):
            return self._take_scalar(path, path[1], style="'")
        try:
            return super().scan_flow_scalar(style)
        except (OverflowError, ValueError):
            cause = "a backslash has a special meaning within double quotes, and this \\U names no character"
            raise ConfigError(cause, "Use single quotes.", place=f"{self.name}:{self.line + 1}") from None

    def scan_block_scalar_indentation(self) -> Any:
        """Find a `|` block's indentation. That of a drawn mask is its leftmost row's.

        YAML goes by the first row, and would take rows that start further left for comments.
        """
        indents = self._indents_of_drawn_rows()
        if not indents:
            return super().scan_block_scalar_indentation()
        breaks, end = self.scan_block_scalar_breaks(min(indents))
        return breaks, min(indents), end

    def _indents_of_drawn_rows(self) -> list[int]:
        drawing = _DRAWN_ROWS.match(self.text, self.index)
        if not drawing:
            return []
        indents = [len(row) - len(row.lstrip()) for row in drawing[0].split("\n") if row]
        return list(takewhile(lambda indent: indent > self.indent, indents))

    def _take_scalar(self, written: re.Match[str], value: str, style: str | None = None) -> yaml.ScalarToken:
        """Move past the matched text, and make it a token with this value. `style` is its quote, if it has one."""
        start = self.get_mark()
        self.forward(len(written[0]))
        return yaml.ScalarToken(value, plain=not style, start_mark=start, end_mark=self.get_mark(), style=style)
