"""The layout file: what was generated, as JSON that can be kept, edited, restyled or read by another program."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tileart.errors import ConfigError, TileartError, about
from tileart.files import read_text
from tileart.layout_file import packings, tilings
from tileart.packing import Packing
from tileart.tiling import Layout

FORMAT = "tileart-layout"
VERSION = 1


def layouts_as_json(layouts: Sequence[Layout]) -> str:
    """One key to a line, and one row of the grid or one piece to a line, so that the file can be edited by hand."""

    def line(key: str, value: Any) -> str:
        if key in ("tiles", "turns", "region", "collection", "pieces"):
            return f'  "{key}": [\n' + ",\n".join(f"   {json.dumps(row, ensure_ascii=False)}" for row in value) + "]"
        return f'  "{key}": {json.dumps(value, ensure_ascii=False)}'

    entries = (",\n".join(line(*entry) for entry in _as_data(layout).items()) for layout in layouts)
    body = ",\n".join(f" {{\n{entry}\n }}" for entry in entries)
    return f'{{"format": "{FORMAT}", "version": {VERSION}, "layouts": [\n{body}\n]}}\n'


def read_layouts(path: Path, solve: tilings.Solve) -> tuple[Layout, ...]:
    text = read_text(path, most_megabytes=256)
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        remedy = "Mend it here, or name a file that the `json` format wrote."
        raise ConfigError(f"this is not JSON: {error.msg.lower()}", remedy, place=f"{path}:{error.lineno}") from None
    except (RecursionError, ValueError):
        data = None
    try:
        layouts = []
        for number, layout in enumerate(_layouts_in(data)):
            with about("layouts", number):
                layouts.append(_from_data(layout, solve))
        return tuple(layouts)
    except TileartError as error:
        remedy = error.remedy or "Change that tile, or the one beside it."
        raise ConfigError(error.cause, remedy, setting=error.setting, place=str(path)) from None


def _layouts_in(data: object) -> list[object]:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ConfigError("this is not a tileart layout file", "Name a file that the `json` format wrote.")
    if data.get("version", VERSION) != VERSION:
        cause = f"the file is version {data['version']}, and this tileart reads version {VERSION}"
        raise ConfigError(cause, "Upgrade tileart.")
    if not isinstance(layouts := data.get("layouts"), list) or not layouts:
        raise ConfigError("the file holds no layouts", "Write it again with the `json` format.")
    return layouts


def _as_data(layout: Layout) -> dict[str, object]:
    return packings.as_data(layout) if isinstance(layout, Packing) else tilings.as_data(layout)


def _from_data(data: object, solve: tilings.Solve) -> Layout:
    if isinstance(data, dict) and "tiles" not in data and data.keys() & {"pieces", "collection", "region"}:
        return packings.from_data(data)
    return tilings.from_data(data, solve)
