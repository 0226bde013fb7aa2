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
_Chance = Annotated[float, Field(ge=0, le=1e9)]
_REMEDY = "Save the tileset again from Tiled."


def _numbers(value: object) -> object:
    """Before version 1.5, a Wang id was one hexadecimal number, with a digit for each place from the last."""
    if isinstance(value, str) and re.fullmatch(r"0x[0-9a-fA-F]{1,8}", value):
        return [int(value, 16) >> 4 * place & 15 for place in range(8)]
    return [part.strip() or -1 for part in value.split(",")] if isinstance(value, str) else value


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)


class WangColour(_Part):
    probability: _Chance = 1


class WangTile(_Part):
    tileid: int = Field(ge=0)
    wangid: Annotated[
        tuple[Annotated[int, Field(ge=0)], ...], BeforeValidator(_numbers), Field(min_length=8, max_length=8)
    ]
    """Colours clockwise from the top side, through sides and corners in turn. 0 is none."""


class WangSet(_Part):
    name: str = ""
    type: str = "mixed"
    colors: tuple[WangColour, ...] = ()
    wangtiles: tuple[WangTile, ...] = ()


class TileEntry(_Part):
    id: int = Field(ge=0)
    probability: _Chance = 1
    image: str | None = None
    x: _Pixels = 0
    y: _Pixels = 0
    width: _Pixels = 0
    height: _Pixels = 0
    terrain: Annotated[tuple[int, int, int, int], BeforeValidator(_numbers)] | None = None
    """The older way to label corners: top left, top right, bottom left and bottom right, with -1 for none."""


class Transformations(_Part):
    hflip: bool = False
    vflip: bool = False
    rotate: bool = False


class _Grid(_Part):
    orientation: str = "orthogonal"


class Document(_Part):
    name: str = ""
    tilewidth: int = Field(ge=1)
    tileheight: int = Field(ge=1)
    margin: _Pixels = 0
    spacing: _Pixels = 0
    image: str | None = None
    transparentcolor: str | None = None
    grid: _Grid = _Grid()
    transformations: Transformations = Transformations()
    tiles: tuple[TileEntry, ...] = ()
    wangsets: tuple[WangSet, ...] = ()


def _as_json(element: Element) -> dict[str, Any]:
    lists = {"tile": "tiles", "wangcolor": "colors", "wangtile": "wangtiles"}
    data: dict[str, Any] = dict(element.attrib)
    for child in element:
        if child.tag == "image":
            data |= {"image": child.get("source"), "transparentcolor": child.get("trans")}
        elif child.tag == "wangsets":
            data["wangsets"] = [_as_json(one) for one in child]
        elif child.tag in lists:
            data.setdefault(lists[child.tag], []).append(_as_json(child))
        elif child.tag in ("grid", "transformations"):
            data[child.tag] = child.attrib
    return data


def read_document(path: Path) -> Document:
    text = read_text(path, most_megabytes=16).lstrip("\ufeff").strip()
    try:
        root = None if text.startswith("{") else ElementTree.fromstring(text)
        data = json.loads(text) if root is None else _as_json(root) | {"type": root.tag}
    except json.JSONDecodeError as error:
        raise ConfigError(
            f"this is not sound JSON: {error.msg.lower()}", _REMEDY, place=f"{path}:{error.lineno}"
        ) from None
    except ParseError as error:
        raise ConfigError("this is not sound XML", _REMEDY, place=f"{path}:{error.position[0]}") from None
    except (DefusedXmlException, RecursionError, ValueError):
        raise ConfigError("this is not a tileset as Tiled writes one", _REMEDY, place=str(path)) from None
    if data.get("type", "tileset") != "tileset":
        remedy = "Name a tileset. In Tiled, Export Tileset As saves one that a map holds."
        raise ConfigError(f"this holds a {str(data['type'])[:40]}, not a tileset", remedy, place=str(path))
    try:
        return validate(Document, data)
    except ConfigError as error:
        raise ConfigError(error.cause, _REMEDY, setting=error.setting, place=str(path)) from None
