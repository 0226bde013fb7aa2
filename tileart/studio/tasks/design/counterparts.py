"""What a handout says of its puzzles, a book says in its chapters. A switch between the two carries that across.

Several chapters are *summed up* as one handout: all their puzzles, from the easiest level to the hardest, with any
other setting that they all share.
"""

from typing import Any, NamedTuple

from tileart.model.levels import as_grade, parse_levels
from tileart.products.book.options import ChapterOptions
from tileart.products.handout.options import HandoutOptions
from tileart.runtime.errors import ConfigError, Setting
from tileart.studio.tasks.editing.settings import settings_in, value_at, with_setting

_CHAPTERS = ("product", "chapters")
_SHARED_KEYS = [
    key for key in ChapterOptions.model_fields if key in HandoutOptions.model_fields and key not in ("title", "age")
]
"""A book has a title and an age of its own, which stay where they are."""
_USUAL_COUNT: int = ChapterOptions.model_fields["count"].default


class Carried(NamedTuple):
    """The text after a switch, and what has become of the old product's settings."""

    text: str
    kept: tuple[Setting, ...] = ()
    """Those that now have a counterpart in the text."""
    implied: tuple[Setting, ...] = ()
    """Those that a switch back would work out again, and so need not be set aside."""


def carry_over(old_config: Any, text: str, old_kind: str, new_kind: str) -> Carried:
    """Give the new product, in `text`, whatever the old one said that has a counterpart there."""
    if (old_kind, new_kind) == ("handout", "book"):
        return _to_chapters(_shared_settings(value_at(old_config, "product")), text)
    if (old_kind, new_kind) == ("book", "handout"):
        return _to_handout(_chapters_in(old_config), text)
    return Carried(text)


def _to_chapters(handout: dict[str, Any], text: str) -> Carried:
    """The book may have had its earlier chapters back. They then take only what has changed since."""
    chapters = _chapters_in(settings_in(text))
    summary = _sum_up(chapters)
    changes = {key: value for key, value in handout.items() if value != summary.get(key)}
    if changes and not chapters:
        text = with_setting(text, _CHAPTERS, [changes])
    for key, value in changes.items():
        for place, share in enumerate(_share_out(key, value, len(chapters))):
            text = with_setting(text, (*_CHAPTERS, place, key), share)
    kept = tuple(("product", key) for key in handout)
    return Carried(text, kept, implied=kept if chapters else ())


def _to_handout(chapters: list[Any], text: str) -> Carried:
    summary = _sum_up(chapters)
    for key, value in summary.items():
        text = with_setting(text, ("product", key), value)
    has_nothing_more = chapters == [summary]
    whole = (_CHAPTERS,) if has_nothing_more else ()
    return Carried(text, kept=whole, implied=whole)


def _chapters_in(config: Any) -> list[Any]:
    chapters = value_at(config, *_CHAPTERS)
    return chapters if isinstance(chapters, list) else []


def _shared_settings(section: Any) -> dict[str, Any]:
    """What a handout or a chapter gives for the keys that both have."""
    return {key: value_at(section, key) for key in _SHARED_KEYS if value_at(section, key) is not None}


def _sum_up(chapters: list[Any]) -> dict[str, Any]:
    """The settings of the handout that stands for these chapters."""
    if not chapters:
        return {}
    first, *others = map(_shared_settings, chapters)
    summary = {key: value for key, value in first.items() if all(other.get(key) == value for other in others)}
    if not others:
        return summary
    counts = [str(value_at(chapter, "count") or _USUAL_COUNT) for chapter in chapters]
    if all(map(_is_count, counts)):
        summary["count"] = str(sum(map(int, counts)))
    if "difficulty" not in summary and (levels := _range_of_levels(chapters)):
        summary["difficulty"] = levels
    return summary


def _is_count(value: object) -> bool:
    return str(value).isdecimal() and len(str(value)) < 10


def _range_of_levels(chapters: list[Any]) -> str | None:
    """From the easiest level that the chapters name to the hardest. None if they name none, or one is no level."""
    written = filter(None, (value_at(chapter, "difficulty") for chapter in chapters))
    try:
        levels = sorted((level for value in written for level in parse_levels(value).steps), key=as_grade)
    except ConfigError:
        return None
    if not levels:
        return None
    return str(levels[0]) if levels[0] == levels[-1] else f"{levels[0]}..{levels[-1]}"


def _share_out(key: str, value: Any, chapter_count: int) -> list[Any]:
    """Each chapter's part of a handout's setting. They divide its count and its range of levels, and copy the rest."""
    places = range(chapter_count)
    if key == "count" and _is_count(value):
        return [str(max(1, (int(value) + place) // chapter_count)) for place in places]
    if key == "difficulty" and chapter_count > 1 and _range_of_levels([{key: value}]):
        bounds = parse_levels(value).spread(chapter_count + 1)
        return [_range_of_levels([{key: bounds[place]}, {key: bounds[place + 1]}]) for place in places]
    return [value for _ in places]
