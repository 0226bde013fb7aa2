"""The file formats, by name."""

from tileart.formats import dxf, layout, parts_list, pdf, png, stl, svg
from tileart.formats.base import Format

FORMATS: dict[str, Format] = {
    "svg": svg.files,
    "png": png.files,
    "pdf": pdf.files,
    "json": layout.files,
    "dxf": dxf.files,
    "stl": stl.files,
    "csv": parts_list.files,
}
