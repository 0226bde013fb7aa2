"""How the mazes of version 1 codes are made. Printed codes depend on every figure here, so none may change.

Version 1 differs from version 2 in these ways:

- A level's name has a carver of its own, and keeps one of six untuned drafts by its score.
- A grade neither tunes a maze that hides a picture, nor chooses among drafts of a braided one.
- A labyrinth searches any shape to the end for a line through every cell.
- A picture that is used as a mask keeps its blank margins.
- A mask's text has a variable font's file at its default weight, and does not isolate a pupil's name. Unless it needs
  shaping, Pillow draws it letter by letter.
"""

import io
from dataclasses import replace

import numpy as np

from tileart.artwork.masks import TextMask
from tileart.drawing.fonts import HEAVY, Font
from tileart.drawing.lettering import em_in_pixels, lettering, rasterise_outlines
from tileart.generators.labyrinth import LabyrinthOptions
from tileart.generators.maze.levels import RANKS, UNGRADED, Carving, carving_of
from tileart.generators.maze.options import MazeOptions
from tileart.generators.maze.version2 import Version2Options
from tileart.generators.spec import GeneratorSpec
from tileart.geometry.arrays import Bools
from tileart.geometry.lattices import LATTICES
from tileart.geometry.masks import Mask
from tileart.model.grid import Grid
from tileart.model.levels import Level, LevelName
from tileart.text.direction import without_isolates
from tileart.text.faces import FontFace
from tileart.text.shaping import needs_shaping, visible_text

_NAMED: dict[LevelName, Carving] = {
    "easy": Carving("prim", winding=0.14, rank=0, drafts=RANKS),
    "medium": Carving("kruskal", winding=0.22, rank=2, drafts=RANKS),
    "hard": Carving("growing-tree", winding=0.32, rank=3, drafts=RANKS),
    "expert": Carving("backtracker", winding=0.42, rank=5, drafts=RANKS),
}
_LETTER_SPACING = 0.04


class _Version1Options(Version2Options):
    @property
    def carving(self) -> Carving:
        if self.reveal or not self.difficulty:
            return UNGRADED
        if isinstance(self.difficulty, str):
            return _NAMED[self.difficulty]
        return replace(carving_of(self.difficulty), winds=False)


class _Version1LabyrinthOptions(LabyrinthOptions):
    def searches_to_the_end(self, grid: Grid) -> bool:
        return True


def as_version1(spec: GeneratorSpec) -> GeneratorSpec:
    """The spec that makes mazes as version 1 does, given one that makes them as version 2 does."""
    plan = replace(spec.plan, mask=_version1_mask(spec.plan.mask), hidden=_version1_mask(spec.plan.hidden))
    options = spec.options
    if isinstance(options, MazeOptions):
        options = _version1_options(options)
    elif isinstance(options, LabyrinthOptions):
        options = _Version1LabyrinthOptions.model_construct(options.model_fields_set, **dict(options))
    return replace(spec, plan=plan, options=options)


def suits_version1(spec: GeneratorSpec, level: Level | None) -> bool:
    """Whether version 1 is sure to make the same mazes of this spec and level as version 2 does."""
    for mask in (spec.plan.mask, spec.plan.hidden):
        if isinstance(mask, TextMask) or (mask and mask.crops):
            return False
    if isinstance(spec.options, LabyrinthOptions):
        return not (spec.plan.mask or LATTICES[spec.plan.lattice].is_aperiodic)
    if not isinstance(spec.options, MazeOptions):
        return True
    options = spec.options.model_copy(update={"difficulty": level})
    return options.carving == _version1_options(options).carving


def _version1_options(options: MazeOptions) -> MazeOptions:
    return _Version1Options.model_construct(options.model_fields_set, **dict(options))


def _version1_mask(mask: Mask | None) -> Mask | None:
    if not isinstance(mask, TextMask):
        return mask and replace(mask, crops=False)
    font = HEAVY.as_fallback_for(mask.font and replace(mask.font, varies_files=False))
    ink, least_scale = lettering(without_isolates(mask.text), font, mask.is_inverted, _rasterise)
    return replace(mask, shape=ink ^ mask.is_inverted, least_scale=least_scale)


def _rasterise(lines: list[str], font: Font) -> tuple[Bools, int]:
    """Draw a mask's text: letter by letter if one static face has it all and it needs no shaping."""
    face = font.faces[0]
    text = "".join(lines)
    if needs_shaping(text) or face.weight or not face.has(visible_text(text)):
        return rasterise_outlines(lines, font)
    return _letter_by_letter(["".join(filter(face.has, line)) for line in lines], face)


def _letter_by_letter(lines: list[str], face: FontFace) -> tuple[Bools, int]:
    """Draw centred lines with no kerning, and give their ink and the size of its em in pixels."""
    from PIL import Image, ImageDraw, ImageFont

    def width(text: str) -> float:
        # The thousandths are summed first, since rounding in another order could move a pixel.
        return 0.001 * sum(face.advance(letter) * (1000 / face.em) for letter in text)

    widths = [width(line) for line in lines]
    em = em_in_pixels(widths)
    data = io.BytesIO(face.data or face.file.read_bytes())
    pillow_font = ImageFont.truetype(data, em, face.index, layout_engine=ImageFont.Layout.BASIC)
    image = Image.new("L", (int((max(widths) * 1.2 + 2) * em), (len(lines) + 2) * em))
    pen = ImageDraw.Draw(image)
    for number, line in enumerate(lines):
        left = (image.width - em * (width(line) + _LETTER_SPACING * len(line))) / 2
        baseline = (number + 1.5) * em
        for letter in line:
            pen.text((left, baseline), letter, fill=255, font=pillow_font, anchor="ls")
            left += em * (width(letter) + _LETTER_SPACING)
    return np.asarray(image) > 127, em
