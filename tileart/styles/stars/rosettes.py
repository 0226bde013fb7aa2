"""The motifs of large regular tiles: rosettes, and stars whose lines cross more than once.

Seen from the centre, a tile of n edges is 2n like wedges, each from a contact to a corner or from a corner to a
contact. Whenever a strand passes from one wedge to the next it crosses its mirror image, and its angle to the rim falls
by the angle of a wedge. It turns back at some such place, and so ends as many contacts on as it has passed wedges.

In a *rosette*, a ray first runs through as many wedges as it takes to flatten it. That is the tip of a petal. It turns
at the petal's *shoulder*, and runs in beside the petal's axis, past the petal's foot, to a notch of the central star.
The shoulder is placed by A. J. Lee's rule (Muqarnas 4, 1987), which makes the stars between the petals nearly regular.
"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from tileart.geometry.shapes import CENTRE, CellShape, turn
from tileart.styles.stars.motifs import Motif, Ray, contacts_of, meeting_point

_FEWEST_EDGES = 6
_STEEPEST_TIP = 47
"""In degrees. A petal whose tip had a greater contact angle would be too thin."""
_TIP_LIMITS = 4, 68
"""What that angle may come to at the ends of a span."""
_SMALLEST_STAR = 0.3
"""How far out a star's notches lie at the least, as a share of the way to the contacts."""
_SMALLEST_ROSETTE = 0.5
"""The same for the tips of a rosette's petals."""
_SMALLEST_ROSETTE_IN_EDGES = 0.65
"""The same again in lengths of an edge, since a rosette must be in scale with the small tiles beside it."""


class Span(NamedTuple):
    """The contact angles of a whole pattern. A motif must suit them all, so that a field changes it without a jump."""

    flattest: float
    steepest: float

    @property
    def middle(self) -> float:
        return (self.flattest + self.steepest) / 2


def is_regular(shape: CellShape) -> bool:
    """Whether a tile's contacts are evenly spaced round its centre."""
    offsets = [contact.point - CENTRE for contact in contacts_of(shape)]
    step = turn(360 / len(offsets))
    return all(abs(offset - offsets[0] * step**number) < 1e-6 for number, offset in enumerate(offsets))


def is_large_and_regular(shape: CellShape) -> bool:
    """Whether a tile can hold the motifs of this file."""
    return len(contacts_of(shape)) >= _FEWEST_EDGES and is_regular(shape)


def _radius_after(wedges: int, angle: float, edges: int) -> float:
    """How far from the centre a ray is after so many wedges, as a share of how far it started."""
    return math.cos(math.radians(angle)) / math.cos(math.radians(angle - wedges * 180 / edges))


def star(shape: CellShape, angles: Sequence[float], span: Span) -> Motif | None:
    """The motif whose rays run straight on to a second or third crossing. None if they are too flat or too steep."""
    contacts = contacts_of(shape)
    edges = len(contacts)
    wedge = 180 / edges

    def suits(wedges: int) -> bool:
        has_notches = span.middle >= (wedges + 0.5) * wedge and span.flattest >= (wedges - 0.5) * wedge
        return has_notches and _radius_after(wedges, span.middle, edges) >= _SMALLEST_STAR

    possible = [*filter(suits, (2, 3))]
    if not possible:
        return None
    strands = []
    for start, contact in enumerate(contacts):
        end = (start + possible[-1]) % edges
        notch = meeting_point(contact.forward_ray(angles[start]), contacts[end].backward_ray(angles[end]))
        if notch is None:
            return None
        strands.append((contact.point, notch, contacts[end].point))
    return tuple(strands)


def _wedges_to_tip(edges: int, span: Span) -> int | None:
    """How many wedges a ray passes before a petal starts. None if no rosette would suit the whole span."""
    wedge = 180 / edges
    wedges = max(math.ceil((span.middle - _STEEPEST_TIP) / wedge), 0)
    radius = _radius_after(wedges, span.middle, edges)
    radius_in_edges = radius / (2 * math.tan(math.radians(wedge)))
    has_room = radius >= _SMALLEST_ROSETTE and radius_in_edges >= _SMALLEST_ROSETTE_IN_EDGES
    flattest_tip, steepest_tip = (angle - wedges * wedge for angle in span)
    return wedges if has_room and flattest_tip >= _TIP_LIMITS[0] and steepest_tip <= _TIP_LIMITS[1] else None


def rosette(shape: CellShape, angles: Sequence[float], span: Span) -> Motif | None:
    """The motif of petals round a star. None if the rays are so steep that it would be cramped."""
    contacts = contacts_of(shape)
    edges = len(contacts)
    wedges_to_tip = _wedges_to_tip(edges, span)
    if wedges_to_tip is None:
        return None
    wedge = 180 / edges
    angle = fmean(angles)
    tip_radius = _radius_after(wedges_to_tip, angle, edges)
    half_width = tip_radius * _half_width_of_petal(angle - wedges_to_tip * wedge, wedge)
    wedges_to_notch = 2 if edges < 8 else 3
    notch_radius = half_width / math.sin(math.radians(wedges_to_notch * wedge))

    strands = []
    for start, contact in enumerate(contacts):
        end = (start + wedges_to_tip + wedges_to_notch) % edges
        first_axis = (contact.point - CENTRE) * turn(wedges_to_tip * wedge)
        last_axis = first_axis * turn(2 * wedges_to_notch * wedge)
        notch = CENTRE + notch_radius * first_axis * turn(wedges_to_notch * wedge)
        first_shoulder = meeting_point(contact.forward_ray(angles[start]), Ray(notch, first_axis / abs(first_axis)))
        last_shoulder = meeting_point(contacts[end].backward_ray(angles[end]), Ray(notch, last_axis / abs(last_axis)))
        if first_shoulder is None or last_shoulder is None:
            return None
        strands.append((contact.point, first_shoulder, notch, last_shoulder, contacts[end].point))
    return tuple(strands)


def _half_width_of_petal(tip_angle: float, wedge: float) -> float:
    """For a tip that is 1 from the centre. The shoulder lies on the line that halves the wedge's outer corner."""
    half_edge = math.tan(math.radians(wedge))
    slope_from_corner = math.tan(math.radians((90 - wedge) / 2))
    slope_from_tip = math.tan(math.radians(tip_angle))
    return half_edge * slope_from_corner / (slope_from_corner + slope_from_tip)
