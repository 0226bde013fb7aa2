"""Which columns of a class list hold the names and the levels. Where that is not plain, the user is asked."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tileart.model.levels import is_level
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import normalise_name
from tileart.runtime.tables import Row

_HEADINGS = {
    "first": "first firstname firstnames forename forenames givenname givennames christianname "
    "vorname prenom nombre voornaam",
    "last": "last lastname surname familyname nachname familienname nomdefamille apellido apellidos achternaam",
    "whole": "name names fullname displayname studentname pupilname lastfirst "
    "nom naam nome eleve eleves alumno alumnos schuler schulerin "
    "student students pupil pupils learner learners child children",
    "level": "level mazelevel difficulty difficultylevel mazedifficulty niveau nivel stufe schwierigkeit",
    "group": "group groups set team table band gruppe groupe grupo groep",
}
"""What each kind of column may be called. A school's `grade` is no level."""
_KIND_OF = {heading: kind for kind, headings in _HEADINGS.items() for heading in headings.split()}
_FILLER = ("student", "students", "pupil", "pupils", "learner", "child", "childs", "s", "of", "the", "legal")
_ALSO_SURNAMES = ("child", "last")
_MOST_ROWS_ABOVE = 30


@dataclass(frozen=True)
class Columns:
    """Where each part of a pupil is, counting from 0. Any may be missing."""

    whole: int | None = None
    first: int | None = None
    last: int | None = None
    level: int | None = None

    @property
    def of_names(self) -> list[int]:
        return [column for column in (self.first, self.whole, self.last) if column is not None]


def kind_of(heading: str) -> str | None:
    """The kind of column that a heading such as `FIRST_NAME_OF_STUDENT` or `Last Name [Required]` names."""
    without_asides = re.sub(r"\[.*?\]|\(.*?\)", "", heading)
    without_accents = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", without_asides))
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", without_accents).lower())
    telling_words = [word for word in words if word not in _FILLER]
    return _KIND_OF.get("".join(telling_words or words))


def find_headings(rows: Sequence[Row], wanted: Sequence[str]) -> Row | None:
    """The row that has the `wanted` headings or, with none wanted, that plainly heads a column of names."""
    top_rows = rows[:_MOST_ROWS_ABOVE]
    # A title such as `Pupils` may look like a heading too, so the row that names the most columns is taken.
    likeliest = max(top_rows, key=_count_headings)
    if not wanted:
        return likeliest if _count_headings(likeliest) else None
    for row in top_rows:
        if {*map(normalise_name, wanted)} <= {*map(normalise_name, row.cells)}:
            return row
    shown = likeliest if _count_headings(likeliest) else max(top_rows, key=lambda row: len(row.filled_cells))
    missing = [heading for heading in wanted if normalise_name(heading) not in map(normalise_name, shown.cells)]
    raise ConfigError(f"no column is headed {in_quotes(missing)}", f"Choose from: {in_quotes(shown.filled_cells)}.")


def _count_headings(row: Row) -> int:
    """How many of a row's cells are known headings, or 0 if none plainly heads the names."""
    kinds = [kind for kind in map(kind_of, row.filled_cells) if kind]
    if not {"whole", "first", "last"} & {*kinds}:
        return 0
    is_a_pupil = len(kinds) == 1 and any(normalise_name(cell) in _ALSO_SURNAMES for cell in row.filled_cells[1:])
    return 0 if is_a_pupil else len(kinds)


def headed_columns(headings: Row, body: Sequence[Row], names: Sequence[str], level: str | None) -> Columns:
    """The columns by their headings. `names` and `level` are those that the user gave, if any."""
    places = [normalise_name(cell) for cell in headings.cells]

    def only(kind: str) -> int | None:
        columns = columns_of_kind(headings, kind)
        if kind != "level":
            # A column headed `Student` may hold their numbers.
            columns = [column for column in columns if _holds_names(body, column)] or columns
        if len(columns) > 1:
            raise unclear_columns(headings)
        return columns[0] if columns else None

    level_column = places.index(normalise_name(level)) if level else only("level")
    if names:
        given = [places.index(normalise_name(name)) for name in names]
        if len(given) == 1:
            return Columns(whole=given[0], level=level_column)
        return Columns(first=given[0], last=given[1], level=level_column)
    first = only("first")
    last = only("last")
    if first is not None and last is not None:
        return Columns(first=first, last=last, level=level_column)
    whole = only("whole")
    if whole is None and first is None and (last is None or len(headings.filled_cells) > 1):
        raise unclear_columns(headings)
    return Columns(whole, first, last, level_column)


def columns_of_kind(headings: Row, kind: str) -> list[int]:
    """The columns whose headings are of one kind, such as `level`."""
    return [column for column, heading in enumerate(headings.cells) if kind_of(heading) == kind]


def unheaded_columns(rows: Sequence[Row], groups: Collection[str]) -> Columns:
    """With no headings, a row is a name, or a first and a last name, and then perhaps a level or a group."""
    names: list[int] = []
    levels: list[int] = []
    for column in range(max(len(row.cells) for row in rows)):
        cells = _column(rows, column)
        if names and _most([is_level(cell) or normalise_name(cell) in groups for cell in cells]):
            levels.append(column)
        elif _holds_names(rows, column):
            names.append(column)
        # A word above numbers is a heading, though not one that is known.
        top = rows[0].cell(column)
        if column not in names and _is_wordy(top) and not is_level(top) and normalise_name(top) not in groups:
            raise unclear_columns(rows[0])
    level = levels[0] if levels else None
    if len(levels) > 1 or len(names) > 2 or (len(names) == 2 and not _are_first_and_last(rows, *names)):
        raise unclear_columns(rows[0])
    if len(names) == 2:
        return Columns(first=names[0], last=names[1], level=level)
    return Columns(whole=names[0] if names else 0, level=level)


def _are_first_and_last(rows: Sequence[Row], first: int, last: int) -> bool:
    """False for whole names, which have spaces, beside something else such as groups, which repeat."""
    surnames = _column(rows, last)
    are_groups = len(surnames) > 3 and 2 * len(set(surnames)) <= len(surnames)
    return _most([" " not in cell for cell in _column(rows, first)]) and not are_groups


def column_of_groups(headings: Row, body: Sequence[Row], columns: Columns, groups: Collection[str]) -> int:
    """The column that names these groups. One that is headed as groups or levels goes before any other."""
    headed = columns_of_kind(headings, "group") + columns_of_kind(headings, "level")
    others = [column for column in range(len(headings.cells)) if column not in columns.of_names]
    for candidates in (headed, others):
        matching = [
            column for column in candidates if any(normalise_name(cell) in groups for cell in _column(body, column))
        ]
        if len(matching) > 1:
            raise unclear_columns(headings)
        if matching:
            return matching[0]
    cause = f"none of the groups in `levels` is in any column; found {in_quotes(headings.filled_cells)}"
    raise ConfigError(cause, "Spell the groups as the list does, or remove `levels`.")


def unclear_columns(top: Row) -> ConfigError:
    """The error that quotes the top row, and asks which columns to read."""
    return ConfigError(
        f"no headings say plainly which columns hold the names and levels; found {in_quotes(top.filled_cells)}",
        "Name the columns, as in {file: FILE, name: HEADING, level: HEADING} or with name: [FIRST, LAST]. "
        "Or head them Name and Level.",
    )


def in_quotes(words: Sequence[str]) -> str:
    """Cells or names as a message lists them."""
    return ", ".join(f"'{word[:60]}'" for word in words)


def _column(rows: Sequence[Row], column: int) -> list[str]:
    return [row.cell(column) for row in rows if row.cell(column)]


def _holds_names(rows: Sequence[Row], column: int) -> bool:
    return _most([_is_wordy(cell) for cell in _column(rows, column)])


def _is_wordy(cell: str) -> bool:
    """Whether a cell has a word of letters, as no number, date, code or email address does."""
    return any(re.search(r"[^\W\d_]", word) and not re.search(r"[\d@]", word) for word in cell.split())


def _most(facts: Sequence[bool]) -> bool:
    """Whether at least half are true."""
    return bool(facts) and 2 * sum(facts) >= len(facts)
