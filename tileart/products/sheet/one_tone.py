"""Tiles in black and white, with a warning of whatever that loses."""

from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.pictures import Picture
from tileart.products.base import Setup
from tileart.runtime.feedback import note, warn
from tileart.styles import art
from tileart.styles.look import Look
from tileart.styles.palettes import Palette


def in_one_tone(setup: Setup) -> Look:
    """Engraving, stencils and relief have no colours: a place is marked or it is not."""
    look = setup.look.with_context(palette=Palette((WHITE, BLACK)))
    shows_art = look.style is art.STYLE
    if shows_art:
        _warn_of_lost_art({tile.id: look.picture(tile) for tile in setup.tileset.tiles if tile.art})
    if len(setup.tileset.labels) > 2 and not (shows_art and all(tile.art for tile in setup.tileset.tiles)):
        warn(f"one tone cannot tell this set's {len(setup.tileset.labels)} edge labels apart; give its tiles `art`")
    return look


def _warn_of_lost_art(pictures: dict[str, Picture]) -> None:
    """Name the tiles that are traced, and those with a drawing that is all light or all dark."""
    from tileart.drawing.areas import area_of, pattern

    def named(ids: list[str]) -> str:
        return f"tile{'s' * (len(ids) > 1)} {', '.join(map(repr, ids[:12]))}{', …' * (len(ids) > 12)}"

    def is_drawn(picture: Picture) -> bool:
        if picture.image is not None:
            return bool((picture.image != picture.image[0, 0]).any())
        return len({shape.paint.colour for shape in picture.shapes()}) > 1

    shares = {
        name: pattern(picture, 20).area / (20**2 * area_of(picture.shape).area) for name, picture in pictures.items()
    }
    drawn = [name for name, picture in pictures.items() if is_drawn(picture)]
    if blank := [name for name in (drawn if any(shares.values()) else pictures) if not shares[name]]:
        warn(f"one tone keeps only the dark parts of artwork, and finds none in {named(blank)}; darken what to mark")
    if solid := [name for name in drawn if shares[name] > 0.9999]:
        warn(f"one tone marks all of {named(solid)}, since the artwork is all dark; lighten what to leave")
    if traced := [name for name, picture in pictures.items() if picture.image is not None and shares[name]]:
        note(f"the outlines of {named(traced)} are traced from pixels")
