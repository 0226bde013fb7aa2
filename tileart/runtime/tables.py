"""The rows of a table, from a spreadsheet or from text that is divided by tabs, semicolons, commas or bars."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from tileart.runtime.errors import ConfigError
from tileart.runtime.files import read_bytes, read_text, without_paste_marks
from tileart.runtime.options import normalise_name

SPREADSHEET_ENDINGS = (".xlsx", ".xlsm", ".xls", ".ods")
_UNREADABLE_ENDINGS = (".numbers", ".pages", ".doc", ".docx", ".odt", ".rtf", ".pdf")
_SEPARATORS = "\t;,|"


@dataclass(frozen=True)
class Row:
    """One row of a table, with every cell as text."""

    line: int
    """Its line in the text, or its row in the sheet, counting from 1."""
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        """The text in a column. A row may stop short of it, and a table may lack it."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled_cells(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        """The row as a message quotes it."""
        return ", ".join(self.filled_cells)


def read_rows(path: Path, sheet: str | None = None) -> list[Row]:
    """The rows of a file that hold anything. A workbook with several sheets needs to be told which."""
    ending = path.suffix.lower()
    if ending in SPREADSHEET_ENDINGS:
        return _sheet_rows(path, sheet)
    if ending in _UNREADABLE_ENDINGS:
        raise ConfigError(f"{path.name} cannot be read as a table", "Save it as .xlsx or CSV, and name that file.")
    if sheet is not None:
        raise ConfigError(f"{path.name} is text, and has no sheets", "Remove `sheet`.", setting=("sheet",))
    return parse_rows(read_text(path, most_megabytes=2), str(path))


def parse_rows(text: str, file: str = "") -> list[Row]:
    """The rows of text that hold anything, split by the separator that gives the most rows of one width."""
    text = without_paste_marks(text).replace("\0", "")
    text = re.sub(r'(?i)\A\s*"?sep=."?(?=\n)', "", text)  # Excel's own note of the separator
    return max((_split(text, separator, file) for separator in _SEPARATORS), key=_rows_of_one_width)


def _split(text: str, separator: str, file: str) -> list[Row]:
    """Read the text as CSV with this separator. `file` is for messages."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    has_lone_quote = text.count('"') % 2 == 1
    rows = []
    line = 1
    try:
        for cells in reader:
            # An open quotation mark swallows the lines below it.
            if has_lone_quote and reader.line_num > line:
                raise csv.Error
            rows.append(Row(line, tuple(map(_cell_text, cells))))
            line = reader.line_num + 1
    except csv.Error:
        place = file and f"{file}:{line}"
        raise ConfigError("a quotation mark is never closed", "Close it, or remove it.", place=place) from None
    return [row for row in rows if row.filled_cells]


def _rows_of_one_width(rows: list[Row]) -> int:
    """How many rows have the commonest number of cells. Rows that were not split at all do not count."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(widths.values(), default=0)


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return " ".join(without_paste_marks(str(value)).split())


def _sheet_rows(path: Path, wanted: str | None) -> list[Row]:
    sheets = _read_sheets(path, with_hidden=wanted is not None)
    sheet_names = ", ".join(f"'{name}'" for name in sheets)
    if wanted is None:
        if len(sheets) > 1:
            remedy = f"Say which to read, as in {{file: {path.name}, sheet: {next(iter(sheets))}}}."
            raise ConfigError(f"{path.name} has several sheets: {sheet_names}", remedy)
        return next(iter(sheets.values()), [])
    for name, rows in sheets.items():
        if normalise_name(name) == normalise_name(wanted):
            return rows
    cause = f"{path.name} has no sheet '{wanted}' with anything on it"
    raise ConfigError(cause, f"Choose from: {sheet_names}.", setting=("sheet",))


def _read_sheets(path: Path, with_hidden: bool) -> dict[str, list[Row]]:
    """The rows of each sheet that is not empty, by its name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    data = read_bytes(path, most_megabytes=20)
    sheets = {}
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in workbook.sheets_metadata:
            if with_hidden or sheet.visible == SheetVisibleEnum.Visible:
                values = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                rows = (Row(line, tuple(map(_cell_text, cells))) for line, cells in enumerate(values, start=1))
                sheets[sheet.name] = [row for row in rows if row.filled_cells]
    except CalamineError:
        cause = f"{path.name} is damaged, has a password, or is not a spreadsheet"
        raise ConfigError(cause, "Open it, and save it again as .xlsx or CSV with no password.") from None
    return {name: rows for name, rows in sheets.items() if rows}
