"""The file formats, by name."""

from tileart.formats import layout, pdf, png, svg
from tileart.formats.base import Format

FORMATS: dict[str, Format] = {
    "svg": svg.files,
    "png": png.files,
    "pdf": pdf.files,
    "json": layout.files,
}
