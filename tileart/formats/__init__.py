"""The file formats, by name."""

from tileart.formats.base import Format
from tileart.registry import Registry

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
        "csv": "parts_list",
    },
)
