"""PyYAML's scanner, taught the things that people type and that can mean only one thing."""

# mypy: allow-untyped-calls

import re
from typing import Any

import yaml

from tileart.runtime.errors import ConfigError

_CURLY = re.compile(r"(?:[“”„]([^“”„\n]*)[“”]|[‘‚](.{0,600}?)[‘’])(?=[ \t]*(?:\n|[ \t]#))")
_CURLY_IN_BRACKETS = re.compile(r"(?:[“”„]([^“”„\n]*)[“”]|[‘‚](.{0,600}?)[‘’])(?=[ \t]*[\n,:\]}])")
_COLOUR_FUNCTION = re.compile(r"(?:rgb|hs[lv])a?\([\d\s.,%]*\)", re.I)
_DECIMAL_COMMA = re.compile(r"(?<=:[ \t])(\d++(?:,\d[^,:\[\]{}#\n]*+)+)(?=[,}\n])")
_QUOTED_PATH = re.compile(r'"([^"\n]*\.(?:png|jpe?g|gif|bmp|tiff?|webp|hei[cf]|avif|svg|ya?ml|json|[ot]t[fc]))"', re.I)
_MEANT_ESCAPE = re.compile(r"\\(?:[\\/]|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4})")
_DRAWN_ROWS = re.compile(r"(?: *[#.][#. ]*\n|\n)*")
_LOST_ITEM = re.compile(r"(#[0-9a-fA-F]{3,8}(?= *[,\]}])|#[0-9a-fA-F]{6,8}$|#[#./]*(?= *[,\]}]))", re.M)
_NEXT_WORD = re.compile(r" *(?:#.*)?\n(?: *(?:#.*)?\n)*( *)\w")
NO_KEY = "this line has no key", "Write key: value, with a space after the colon."


def lost_hash(text: str, place: str) -> ConfigError:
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
    def __init__(self, text: str, name: str) -> None:
        super().__init__(text)
        self.text, self.name = text, name

    def scan_to_next_token(self) -> None:
        """Tabs may stand anywhere but in the indentation, where their width would be a guess."""
        start, line = self.index, self.line
        super().scan_to_next_token()
        while self.text.startswith("\t", self.index) and (self.flow_level or (start and self.line == line)):
            self._skip(1)
            super().scan_to_next_token()
        if self.flow_level:
            for number, skipped in enumerate(self.text[start : self.index].split("\n"), start=line + 1):
                if lost := _LOST_ITEM.match(skipped.lstrip()):
                    raise lost_hash(lost[1], f"{self.name}:{number}")

    def scan_plain(self) -> Any:
        """Curly quotes are quotes, and the commas of `12,5 mm` and `rgb(1,2,3)` do not part items."""
        if curly := (_CURLY_IN_BRACKETS if self.flow_level else _CURLY).match(self.text, self.index):
            return self._scalar(curly, curly[1] or curly[2] or "", "'")
        if self.flow_level:
            if colour := _COLOUR_FUNCTION.match(self.text, self.index):
                return self._scalar(colour, colour[0])
            if number := _DECIMAL_COMMA.match(self.text, self.index):
                return self._scalar(number, number[1].strip())
        token = super().scan_plain()
        if not self.flow_level and self._stands_for_a_key(token.start_mark, token.end_mark):
            raise ConfigError(*NO_KEY, place=f"{self.name}:{token.start_mark.line + 1}")
        return token

    def _stands_for_a_key(self, start: Any, end: Any) -> bool:
        """On a block's first line YAML takes `seed 7` for the block's whole value, and trips only on the next key."""
        if self.text[start.index - start.column : start.index].strip("- "):
            return False
        if self.peek() == ":":
            return bool(end.line > start.line)
        after = _NEXT_WORD.match(self.text, end.index)
        return after is not None and len(after[1]) == start.column

    def scan_flow_scalar(self, style: str) -> Any:
        """The backslashes of "art\\new.png" part folders."""
        if (path := _QUOTED_PATH.match(self.text, self.index)) and "\\" in _MEANT_ESCAPE.sub("", path[1]):
            return self._scalar(path, path[1], "'")
        try:
            return super().scan_flow_scalar(style)
        except (OverflowError, ValueError):
            cause = "a backslash has a special meaning within double quotes, and this \\U names no character"
            raise ConfigError(cause, "Use single quotes.", place=f"{self.name}:{self.line + 1}") from None

    def scan_block_scalar_indentation(self) -> Any:
        """YAML goes by the first row, and would take rows of a drawing that start further left for comments."""
        indents = []
        for row in filter(None, (_DRAWN_ROWS.match(self.text, self.index) or [""])[0].split("\n")):
            if (indent := len(row) - len(row.lstrip())) <= self.indent:
                break
            indents.append(indent)
        if not indents:
            return super().scan_block_scalar_indentation()
        breaks, end = self.scan_block_scalar_breaks(min(indents))
        return breaks, min(indents), end

    def _skip(self, length: int) -> None:
        self.forward(length)

    def _scalar(self, written: re.Match[str], value: str, style: str | None = None) -> yaml.ScalarToken:
        start = self.get_mark()
        self._skip(len(written[0]))
        return yaml.ScalarToken(value, not style, start, self.get_mark(), style)
