"""Pictures of the solids in STL and 3MF files, for the gallery. It is a plain depth-buffer renderer."""

import math
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import trimesh
from PIL import Image
from scipy.ndimage import gaussian_filter

COLOURS = np.array([(244, 232, 205), (52, 128, 148)])
"""Of a solid's first and second filament."""
TO_THE_LIGHT = np.array([-0.45, 0.3, 0.84])
OVERSAMPLING = 3


def read_triangles(file: Path) -> tuple[np.ndarray, np.ndarray]:
    """The corners of each triangle in a file, and the number of its colour."""
    if file.suffix == ".stl":
        triangles = trimesh.load(file).triangles
        return triangles, np.zeros(len(triangles), dtype=int)
    with zipfile.ZipFile(file) as archive:
        model = ElementTree.fromstring(archive.read("3D/3dmodel.model"))
    points = np.array([[float(vertex.get(axis)) for axis in "xyz"] for vertex in model.findall(".//{*}vertex")])
    faces = model.findall(".//{*}triangle")
    corners = [[int(face.get(key)) for key in ("v1", "v2", "v3")] for face in faces]
    return points[corners], np.array([int(face.get("p1")) for face in faces])


def side_by_side(files: list[Path], gap: float = 12) -> tuple[np.ndarray, np.ndarray]:
    """The triangles and colours of several files, with the solids in a row."""
    all_triangles, all_colours, left = [], [], 0.0
    for file in files:
        triangles, colours = read_triangles(file)
        low, high = triangles.min(axis=(0, 1)), triangles.max(axis=(0, 1))
        all_triangles.append(triangles + np.array([left - low[0], -(low[1] + high[1]) / 2, 0]))
        all_colours.append(colours)
        left += high[0] - low[0] + gap
    return np.concatenate(all_triangles), np.concatenate(all_colours)


def render(files: list[Path], height: int, turn: float = -10, tilt: float = 24) -> Image.Image:
    """The solids as they lie on a table, seen from so many degrees round and from the vertical. The rest is clear."""
    triangles, colours = side_by_side(files)
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-12)
    shades = 0.5 + 0.58 * (normals @ TO_THE_LIGHT).clip(-0.2, 1)

    view = trimesh.transformations.euler_matrix(-math.radians(tilt), 0, math.radians(turn), "rxyz")[:3, :3]
    seen = triangles @ view.T * (1, -1, 1)
    seen -= seen.min(axis=(0, 1))
    rows = height * OVERSAMPLING
    margin = rows // 20
    seen = seen * (rows - 2 * margin) / seen[..., 1].max() + margin
    nearest, depths = nearest_triangles(seen, np.flatnonzero(normals @ view[2] > 1e-6), rows, margin)

    pixels = COLOURS[colours[nearest]] * shades[nearest, None] * occlusion(depths, nearest >= 0)[..., None]
    with_opacity = np.dstack([pixels.clip(0, 255), 255 * (nearest >= 0)])
    return Image.fromarray(with_opacity.astype(np.uint8)).reduce(OVERSAMPLING)


def nearest_triangles(seen: np.ndarray, facing: np.ndarray, rows: int, margin: int) -> tuple[np.ndarray, np.ndarray]:
    """For each pixel, the number of the triangle that shows there, or -1, and how near that is."""
    nearest = np.full((rows, int(seen[..., 0].max()) + margin), -1)
    depths = np.zeros(nearest.shape)
    for number in facing:
        corners = seen[number]
        left, top = np.floor(corners[:, :2].min(axis=0)).astype(int)
        right, bottom = np.ceil(corners[:, :2].max(axis=0)).astype(int)
        y, x = np.mgrid[top : bottom + 1, left : right + 1]
        to_weights = np.linalg.pinv(np.column_stack([corners[:, :2] - (left, top), np.ones(3)]))
        weights = np.stack([x - left, y - top, np.ones_like(x)], axis=-1) @ to_weights
        depth = weights @ corners[:, 2]
        window = np.s_[top : bottom + 1, left : right + 1]
        shows = (weights.min(axis=-1) > -1e-9) & (depth > depths[window])
        depths[window][shows] = depth[shows]
        nearest[window][shows] = number
    return nearest, depths


def occlusion(depths: np.ndarray, is_covered: np.ndarray) -> np.ndarray:
    """How much light each pixel keeps. One that lies deeper than those round it keeps less."""
    radius = len(depths) / 120
    around = gaussian_filter(depths, radius) / np.maximum(gaussian_filter(is_covered.astype(float), radius), 1e-6)
    return 1 - 0.3 * np.tanh((around - depths).clip(0) / (1.5 * radius))
