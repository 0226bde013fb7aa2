"""3MF: one solid to a file, with its pattern in a second colour.

The tile and its pattern are two closed shells in one mesh. As separate objects, PrusaSlicer would drop each to the bed.
Slicers learn of the colours in two ways, so both are written: the standard's colour group, which each triangle names,
and PrusaSlicer's own list of volumes, which gives each run of triangles an extruder.
"""

import io
import zipfile
from functools import partial
from typing import BinaryIO, NamedTuple
from xml.sax.saxutils import quoteattr

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.pages import Solid
from tileart.formats.base import Artwork, Files, Format, Settings
from tileart.formats.meshes import colours_of, solids_of, triangles
from tileart.geometry.arrays import Ints

_HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n'
_OPC = "http://schemas.openxmlformats.org/package/2006"
_TYPES = (
    f'<Types xmlns="{_OPC}/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>'
    '<Default Extension="config" ContentType="application/xml"/></Types>'
)
_LINKS = (
    f'<Relationships xmlns="{_OPC}/relationships"><Relationship Target="/3D/3dmodel.model" Id="model" '
    'Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>'
)
_CORE = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
_MATERIALS = "http://schemas.microsoft.com/3dmanufacturing/material/2015/02"
_COLOURS = {"tile": "#F2F2F2FF", "pattern": "#222222FF"}
_OBJECT_ID, _COLOUR_GROUP_ID = 1, 2


class _Volume(NamedTuple):
    """The part of a solid that has one colour."""

    name: str
    points: NDArray[np.float32]
    faces: Ints


def files(artwork: Artwork, settings: Settings) -> Files:
    return ((ending, partial(_write, solid)) for ending, solid in solids_of(artwork, "3mf"))


def _model(name: str, volumes: list[_Volume]) -> str:
    colours, vertices, faces = "", "", ""
    first_vertex = 0
    for index, volume in enumerate(volumes):
        vertex = '<vertex x="%.5f" y="%.5f" z="%.5f"/>'
        triangle = f'<triangle v1="%d" v2="%d" v3="%d" pid="{_COLOUR_GROUP_ID}" p1="{index}"/>'
        colours += f'<m:color color="{_COLOURS[volume.name]}"/>'
        vertices += vertex * len(volume.points) % tuple(volume.points.ravel().tolist())
        faces += triangle * len(volume.faces) % tuple((volume.faces + first_vertex).ravel().tolist())
        first_vertex += len(volume.points)
    return (
        f'<model unit="millimeter" xmlns="{_CORE}" xmlns:m="{_MATERIALS}"><resources>'
        f'<m:colorgroup id="{_COLOUR_GROUP_ID}">{colours}</m:colorgroup>'
        f'<object id="{_OBJECT_ID}" name={quoteattr(name)} type="model" pid="{_COLOUR_GROUP_ID}" pindex="0">'
        f"<mesh><vertices>{vertices}</vertices><triangles>{faces}</triangles></mesh></object>"
        f'</resources><build><item objectid="{_OBJECT_ID}"/></build></model>'
    )


def _prusa_config(name: str, volumes: list[_Volume]) -> str:
    listed, first_face = "", 0
    for extruder, volume in enumerate(volumes, start=1):
        last_face = first_face + len(volume.faces) - 1
        listed += (
            f'<volume firstid="{first_face}" lastid="{last_face}">'
            f'<metadata type="volume" key="name" value="{volume.name}"/>'
            f'<metadata type="volume" key="extruder" value="{extruder}"/></volume>'
        )
        first_face = last_face + 1
    object_name = f'<metadata type="object" key="name" value={quoteattr(name)}/>'
    return f'<config><object id="{_OBJECT_ID}">{object_name}{listed}</object></config>'


def _write(solid: Solid, file: BinaryIO) -> None:
    volumes = [_Volume(name, *triangles(body)) for name, body in zip(_COLOURS, colours_of(solid), strict=False)]
    contents = {
        "[Content_Types].xml": _TYPES,
        "_rels/.rels": _LINKS,
        "3D/3dmodel.model": _model(solid.name, volumes),
        "Metadata/Slic3r_PE_model.config": _prusa_config(solid.name, volumes),
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in contents.items():
            archive.writestr(zipfile.ZipInfo(name), _HEAD + text, zipfile.ZIP_DEFLATED)
    file.write(packed.getvalue())


FORMAT = Format(files)
