"""The layout file: what was generated, as JSON that can be kept, edited, restyled or read by another program."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tileart.layout_file import packings, tilings
from tileart.model.packing import Packing
from tileart.model.tiling import Layout
from tileart.runtime.errors import ConfigError, TileartError, about
from tileart.runtime.files import read_text, without_paste_marks
from tileart.runtime.options import normalise_name, pick

FORMAT = "tileart-layout"
VERSION = 2
"""The version that is written. Version 1 has a subset of its keys, so one reader serves both."""
_MOST_MEGABYTES = 256
_ONE_ITEM_TO_A_LINE = ("tiles", "turns", "region", "collection", "pieces")
_LARGEST_EXACT_FLOAT = 2**53


def layouts_as_json(layouts: Sequence[Layout]) -> str:
    """The text of a layout file. It has one key, row of the grid or piece to a line, so that it is easy to edit."""

    def line(key: str, value: Any) -> str:
        if key in _ONE_ITEM_TO_A_LINE:
            return f'  "{key}": [\n' + ",\n".join(f"   {json.dumps(row, ensure_ascii=False)}" for row in value) + "]"
        return f'  "{key}": {json.dumps(value, ensure_ascii=False)}'

    entries = (",\n".join(line(*entry) for entry in _as_data(layout).items()) for layout in layouts)
    body = ",\n".join(f" {{\n{entry}\n }}" for entry in entries)
    return f'{{"format": "{FORMAT}", "version": {VERSION}, "layouts": [\n{body}\n]}}\n'


def read_layouts(path: Path, solve: tilings.Solve) -> tuple[Layout, ...]:
    """Read and check the layouts in a file. `solve` finds a maze's route again."""
    text = without_paste_marks(read_text(path, most_megabytes=_MOST_MEGABYTES))
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        raise ConfigError(*_explain(error), place=f"{path}:{error.lineno}") from None
    except ConfigError as error:
        raise ConfigError(error.cause, error.remedy, place=str(path)) from None
    except (RecursionError, ValueError):
        data = None  # `_layouts_in` then reports that it is no layout file
    try:
        layouts = []
        for number, layout in enumerate(_layouts_in(data)):
            with about("layouts", number):
                layouts.append(_from_data(layout, solve))
        return tuple(layouts)
    except TileartError as error:
        remedy = error.remedy or "Change that tile, or the one beside it."
        raise ConfigError(error.cause, remedy, setting=error.setting, place=str(path)) from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A JSON object as a dict. A repeated key is refused, since one of its values would be lost."""
    data = dict(pairs)
    if len(data) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ConfigError(f"'{key}' is repeated within one pair of braces", "Keep one.")
    return data


def _number(text: str) -> float:
    """A JSON number, as an `int` if it is whole. Other programs write 12 as 12.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < _LARGEST_EXACT_FLOAT else number


def _explain(error: json.JSONDecodeError) -> tuple[str, str]:
    """The cause and the remedy of a fault in the JSON, from the text before and after it."""
    before = error.doc[: error.pos].rstrip()
    after = error.doc[error.pos : error.pos + 80]
    if not before and not after:
        return "the file is empty", "Write it again with the `json` format."
    if after.startswith(tuple("“”„‘’'")):
        return f"JSON does not allow {after[0]} as a quote", 'Use straight double quotes (").'
    if (before[-1:] + after.lstrip(", \n")[:1]) in (",]", ",}") or "trailing comma" in error.msg:
        return "JSON does not allow a comma after the last item", "Remove it."
    if before and before[-1] == "0" and after[:1].isdigit():
        return "JSON does not allow a number to start with 0", "Remove the 0, or put the number in quotes."
    if after.startswith(("//", "/*")) or (before and after.startswith("#")):
        return "JSON does not allow comments", "Remove it."
    return f"this is not JSON: {error.msg.lower()}", "Mend it here, or name a file that the `json` format wrote."


def _layouts_in(given: object) -> list[object]:
    """The entries of the file's `layouts`, if its format and version are ours."""
    data = {normalise_name(key): value for key, value in given.items()} if isinstance(given, dict) else {}
    if normalise_name(data.get("format")) != normalise_name(FORMAT):
        raise ConfigError("this is not a tileart layout file", "Name a file that the `json` format wrote.")
    if not _is_known_version(data.get("version") or VERSION):
        cause = f"the file is version {data['version']}, and this tileart reads up to version {VERSION}"
        raise ConfigError(cause, "Upgrade tileart.")
    layouts = data.get("layouts")
    if not isinstance(layouts, list) or not layouts:
        raise ConfigError("the file holds no layouts", "Write it again with the `json` format.")
    for key in data:
        pick(key, ("format", "version", "layouts"), "key")  # refuses an unknown one
    return layouts


def _is_known_version(version: object) -> bool:
    digits = str(version).strip().lstrip("0")
    return digits in map(str, range(1, VERSION + 1))


def _as_data(layout: Layout) -> dict[str, object]:
    return packings.as_data(layout) if isinstance(layout, Packing) else tilings.as_data(layout)


def _from_data(data: object, solve: tilings.Solve) -> Layout:
    keys = set(map(normalise_name, data)) if isinstance(data, dict) else set()
    if "tiles" not in keys and keys & {"pieces", "collection", "region"}:
        return packings.from_data(data)
    return tilings.from_data(data, solve)
