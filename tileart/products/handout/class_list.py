"""A class list, as it is typed into a config or as spreadsheets and school systems export it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile, zip_longest
from pathlib import Path
from typing import Annotated

from pydantic import PlainValidator, ValidationInfo

from tileart.model.levels import Level, LevelValue, parse_level
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.feedback import note
from tileart.runtime.files import read_text, without_paste_marks
from tileart.runtime.options import Folder, Name, Options, describe, shown_as, squash, validate
from tileart.runtime.pupils import Pupil

MOST_PUPILS = 2000
_SEPARATORS = "\t;,|"
_HEADINGS = {
    "first": r"(legal|preferred)?(first|given|fore|christian)(names?)?|preferredname|vorname|prenom|nombre|voornaam",
    "last": r"(legal|preferred)?(last|family|sur)(name)?|(nach|familien)name|nomdefamille|apellidos?|achternaam",
    "whole": r"(full|display)?names?|nom|naam|nome|eleve|alumno|schuler(in)?|",
    "level": r"(maze)?(level|difficulty)(level)?|niveau|nivel|stufe|schwierigkeit",
}
"""What each kind of column may be called, after any word such as `student`. A school's `grade` is no level."""
_Row = tuple[int, list[str]]
"""A line's number, and its cells."""


@dataclass(frozen=True)
class ListedPupil(Pupil):
    level: Level | None = None


class _Entry(Options):
    bare_word = True

    name: Name
    level: LevelValue | None = None


def _listed(given: object) -> ListedPupil:
    entry = validate(_Entry, given)
    return ListedPupil(entry.name, entry.name.split()[0], entry.level)


def _pupils(value: object, info: ValidationInfo) -> tuple[ListedPupil, ...]:
    if isinstance(value, Path) or (isinstance(value, str) and re.search(r"\.[A-Za-z]{3,7}$", value.strip())):
        pupils = read_class_list((info.context or Folder()).find(value))
    elif isinstance(value, str):
        pupils = parse_class_list(value)
    else:
        entries = [{"name": k, "level": v} for k, v in value.items()] if isinstance(value, Mapping) else value
        if not isinstance(entries, list | tuple):
            raise ConfigError(f"found {describe(value)}", "Write a list of names, or the name of a CSV or text file.")
        pupils = []
        for place, entry in enumerate(entries):
            with about(place):
                pupils += [_listed(entry)] if str(entry or "").strip() else []
    if not 0 < len(pupils) <= MOST_PUPILS:
        raise ConfigError(f"there are {len(pupils):,} names", f"Give from 1 to {MOST_PUPILS:,}.")
    return tuple(pupils)


PupilsValue = Annotated[
    tuple[ListedPupil, ...], PlainValidator(_pupils), shown_as("array", "string", control="names", files="names")
]


def read_class_list(path: Path) -> list[ListedPupil]:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers", ".docx", ".pdf"):
        raise ConfigError(f"{path.name} is not a text file", "Save it as CSV, and name that file.")
    return parse_class_list(read_text(path, most_megabytes=2), str(path))


def parse_class_list(text: str, file: str = "") -> list[ListedPupil]:
    rows = _rows(without_paste_marks(text).replace("\0", ""), file)
    # A title such as `Pupils` may look like a heading too, so the row that names the most columns is taken.
    named = [len(_columns_named(cells)) for _, cells in rows[:30]]
    top = named.index(max(named)) if any(named) else None
    if top is not None:
        columns = _columns_named(rows[top][1])
        # A long export may repeat its headings on every page.
        rows = [row for row in rows[top + 1 :] if row[1] != rows[top][1]]
    elif len(rows) == 1 and len(listed := [*filter(None, rows[0][1])]) > 2:
        rows, columns = [(rows[0][0], [name]) for name in listed], {"whole": 0}
    else:
        rows = _without_titles(rows)
        columns = _columns_guessed(rows, file)
    pupils = []
    for line, cells in rows:
        own = {kind: "".join(cells[place : place + 1]) for kind, place in columns.items()}
        name = " ".join(filter(None, (own.get("first"), own.get("last")))) or _forename_first(own.get("whole", ""))
        if not name or re.fullmatch(r"(?i)(total|count|number of \w+)\b.*|[\W\d_]+", name):
            continue
        try:
            pupils.append(_listed({"name": name, "level": own.get("level") or None}))
        except ConfigError as error:
            raise ConfigError(error.cause, error.remedy, place=file and f"{file}:{line}") from None
    if not pupils:
        raise ConfigError(
            "the list has no names", "Write one name to a line, or a table with a Name column.", place=file
        )
    return pupils


def _rows(text: str, file: str) -> list[_Row]:
    """The rows that hold anything, split by the separator that gives the most rows of one width."""
    text = re.sub(r'(?i)\A\s*"?sep=."?(?=\n)', "", text)

    def split(separator: str) -> list[_Row]:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [" ".join(cell.split()) for cell in cells]) for cells in reader]
        except csv.Error:
            raise ConfigError("a quotation mark is never closed", "Close it, or remove it.", place=file) from None
        return [row for row in rows if any(row[1])]

    def evenness(rows: list[_Row]) -> int:
        return max(Counter(len(cells) for _, cells in rows if len(cells) > 1).values(), default=0)

    rows = max(map(split, _SEPARATORS), key=evenness)
    headings = [cells for _, cells in rows[:30] if _columns_named(cells)]
    # Under a single heading, a comma is part of the name.
    return split("\x1f") if headings and max(map(len, headings)) == 1 else rows


def _columns_named(cells: list[str]) -> dict[str, int]:
    """Where each kind of column is, if this row is the headings."""
    found: dict[str, int] = {}
    for place, cell in enumerate(cells):
        word = re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", cell).lower())
        bare = re.sub(r"^(student|pupil|child|learner)s?(?!ur)", "", word)
        kinds = (kind for kind, pattern in _HEADINGS.items() if word and re.fullmatch(pattern, bare))
        found.setdefault(next(kinds, ""), place)
    found.pop("", None)
    if "first" in found and "whole" in found and "last" not in found and _is_surname(cells[found["whole"]]):
        found["last"] = found["whole"]
    if "whole" in found and not {"first", "last"} <= found.keys():
        return {kind: place for kind, place in found.items() if kind in ("whole", "level")}
    return found if found.keys() - {"level"} else {}


def _is_surname(heading: str) -> bool:
    """Beside a column of first names, as in `Vorname; Name`, a plain `Name` is the rest."""
    return squash(heading) in ("name", "nom", "naam")


def _without_titles(rows: list[_Row]) -> list[_Row]:
    """With no headings, a title is a lone cell above a wider table, or a line that is plainly no name."""
    width = Counter(sum(map(bool, cells)) for _, cells in rows[len(rows) // 2 :]).most_common(1)
    has_names_in_two = (
        bool(width)
        and width[0][0] > 1
        and not all(_is_level(cells[-1]) for _, cells in rows[len(rows) // 2 :] if len(cells) > 1)
    )

    def is_title(row: _Row) -> bool:
        cells = [*filter(None, row[1])]
        no_name = re.search(
            r"(?i)\w.*\s\S*\d|^\d\w+$|:$|\b(class|list|year|grade|room|roster|register|group)\b", cells[0]
        )
        return len(cells) == 1 and bool(has_names_in_two or no_name)

    titles = list(takewhile(is_title, rows[:-1]))
    if len(titles) > 3:
        return rows
    for _, cells in titles:
        note(f"'{next(filter(None, cells))}' is taken as the class list's title, not as a name")
    return rows[len(titles) :]


def _is_level(cell: str) -> bool:
    try:
        return bool(parse_level(cell))
    except ConfigError:
        return False


def _columns_guessed(rows: list[_Row], file: str) -> dict[str, int]:
    """With no headings: one or two columns of words are the name, and one of levels after them is the level."""
    names, levels = list[int](), list[int]()
    for place, column in enumerate(zip_longest(*(cells for _, cells in rows))):
        cells = [*filter(None, column)]
        if names and cells and 2 * sum(map(_is_level, cells)) >= len(cells):
            levels.append(place)
        elif any(re.search(r"[^\W\d]", cell) for cell in cells) and not all(re.search(r"\d|@", cell) for cell in cells):
            names.append(place)
    if len(names) > 2 or len(levels) > 1:
        cause = "the list has several columns, and no headings to say which hold the names"
        raise ConfigError(cause, "Add a row of headings, such as First name, Last name, Level.", place=file)
    kinds = ("first", "last") if len(names) == 2 else ("whole",)
    return dict(zip(kinds, names or [0], strict=True)) | ({"level": levels[0]} if levels else {})


def _forename_first(name: str) -> str:
    """`Lovelace, Ada` as it is spoken, without any number or bullet before it."""
    parts = [part.strip() for part in re.sub(r"^(\d+[.)]|[-*•])\s+", "", name).split(",")]
    is_turned = len(parts) == 2 and not re.fullmatch(r"(?i)[js]n?r\.?|I+V?", parts[1])
    return " ".join(parts[::-1]).strip() if is_turned else ", ".join(parts)
