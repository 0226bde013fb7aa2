"""A class list: names that are typed into a config, or a table as spreadsheets and school systems export it.

No pupil may be lost or invented. So what is typed is taken as it stands, and a file's reader says how many pupils it
found, in which columns, and which rows it skipped.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainValidator, ValidationInfo

from tileart.model.levels import Level, LevelValue, is_level, parse_level
from tileart.products.handout import class_columns
from tileart.products.handout.class_columns import Columns, in_quotes
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.feedback import note, warn
from tileart.runtime.options import Folder, InputFile, Name, Options, describe, normalise_name, shown_as, validate
from tileart.runtime.pupils import Pupil
from tileart.runtime.tables import Row, parse_rows, read_rows

MOST_PUPILS = 2000
_MOST_TITLES = 3
_TITLE = re.compile(
    r"(?i)\b(class|pupils|students|children|names|roster|register|term|\d{4}|\d+[a-z])\b"
    r"|\b(year|grade|room|group) \d|:$"
)
"""What marks a line above a list as its title."""
_LABEL_WORDS = {
    *("average", "class", "count", "date", "due", "max", "maximum", "mean", "median", "number", "of", "out"),
    *("points", "possible", "pupils", "score", "student", "students", "sum", "test", "total", "totals", "weight"),
}
"""A row whose name has only these words, such as `Points Possible`, belongs to a mark book and not to a pupil."""

GroupLevels = dict[Name, LevelValue]


@dataclass(frozen=True)
class ListedPupil(Pupil):
    """A pupil of a class list, who may have a level of their own."""

    level: Level | None = None
    group: str = ""
    """What the list says of that level, such as `Red` or `3`."""


class _TypedPupil(Options):
    bare_word = True

    name: Name
    level: Name | None = None


def _one_or_several(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


class _ClassFile(Options):
    """A file of pupils, and the headings of its columns where they are not plain."""

    bare_word = True

    file: InputFile
    sheet: Name | None = None
    name: Annotated[tuple[Name, ...], BeforeValidator(_one_or_several), Field(max_length=2)] = ()
    level: Name | None = None
    levels: GroupLevels = Field(default_factory=dict)


def is_file_name(text: str) -> bool:
    """Whether a line of text names a file, as `class.csv` does and `Ada, J.Smith` does not."""
    return bool(re.fullmatch(r".*\.([a-z]{3,7}|[A-Z]{3,4}|Csv|Txt|Xlsx)", text.strip()))


def _names_a_file(value: object) -> bool:
    if isinstance(value, Mapping):
        return any(normalise_name(key) in _ClassFile.model_fields for key in value)
    return isinstance(value, Path) or (isinstance(value, str) and is_file_name(value))


def _pupils(value: object, info: ValidationInfo) -> tuple[ListedPupil, ...]:
    """The pupils of the setting `names`. The setting `levels`, which is read before it, grades their groups."""
    levels = info.data.get("levels", {})
    if _names_a_file(value):
        source = validate(_ClassFile, value, info.context or Folder())
        pupils = _from_file(source, levels | source.levels)
    elif isinstance(value, str):
        pupils = _from_text(value, levels)
    else:
        pupils = _from_list(value, levels)
    if not 0 < len(pupils) <= MOST_PUPILS:
        raise ConfigError(f"there are {len(pupils):,} names", f"Give from 1 to {MOST_PUPILS:,}.")
    if damaged := [pupil.name for pupil in pupils if re.search("[?\ufffd]", pupil.name)]:
        warn(
            f"letters seem to be lost from {in_quotes(damaged)}, as happens when Excel saves plain CSV; "
            "use the .xlsx file itself, or save it as CSV UTF-8"
        )
    return tuple(pupils)


PupilsValue = Annotated[
    tuple[ListedPupil, ...],
    PlainValidator(_pupils),
    shown_as("array", "string", "object", control="names", files="names"),
]


def _from_list(value: object, levels: Mapping[str, Level]) -> list[ListedPupil]:
    """A list of names, or names with their levels. Each is printed just as it is written."""
    if isinstance(value, Mapping):
        value = [{"name": name, "level": level} for name, level in value.items()]
    if not isinstance(value, list | tuple):
        raise ConfigError(f"found {describe(value)}", "Write a list of names, or the name of a file of them.")
    pupils = []
    for place, given in enumerate(value):
        if given is None or not str(given).strip():
            continue
        with about(place):
            typed = validate(_TypedPupil, given)
            first, _ = _split_name(typed.name)
            pupils.append(ListedPupil(typed.name, first, _level(typed.level, levels), typed.level or ""))
    return pupils


def _from_text(text: str, levels: Mapping[str, Level]) -> list[ListedPupil]:
    """Names on one line, or one to a line. Only a table that was pasted, with several columns, may have headings."""
    rows = parse_rows(text)
    if len(rows) == 1:
        rows = _one_to_a_row(rows[0], levels)
    if not rows:
        return []
    headings = class_columns.find_headings(rows, wanted=())
    if headings and len(headings.filled_cells) > 1 and not any(map(is_level, headings.filled_cells)):
        return _from_table(rows, headings, levels)
    columns = class_columns.unheaded_columns(rows, _groups(levels))
    if nameless := [row for row in rows if not any(map(row.cell, columns.of_names))]:
        raise ConfigError(f"the line '{nameless[0].text}' has no name", "Start it with one, or remove it.")
    pupils = [_pupil(row, columns, levels) for row in rows]
    _note_pupils(pupils, columns, headings=None, file=None)
    return pupils


def _one_to_a_row(row: Row, levels: Mapping[str, Level]) -> list[Row]:
    """A row for each name on one line. A level that follows a name stays with it."""
    rows: list[Row] = []
    for cell in row.filled_cells:
        if rows and len(rows[-1].cells) == 1 and (is_level(cell) or normalise_name(cell) in _groups(levels)):
            rows[-1] = Row(row.line, (*rows[-1].cells, cell))
        else:
            rows.append(Row(row.line, (cell,)))
    return rows


def _from_file(source: _ClassFile, levels: Mapping[str, Level]) -> list[ListedPupil]:
    rows = read_rows(source.file, source.sheet)
    try:
        if not rows:
            raise _no_names()
        wanted = [*source.name, source.level] if source.level else source.name
        headings = class_columns.find_headings(rows, wanted)
        if not headings and len(rows) == 1 and len(rows[0].filled_cells) > 2:
            rows = _one_to_a_row(rows[0], levels)
        return _from_table(rows, headings, levels, source)
    except ConfigError as error:
        raise ConfigError(error.cause, error.remedy, place=error.place or str(source.file)) from None


def _from_table(
    rows: list[Row], headings: Row | None, levels: Mapping[str, Level], source: _ClassFile | None = None
) -> list[ListedPupil]:
    """The pupils of a table, which may have titles above it and other rows among them."""
    file = source.file if source else None
    if headings:
        titles, body = _split_at_headings(rows, headings)
        columns = _columns(headings, body, levels, source)
    else:
        titles, body = _split_at_titles(rows)
        # An unknown heading such as `Nickname`, or a known one that is not for names, must not become a pupil.
        if re.search(r"(?i)names?\b", body[0].text) or class_columns.kind_of(body[0].filled_cells[0]):
            raise class_columns.unclear_columns(body[0])
        columns = class_columns.unheaded_columns(body, _groups(levels))
    pupils = []
    skipped = [*titles]
    for row in body:
        is_repeated_heading = headings and row.filled_cells == headings.filled_cells
        if is_repeated_heading or not _is_name(" ".join(map(row.cell, columns.of_names))):
            skipped.append(row)
            continue
        try:
            pupils.append(_pupil(row, columns, levels))
        except ConfigError as error:
            raise ConfigError(error.cause, error.remedy, place=f"{file}:{row.line}" if file else "") from None
        if columns.whole is None and not row.cell(columns.first) and columns.first is not None:
            warn(f"'{pupils[-1].name}' in row {row.line} has no first name; remove that row if it is no pupil")
    if not pupils:
        raise _no_names()
    _note_pupils(pupils, columns, headings, file)
    for row in skipped:
        note(f"skipped row {row.line} of {file.name if file else 'the list'}, which names no pupil: '{row.text[:80]}'")
    return pupils


def _no_names() -> ConfigError:
    return ConfigError("the list has no names", "Write one name to a line, or a table with a Name column.")


def _split_at_headings(rows: list[Row], headings: Row) -> tuple[list[Row], list[Row]]:
    """The titles above the headings, and the rows below them."""
    place = rows.index(headings)
    titles = rows[:place]
    body = rows[place + 1 :]
    doubtful = [
        row.text for row in titles if len(row.filled_cells) == len(headings.filled_cells) and not _is_title(row)
    ]
    if len(doubtful) > 1:
        cause = f"'{headings.text}' in row {headings.line} looks like a heading, but {in_quotes(doubtful)} are above it"
        raise ConfigError(cause, "Make the headings the first row. If they are all pupils, list them in the config.")
    if len(headings.cells) == 1:
        # Under a single heading, a comma is part of the name.
        body = [Row(row.line, (row.text,)) for row in body]
    return titles, body


def _split_at_titles(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The titles of a list that has no headings, and the rows below them."""
    titles = list(takewhile(_is_title, rows))
    if len(titles) > _MOST_TITLES or len(titles) == len(rows):
        return [], rows  # that is how the pupils are named, as in `Ada 4B`
    return titles, rows[len(titles) :]


def _is_title(row: Row) -> bool:
    first_cell = row.filled_cells[0]
    stands_alone = len(row.filled_cells) == 1 or first_cell.endswith(":")
    return stands_alone and bool(_TITLE.search(first_cell))


def _is_name(text: str) -> bool:
    words = set(re.findall(r"[^\W\d_]+|\?", text.lower()))
    is_label = words <= _LABEL_WORDS
    return not is_label or words in ({"max"}, {"student"})  # Max is a name, and so is Student 1


def _columns(headings: Row, body: list[Row], levels: Mapping[str, Level], source: _ClassFile | None) -> Columns:
    """The columns of a table with headings. With no column of levels, one of groups stands in if they are graded."""
    names, level = (source.name, source.level) if source else ((), None)
    columns = class_columns.headed_columns(headings, body, names, level)
    if level or not body:
        return columns
    headed_groups = class_columns.columns_of_kind(headings, "group")
    if levels:
        return replace(columns, level=class_columns.column_of_groups(headings, body, columns, _groups(levels)))
    if headed_groups and columns.level is None:
        _note_unused_groups(headings.cell(headed_groups[0]), [row.cell(headed_groups[0]) for row in body])
    return columns


def _groups(levels: Mapping[str, Level]) -> dict[str, Level]:
    """Each group's level, by its name as `normalise_name` spells it."""
    return {normalise_name(group): level for group, level in levels.items()}


def _pupil(row: Row, columns: Columns, levels: Mapping[str, Level]) -> ListedPupil:
    first = row.cell(columns.first)
    last = row.cell(columns.last)
    first_of_whole, whole = _split_name(row.cell(columns.whole))
    # Beside a column of first or last names, one that is headed `Name` may hold only the other part.
    parts = [whole]
    if first and not _is_part_of(first, whole):
        parts.insert(0, first)
    if last and not _is_part_of(last, whole):
        parts.append(last)
        first_of_whole = whole or last
    name = validate(_TypedPupil, " ".join(parts)).name
    first = validate(_TypedPupil, first or first_of_whole).name
    group = row.cell(columns.level)
    return ListedPupil(name, first, _level(group, levels), group)


def _is_part_of(part: str, whole: str) -> bool:
    return part != whole and f" {part} " in f" {whole} "


def _split_name(written: str) -> tuple[str, str]:
    """The first name, and the whole as it is spoken: `Lovelace, Ada` turned round, with no number or bullet before."""
    name = re.sub(r"^(\d+[.)]|[-*•])\s+", "", written)
    last, _, first = (part.strip() for part in name.partition(","))
    is_suffix = re.fullmatch(r"(?i)[js]n?r\.?|I+V?", first)
    if first and "," not in first and not is_suffix:
        return first, f"{first} {last}"
    return last.partition(" ")[0] or name, name


def _level(written: str | None, levels: Mapping[str, Level]) -> Level | None:
    """The level in a cell, which may name a group instead."""
    if not written:
        return None
    groups = _groups(levels)
    if normalise_name(written) in groups:
        return groups[normalise_name(written)]
    try:
        return parse_level(written)
    except ConfigError as error:
        remedy = f"{error.remedy} If it is a group, give it a level, as in levels: {{{written}: 3}}."
        raise ConfigError(error.cause, remedy) from None


def _note_pupils(pupils: Sequence[ListedPupil], columns: Columns, headings: Row | None, file: Path | None) -> None:
    """Say how many pupils were read, and from where."""

    def column_name(column: int) -> str:
        return f"'{headings.cell(column)}'" if headings else str(column + 1)

    noun = "pupil" if len(pupils) == 1 else "pupils"
    text = f"read {len(pupils)} {noun}"
    if file or headings:
        noun = "columns" if len(columns.of_names) > 1 else "column"
        names = " and ".join(map(column_name, columns.of_names))
        source = file.name if file else "the list"
        text += f" from {noun} {names} of {source}"
        if columns.level is not None:
            text += f", with levels from column {column_name(columns.level)}"
    if not headings:
        # A heading that is not known would be the first of them.
        text += f", starting with '{pupils[0].name}'"
    note(text)


def _note_unused_groups(heading: str, cells: Sequence[str]) -> None:
    groups = [group for group in dict.fromkeys(cells) if group and group != heading]
    if groups:
        example = ", ".join(f"{group}: {level}" for group, level in zip(groups, (3, 6, 4, 5, 7, 2), strict=False))
        note(f"the column '{heading}' was not used; to give each group a level, set product.levels to {{{example}}}")
