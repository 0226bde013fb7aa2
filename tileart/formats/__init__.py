"""The file formats, by name. Each is a module with a `FORMAT`, and one that paints pages has a `Canvas`."""

from collections.abc import Iterable

from tileart.formats.base import Format
from tileart.runtime.registry import Registry

FORMATS: Registry[str, Format] = Registry(
    __name__,
    "FORMAT",
    {
        "svg": "svg",
        "png": "png",
        "pdf": "pdf",
        "json": "layout",
        "dxf": "dxf",
        "stl": "stl",
        "3mf": "three_mf",
        "tiff": "tiff",
        "eps": "eps",
        "csv": "parts_list",
        "tsx": "tiled:TSX",
        "tmx": "tiled:TMX",
    },
)


def any_is_picture(names: Iterable[str]) -> bool:
    """Whether one of these formats paints pages."""
    return any(FORMATS[name].is_picture for name in names)


def any_takes_profile(names: Iterable[str]) -> bool:
    """Whether one of these formats can be in a press's inks."""
    return any(FORMATS[name].takes_profile for name in names)


def any_holds_layout(names: Iterable[str]) -> bool:
    """Whether one of these formats stores a layout."""
    return any(FORMATS[name].holds_layout for name in names)
