"""A tileset file of the Tiled editor. Its XML is read into the form of its JSON, so that one model serves both."""

import json
import re
from pathlib import Path
from typing import Annotated, Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from tileart.runtime.errors import ConfigError
from tileart.runtime.files import read_text
from tileart.runtime.options import validate

_Pixels = Annotated[int, Field(ge=0, le=100_000)]
_Probability = Annotated[float, Field(ge=0, le=1e9)]
_REMEDY = "Save the tileset again from Tiled."
_WANG_PLACES = 8
"""A tile's four sides and four corners."""
_NO_TERRAIN = -1
_JSON_LIST_OF_TAG = {"tile": "tiles", "wangcolor": "colors", "wangtile": "wangtiles"}


def _parse_numbers(value: object) -> object:
    """Read a list of numbers from an XML attribute, which has commas between them."""
    if not isinstance(value, str):
        return value
    if re.fullmatch(r"0x[0-9a-fA-F]{1,8}", value):
        # Before version 1.5, a Wang id was one hexadecimal number, with a digit for each place from the last.
        digits = value.removeprefix("0x").zfill(_WANG_PLACES)
        return [int(digit, 16) for digit in reversed(digits)]
    return [number.strip() or _NO_TERRAIN for number in value.split(",")]


class _TiledModel(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)


class WangColour(_TiledModel):
    """One terrain of a Wang set, such as grass. Colours are numbered from 1."""

    probability: _Probability = 1


class WangTile(_TiledModel):
    """The colours that a Wang set gives to one tile."""

    tileid: int = Field(ge=0)
    wangid: Annotated[
        tuple[Annotated[int, Field(ge=0)], ...],
        BeforeValidator(_parse_numbers),
        Field(min_length=_WANG_PLACES, max_length=_WANG_PLACES),
    ]
    """Colours clockwise from the top side, through sides and corners in turn. 0 is none."""


class WangSet(_TiledModel):
    """What Tiled's editor calls a terrain set. Its `type` says where its colours lie: `edge`, `corner` or `mixed`."""

    name: str = ""
    type: str = "mixed"
    colors: tuple[WangColour, ...] = ()
    wangtiles: tuple[WangTile, ...] = ()


class TileEntry(_TiledModel):
    """What the file says of one tile. It may have an image of its own, or a rectangle of one."""

    id: int = Field(ge=0)
    probability: _Probability = 1
    image: str | None = None
    x: _Pixels = 0
    y: _Pixels = 0
    width: _Pixels = 0
    height: _Pixels = 0
    terrain: Annotated[tuple[int, int, int, int], BeforeValidator(_parse_numbers)] | None = None
    """The older way to label corners: top left, top right, bottom left and bottom right, with -1 for none."""


class Transformations(_TiledModel):
    """How the tiles may be flipped and turned."""

    hflip: bool = False
    vflip: bool = False
    rotate: bool = False


class _TiledGrid(_TiledModel):
    orientation: str = "orthogonal"


class TiledTileset(_TiledModel):
    """The whole file, with the keys of Tiled's JSON."""

    name: str = ""
    tilewidth: int = Field(ge=1)
    tileheight: int = Field(ge=1)
    margin: _Pixels = 0
    spacing: _Pixels = 0
    image: str | None = None
    transparentcolor: str | None = None
    grid: _TiledGrid = _TiledGrid()
    transformations: Transformations = Transformations()
    tiles: tuple[TileEntry, ...] = ()
    wangsets: tuple[WangSet, ...] = ()


def _as_json(element: Element) -> dict[str, Any]:
    """An XML element as Tiled would write it in JSON."""
    data: dict[str, Any] = dict(element.attrib)
    for child in element:
        if child.tag == "image":
            data |= {"image": child.get("source"), "transparentcolor": child.get("trans")}
        elif child.tag == "wangsets":
            data["wangsets"] = [_as_json(wangset) for wangset in child]
        elif child.tag in _JSON_LIST_OF_TAG:
            data.setdefault(_JSON_LIST_OF_TAG[child.tag], []).append(_as_json(child))
        elif child.tag in ("grid", "transformations"):
            data[child.tag] = child.attrib
    return data


def read_document(path: Path) -> TiledTileset:
    """Read a Tiled tileset from its XML or its JSON."""
    data = _read_data(path)
    if data.get("type", "tileset") != "tileset":
        remedy = "Name a tileset. In Tiled, Export Tileset As saves one that a map holds."
        raise ConfigError(f"this holds a {str(data['type'])[:40]}, not a tileset", remedy, place=str(path))
    try:
        return validate(TiledTileset, data)
    except ConfigError as error:
        raise ConfigError(error.cause, _REMEDY, setting=error.setting, place=str(path)) from None


def _read_data(path: Path) -> dict[str, Any]:
    text = read_text(path, most_megabytes=16).lstrip("\ufeff").strip()
    try:
        if text.startswith("{"):
            return dict(json.loads(text))
        root = ElementTree.fromstring(text)
        return _as_json(root) | {"type": root.tag}
    except json.JSONDecodeError as error:
        cause = f"this is not sound JSON: {error.msg.lower()}"
        raise ConfigError(cause, _REMEDY, place=f"{path}:{error.lineno}") from None
    except ParseError as error:
        line, _column = error.position
        raise ConfigError("this is not sound XML", _REMEDY, place=f"{path}:{line}") from None
    except (DefusedXmlException, RecursionError, ValueError):
        raise ConfigError("this is not a tileset as Tiled writes one", _REMEDY, place=str(path)) from None
