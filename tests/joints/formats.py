"""Judges a job's files in one format, by other people's readers and against its PDF."""

import csv
import io
import json
import zipfile
from xml.etree import ElementTree

import ezdxf
import numpy as np
import resvg_py
import trimesh
from PIL import Image

from tests.joints.outcomes import pixels_of
from tests.support import eps_pixels, png_pixels, share_unlike

_FINER = 3


def format_faults(name, outcome):
    files = {ending: data for ending, data in outcome.files.items() if ending.endswith(f".{name}")}
    if not files:
        return [] if outcome.warns_of("output.formats") else [f"no {name} file is written, with no warning"]
    if name in ("svg", "png", "tiff", "eps"):
        first_page = files.get(f".{name}") or files.get(f"-01.{name}")
        return _picture_faults(name, first_page, outcome.files[".pdf"]) if first_page else []
    return [f"{ending} is empty or broken" for ending, data in files.items() if not _is_sound(name, data)]


def _picture_faults(name, data, pdf):
    if name == "svg":
        data = resvg_py.svg_to_bytes(data.decode(), width=500, dpi=96, background="white")
    pixels = eps_pixels(data, dpi=40) if name == "eps" else png_pixels(data)
    # PDFium thickens lines that are finer than a pixel, so it is given more pixels.
    expected = pixels_of(pdf, width=_FINER * pixels.shape[1])
    if abs(len(expected) / _FINER - len(pixels)) > 3:
        return [f"the {name} has other proportions than the PDF"]
    expected = np.asarray(Image.fromarray(expected.astype(np.uint8)).resize(pixels.shape[1::-1], Image.Resampling.BOX))
    unlike = share_unlike(pixels, expected)
    return [f"{unlike:.1%} of the {name} is unlike the PDF"] if unlike > 0.01 else []


def _is_sound(name, data):
    match name:
        case "stl":
            return trimesh.load(io.BytesIO(data), file_type=name).is_watertight
        case "3mf":
            return b"<triangle " in zipfile.ZipFile(io.BytesIO(data)).read("3D/3dmodel.model")
        case "dxf":
            return len(ezdxf.read(io.StringIO(data.decode(), newline=None)).modelspace()) > 0
        case "csv":
            return len(list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))) > 1
        case "tsx" | "tmx":
            return len(ElementTree.fromstring(data)) > 0
        case "json":
            return bool(json.loads(data)["layouts"])
    raise AssertionError(f"say how to read {name}")
