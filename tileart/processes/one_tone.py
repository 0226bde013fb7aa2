"""Warnings of what tiles lose in one tone. Engraving, stencils and relief either mark a place or leave it."""

from collections.abc import Mapping, Sequence

from tileart.drawing.pictures import Picture
from tileart.parts.faces import TileFace
from tileart.parts.part import Part
from tileart.runtime.feedback import note, warn
from tileart.styles import art

_TRIAL_SIZE = 20.0
"""The size at which artwork is traced to see how much of it is dark."""
_MOST_NAMED = 12


def warn_of_lost_tones(parts: Sequence[Part]) -> None:
    """Warn of edge labels and of artwork that the parts' tileset cannot show in one tone."""
    face = next((part.face for part in parts if isinstance(part.face, TileFace)), None)
    if not face:
        return
    tileset, look = face.tileset, face.in_one_tone().look
    shows_art = look.style is art.STYLE
    if shows_art:
        _warn_of_lost_art({tile.id: look.picture(tile) for tile in tileset.tiles if tile.art})
    all_have_art = shows_art and all(tile.art for tile in tileset.tiles)
    if len(tileset.labels) > 2 and not all_have_art:
        warn(f"one tone cannot tell this set's {len(tileset.labels)} edge labels apart; give its tiles `art`")


def _warn_of_lost_art(pictures: Mapping[str, Picture]) -> None:
    """Name the tiles that are traced, and those with a drawing that is all light or all dark."""
    dark_shares = {name: _dark_share(picture) for name, picture in pictures.items()}
    drawn = [name for name, picture in pictures.items() if _has_drawing(picture)]
    # A tile of one light colour is meant to be blank, unless all the others are blank too.
    should_show = drawn if any(dark_shares.values()) else list(pictures)
    if blank := [name for name in should_show if not dark_shares[name]]:
        warn(
            f"one tone keeps only the dark parts of artwork, and finds none in {_in_words(blank)}; darken what to mark"
        )
    if solid := [name for name in drawn if dark_shares[name] > 0.9999]:
        warn(f"one tone marks all of {_in_words(solid)}, since the artwork is all dark; lighten what to leave")
    if traced := [name for name, picture in pictures.items() if picture.image is not None and dark_shares[name]]:
        note(f"the outlines of {_in_words(traced)} are traced from pixels")


def _dark_share(picture: Picture) -> float:
    from tileart.drawing.areas import area_of_cell, dark_area

    return dark_area(picture, _TRIAL_SIZE).area / (_TRIAL_SIZE**2 * area_of_cell(picture.shape).area)


def _has_drawing(picture: Picture) -> bool:
    """Whether it has more than one colour."""
    if picture.image is not None:
        return bool((picture.image != picture.image[0, 0]).any())
    return len({shape.paint.colour for shape in picture.shapes()}) > 1


def _in_words(ids: Sequence[str]) -> str:
    """Such as `tiles 'a', 'b'`."""
    names = [repr(name) for name in ids[:_MOST_NAMED]]
    if len(ids) > _MOST_NAMED:
        names.append("…")
    noun = "tile" if len(ids) == 1 else "tiles"
    return f"{noun} {', '.join(names)}"
