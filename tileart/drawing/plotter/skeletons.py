"""The strokes that a pen would write a letter with, found from the letter's outline. It serves any font and script.

1. The *medial axis* is the places that are equally near two parts of the outline. It is traced by the inner edges of
   the Voronoi diagram of many points along that. It is a tree of *branches*, with a ring for each hole.
2. It sends a *spur* into every corner. Branches that hardly stand out from the stroke that they leave are pruned.
3. It sags where strokes meet, and cuts corners. So each such *joint* is cut out, and the strokes are drawn on into it
   the way that they were going.

The *radius* at a place is its distance from the outline, which is half the width of the stroke there.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely

from tileart.drawing.polylines import lines_in
from tileart.geometry.arrays import Points, as_points, as_rows

_SAMPLES_TO_A_WIDTH = 5
_JITTER = 1e-3
"""As a share of the step between samples. Four that lie exactly on a circle would leave the diagram in doubt."""
# These are in radii.
_LONGEST_SPUR = 0.75
"""How far a branch may stand out from its stroke, and still be pruned. A square corner's stands out by 0.41."""
_LONGEST_DOT = 0.7
_LONGEST_TAPER = 2.0
_THINNEST_TIP = 0.9
"""A tip is cut back by up to the first, until its radius is the second."""
_LEAST_DEPTH = 0.6
"""How far within the outline strokes meet."""
_JOINT = 1.25
"""How far from a joint its strokes are bent by it."""
_HEADING_LENGTH = 0.8
"""How much of a stroke shows which way it is going."""

_LEAST_STRAIGHTNESS = 0.75
"""The cosine of the sharpest turn by which one stroke runs on through a joint."""
_STEPS_THROUGH_A_JOINT = 6
_STEPS_TO_A_MEETING = 12


class _Stub(NamedTuple):
    """Where a stroke stops short of a joint, and the way that it is going."""

    point: complex
    heading: complex


def skeleton_of(letter: shapely.Polygon) -> list[Points]:
    """The strokes of one connected part of a letter. A dot has none."""
    branches, corners = _prune(_medial_axis(letter), letter)
    if not branches or (len(branches) == 1 and _length(branches[0]) < _LONGEST_DOT * _radius(letter, branches[0][0])):
        return []
    branches = _blunt_tips(branches, letter)
    return _redraw_joints([part for branch in branches for part in _split_at(branch, corners)], letter)


def stroke_width_of(letters: shapely.Geometry) -> float:
    """About how wide the strokes of these letters are."""
    return float(2 * shapely.area(letters) / shapely.length(letters))


def _length(line: Points) -> float:
    return float(np.abs(np.diff(line)).sum())


def _radius(letter: shapely.Polygon, point: complex) -> float:
    return float(letter.boundary.distance(shapely.Point(point.real, point.imag)))


def _merge(lines: list[Points]) -> list[Points]:
    """The lines, joined wherever just two of them meet."""
    return _as_branches(shapely.MultiLineString([as_rows(line) for line in lines]))


def _as_branches(lines: Any) -> list[Points]:
    merged = shapely.line_merge(lines)
    return [as_points(shapely.get_coordinates(line)) for line in lines_in(merged)]


def _medial_axis(letter: shapely.Polygon) -> list[Points]:
    step = stroke_width_of(letter) / _SAMPLES_TO_A_WIDTH
    samples = np.unique(as_points(shapely.get_coordinates(letter.segmentize(step))))
    samples += _JITTER * step * np.exp(1j * np.arange(len(samples)) ** 2)
    edges = lines_in(shapely.voronoi_polygons(shapely.multipoints(as_rows(samples)), only_edges=True))
    shapely.prepare(letter)
    return _as_branches(shapely.multilinestrings(edges[shapely.contains(letter, edges)]))


def _count_ends(branches: list[Points]) -> Counter[complex]:
    """How many branches end at each place. A tip has just one."""
    return Counter(complex(end) for branch in branches for end in (branch[0], branch[-1]))


def _prune(branches: list[Points], letter: shapely.Polygon) -> tuple[list[Points], set[complex]]:
    """The branches that are no spurs, and the places where a spur ran off into a corner."""
    corners = set()
    while True:
        ends = _count_ends(branches)
        kept = []
        for branch in branches:
            tip, root = sorted((complex(branch[0]), complex(branch[-1])), key=ends.__getitem__)
            if ends[tip] > 1 or (ends[root] == 1 and len(branches) == 1):
                kept.append(branch)
                continue
            radius = _radius(letter, root)
            stands_out_by = _length(branch) + _radius(letter, tip) - radius
            if stands_out_by > radius * _LONGEST_SPUR:
                kept.append(branch)
            elif stands_out_by > radius / 5:
                corners.add(root)
        if len(kept) == len(branches):
            return kept, corners
        branches = _merge(kept)


def _blunt_tips(branches: list[Points], letter: shapely.Polygon) -> list[Points]:
    """The branches, stopped short where a tip tapers. One that ran on into a sharp corner would end in a hook."""
    ends = _count_ends(branches)
    width = stroke_width_of(letter)

    def without_taper(branch: Points) -> Points:
        if ends[complex(branch[0])] > 1:
            return branch
        along = np.append(0, np.abs(np.diff(branch)).cumsum())
        tip = branch[along < min(_LONGEST_TAPER * width / 2, along[-1] / 2)]
        is_thin = shapely.distance(letter.boundary, shapely.points(as_rows(tip))) < _THINNEST_TIP * width / 2
        return branch[min(np.logical_and.accumulate(is_thin).sum(), len(branch) - 2) :]

    return [without_taper(without_taper(branch)[::-1]) for branch in branches]


def _split_at(branch: Points, corners: set[complex]) -> Iterator[Points]:
    cuts = [number for number, point in enumerate(branch[1:-1].tolist(), start=1) if point in corners]
    for first, last in pairwise([0, *cuts, len(branch) - 1]):
        yield branch[first : last + 1]


def _part_of(line: Points, start: float, end: float) -> Points:
    """The line between two distances along it."""
    along = np.append(0, np.abs(np.diff(line)).cumsum())
    return np.asarray(np.interp([start, *along[(along > start) & (along < end)], end], along, line))


def _stub_at_end(stroke: Points, radius: float) -> _Stub:
    length = _length(stroke)
    tail = _part_of(stroke, max(length - _HEADING_LENGTH * radius, 0), length)
    return _Stub(complex(tail[-1]), complex(np.sign(tail[-1] - tail[0])))


def _redraw_joints(branches: list[Points], letter: shapely.Polygon) -> list[Points]:
    """The branches without their joints, and then the lines that take the place of those."""
    if len(branches) == 1:
        return branches
    ends = _count_ends(branches)
    radii = {end: _radius(letter, end) for end in ends}
    joint_of = {end: end for end in ends}
    strokes = []
    stubs_at: dict[complex, list[_Stub]] = defaultdict(list)
    for branch in branches:
        start = complex(branch[0])
        end = complex(branch[-1])
        length = _length(branch)
        # Of a short arm, such as a serif, at least the tip is kept.
        most_cut = length / 2 if min(ends[start], ends[end]) == 1 else length
        start_cut, end_cut = (min(_JOINT * radii[node], most_cut) if ends[node] > 1 else 0 for node in (start, end))
        if start_cut + end_cut >= length:  # it lies within one large joint, such as the middle of an X
            joint_of = {node: joint_of[start] if joint == joint_of[end] else joint for node, joint in joint_of.items()}
            continue
        stroke = _part_of(branch, start_cut, length - end_cut)
        strokes.append(stroke)
        for node, towards_it in ((start, stroke[::-1]), (end, stroke)):
            if ends[node] > 1:
                stubs_at[node].append(_stub_at_end(towards_it, radii[node]))

    for joint in dict.fromkeys(joint_of.values()):
        nodes = [node for node in ends if joint_of[node] == joint]
        if stubs := [stub for node in nodes for stub in stubs_at[node]]:
            strokes += _lines_through_joint(stubs, sum(nodes) / len(nodes), letter)
    return _merge(strokes)


def _lines_through_joint(stubs: list[_Stub], middle: complex, letter: shapely.Polygon) -> list[Points]:
    """Stubs that face each other run on as one stroke, and the rest end on that. If none do, all meet in a point."""
    loose = list(stubs)
    through = []
    for first, second in sorted(combinations(stubs, 2), key=lambda pair: -_straightness(*pair)):
        if first in loose and second in loose and _straightness(first, second) > _LEAST_STRAIGHTNESS:
            loose.remove(first)
            loose.remove(second)
            through.append(_curve_between(first, second))
    if through:
        points = np.concatenate(through)
        return [*through, *(np.array([stub.point, _point_ahead(stub, points)]) for stub in loose)]
    # The strokes of a V would meet below its foot, so they stop where they are still well within it.
    way = np.linspace(middle, _meeting_of(stubs, middle), _STEPS_TO_A_MEETING)
    core = letter.buffer(-_LEAST_DEPTH * stroke_width_of(letter) / 2)
    steps_within = np.logical_and.accumulate(shapely.contains_xy(core, way.real, way.imag)).sum()
    meeting = way[max(steps_within - 1, 0)]
    return [np.array([stub.point, meeting]) for stub in stubs]


def _straightness(first: _Stub, second: _Stub) -> float:
    """The cosine of the sharpest turn on the way from one stub to the other."""
    across = complex(np.sign(second.point - first.point))
    pairs = (first.heading, across), (across, -second.heading), (first.heading, -second.heading)
    return min((before * after.conjugate()).real for before, after in pairs)


def _curve_between(first: _Stub, second: _Stub) -> Points:
    """A cubic curve that leaves each stub the way that it is going."""
    handle = abs(second.point - first.point) / 3
    along = np.linspace(0, 1, _STEPS_THROUGH_A_JOINT + 1)
    left = 1 - along
    from_first = left**2 * (first.point * (1 + 2 * along) + 3 * along * handle * first.heading)
    from_second = along**2 * (second.point * (1 + 2 * left) + 3 * left * handle * second.heading)
    return np.asarray(from_first + from_second)


def _point_ahead(stub: _Stub, points: Points) -> complex:
    """The one of these points that the stub heads for most nearly."""
    return complex(points[np.abs(np.angle((points - stub.point) / stub.heading)).argmin()])


def _meeting_of(stubs: list[_Stub], middle: complex) -> complex:
    """The point that is nearest to the stubs' lines, by least squares. Parallel ones meet level with the middle."""
    normals = np.array([1j * stub.heading for stub in stubs])
    offsets = ((np.array([stub.point for stub in stubs]) - middle) * normals.conj()).real
    (across, down), *_ = np.linalg.lstsq(as_rows(normals), offsets, rcond=0.05)
    return middle + complex(across, down)
