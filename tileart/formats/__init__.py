"""The file formats, by name."""

from tileart.formats.base import Format
from tileart.runtime.registry import Registry

FORMATS: Registry[str, Format] = Registry(
    __name__,
    "files",
    {
        "svg": "svg",
        "png": "png",
        "pdf": "pdf",
        "json": "layout",
        "dxf": "dxf",
        "stl": "stl",
        "3mf": "three_mf",
        "tiff": "tiff",
        "csv": "parts_list",
        "tsx": "tiled:tsx",
        "tmx": "tiled:tmx",
    },
)
PICTURE_FORMATS = frozenset({"svg", "png", "pdf", "tiff"})
LAYOUT_FORMATS = frozenset({"json", "tmx"})
"""These hold a layout, even if the product shows none."""
