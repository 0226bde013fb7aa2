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

from tileart.drawing.solids import Solid
from tileart.formats.base import Artwork, Files, Format, Settings
from tileart.formats.meshes import bodies_by_colour, solids_of, triangulate
from tileart.geometry.arrays import Ints

_XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_PACKAGING = "http://schemas.openxmlformats.org/package/2006"
_CONTENT_TYPES = (
    f'<Types xmlns="{_PACKAGING}/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>'
    '<Default Extension="config" ContentType="application/xml"/></Types>'
)
_RELATIONSHIPS = (
    f'<Relationships xmlns="{_PACKAGING}/relationships"><Relationship Target="/3D/3dmodel.model" Id="model" '
    'Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>'
)
_CORE = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
_MATERIALS = "http://schemas.microsoft.com/3dmanufacturing/material/2015/02"
_COLOURS = {"tile": "#F2F2F2FF", "pattern": "#222222FF"}
_OBJECT_ID = 1
_COLOUR_GROUP_ID = 2


class _Volume(NamedTuple):
    """The part of a solid that has one colour."""

    name: str
    vertices: NDArray[np.float32]
    triangles: Ints


def files(artwork: Artwork, settings: Settings) -> Files:
    """A file for each solid."""
    return ((ending, partial(_write, solid)) for ending, solid in solids_of(artwork, "3mf"))


def _model(name: str, volumes: list[_Volume]) -> str:
    """The standard's own part of the file: one object, whose triangles each name a colour."""
    colours = vertices = triangles = ""
    first_vertex = 0
    for index, volume in enumerate(volumes):
        vertex = '<vertex x="%.5f" y="%.5f" z="%.5f"/>'
        triangle = f'<triangle v1="%d" v2="%d" v3="%d" pid="{_COLOUR_GROUP_ID}" p1="{index}"/>'
        colours += f'<m:color color="{_COLOURS[volume.name]}"/>'
        vertices += vertex * len(volume.vertices) % tuple(volume.vertices.ravel().tolist())
        vertex_numbers = volume.triangles + first_vertex
        triangles += triangle * len(volume.triangles) % tuple(vertex_numbers.ravel().tolist())
        first_vertex += len(volume.vertices)
    return (
        f'<model unit="millimeter" xmlns="{_CORE}" xmlns:m="{_MATERIALS}"><resources>'
        f'<m:colorgroup id="{_COLOUR_GROUP_ID}">{colours}</m:colorgroup>'
        f'<object id="{_OBJECT_ID}" name={quoteattr(name)} type="model" pid="{_COLOUR_GROUP_ID}" pindex="0">'
        f"<mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh></object>"
        f'</resources><build><item objectid="{_OBJECT_ID}"/></build></model>'
    )


def _prusa_config(name: str, volumes: list[_Volume]) -> str:
    """PrusaSlicer's part of the file, which gives each volume's triangles an extruder."""
    elements = ""
    first_triangle = 0
    for extruder, volume in enumerate(volumes, start=1):
        last_triangle = first_triangle + len(volume.triangles) - 1
        elements += (
            f'<volume firstid="{first_triangle}" lastid="{last_triangle}">'
            f'<metadata type="volume" key="name" value="{volume.name}"/>'
            f'<metadata type="volume" key="extruder" value="{extruder}"/></volume>'
        )
        first_triangle = last_triangle + 1
    object_name = f'<metadata type="object" key="name" value={quoteattr(name)}/>'
    return f'<config><object id="{_OBJECT_ID}">{object_name}{elements}</object></config>'


def _write(solid: Solid, file: BinaryIO) -> None:
    bodies = bodies_by_colour(solid)
    volumes = [_Volume(name, *triangulate(body)) for name, body in zip(_COLOURS, bodies, strict=False)]
    contents = {
        "[Content_Types].xml": _CONTENT_TYPES,
        "_rels/.rels": _RELATIONSHIPS,
        "3D/3dmodel.model": _model(solid.name, volumes),
        "Metadata/Slic3r_PE_model.config": _prusa_config(solid.name, volumes),
    }
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for name, text in contents.items():
            archive.writestr(zipfile.ZipInfo(name), _XML_DECLARATION + text, zipfile.ZIP_DEFLATED)
    file.write(zipped.getvalue())


FORMAT = Format(files)
