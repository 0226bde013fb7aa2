"""Setting a setting aside: it leaves the text with its comments, and the page keeps it until it applies again."""

from typing import Annotated

from pydantic import Field, JsonValue

from tileart.runtime.errors import Setting
from tileart.runtime.options import Options
from tileart.studio.tasks.editing.comments import split_off_comment, split_off_lines, with_comment, with_lines
from tileart.studio.tasks.editing.settings import settings_in, value_at, with_setting

ShortText = Annotated[str, Field(min_length=1, max_length=100)]
_Index = Annotated[int, Field(strict=True, ge=0)]
SettingPath = Annotated[tuple[_Index | ShortText, ...], Field(max_length=12)]
"""A `Setting` that the page sends, within limits."""


class SetAside(Options):
    """A setting that a switch took out of the text. Browsers store these, so every key must stay readable."""

    switch: SettingPath
    under: JsonValue = None
    """The value that the switch had while the setting applied."""
    setting: SettingPath
    value: JsonValue = None
    comment: str = ""
    lines: str = ""
    """The setting as it was written, if it had several lines and comments among them."""

    @property
    def has_comments(self) -> bool:
        return bool(self.comment or self.lines)


def take_out(text: str, setting: Setting, switch: Setting, under: JsonValue) -> tuple[str, SetAside]:
    """The text without a setting, and what to keep of that."""
    value = value_at(settings_in(text), *setting)
    text, lines = split_off_lines(text, setting)
    text, comment = split_off_comment(text, setting)
    entry = SetAside(switch=switch, under=under, setting=setting, value=value, comment=comment, lines=lines)
    return with_setting(text, setting, None), entry


def put_back(text: str, entry: SetAside) -> str:
    """The text with a setting as it was before `take_out`."""
    text = with_setting(text, entry.setting, entry.value)
    text = with_comment(text, entry.setting, entry.comment)
    return with_lines(text, entry.setting, entry.lines)
