"""3MF: one solid to a file, with its pattern as a second part in a second colour."""

import io
import zipfile
from functools import partial
from typing import BinaryIO
from xml.sax.saxutils import quoteattr

from tileart.drawing.pages import Solid
from tileart.formats.base import Artwork, Files, Settings
from tileart.formats.meshes import colours_of, solids_of, triangles

_HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n'
_OPC = "http://schemas.openxmlformats.org/package/2006"
_TYPES = (
    f'<Types xmlns="{_OPC}/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>'
)
_LINKS = (
    f'<Relationships xmlns="{_OPC}/relationships"><Relationship Target="/3D/3dmodel.model" Id="model" '
    'Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>'
)
_PARTS = {"tile": "#F2F2F2", "pattern": "#222222"}


def files(artwork: Artwork, settings: Settings) -> Files:
    return ((ending, partial(_write, solid)) for ending, solid in solids_of(artwork, "3mf"))


def _model(solid: Solid) -> str:
    bases = "".join(f'<base name="{name}" displaycolor="{colour}"/>' for name, colour in _PARTS.items())
    objects, parts = "", ""
    for place, (name, body) in enumerate(zip(_PARTS, colours_of(solid), strict=False)):
        points, faces = triangles(body)
        corners = '<vertex x="%.5f" y="%.5f" z="%.5f"/>' * len(points) % tuple(points.ravel().tolist())
        sides = '<triangle v1="%d" v2="%d" v3="%d"/>' * len(faces) % tuple(faces.ravel().tolist())
        objects += f'<object id="{place + 2}" name="{name}" type="model" pid="1" pindex="{place}">'
        objects += f"<mesh><vertices>{corners}</vertices><triangles>{sides}</triangles></mesh></object>"
        parts += f'<component objectid="{place + 2}"/>'
    return (
        '<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"><resources>'
        f'<basematerials id="1">{bases}</basematerials>{objects}'
        f'<object id="4" name={quoteattr(solid.name)} type="model"><components>{parts}</components></object>'
        '</resources><build><item objectid="4"/></build></model>'
    )


def _write(solid: Solid, file: BinaryIO) -> None:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in {
            "[Content_Types].xml": _TYPES,
            "_rels/.rels": _LINKS,
            "3D/3dmodel.model": _model(solid),
        }.items():
            archive.writestr(zipfile.ZipInfo(name), _HEAD + text, zipfile.ZIP_DEFLATED)
    file.write(packed.getvalue())
