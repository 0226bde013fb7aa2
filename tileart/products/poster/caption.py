"""A poster's words: its caption, which is the title and subtitle, and the number of the print.

The page reserves a band for one line of title and one of subtitle, and a default grid follows the room that this
leaves. A caption that takes more lines makes the picture smaller, and never changes its grid.
"""

import math
from dataclasses import replace

from tileart.drawing.colours import BLACK, Colour
from tileart.drawing.fonts import BY_WEIGHT
from tileart.drawing.pages import LEAST_TYPE, SHARE_BEFORE, Align, Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.units import POINT
from tileart.products.poster.options import PosterOptions
from tileart.products.poster.placing import Place
from tileart.runtime.conditions import clash
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.feedback import warn
from tileart.styles.look import Look
from tileart.styles.palettes import Palette
from tileart.text.options import display_font
from tileart.typeset.lines import CAPITAL, leading_for, shrink_or_wrap, under
from tileart.typeset.paper import Paper, roomy
from tileart.typeset.scale import TextStyle, TypeScale

# A poster's type is in proportion to its page, and the title is the body of its scale.
_TITLES_TO_A_PAGE = 30
_TITLE = TextStyle(1.0, leading=1.2, shrinks_to=0.6)
_SPACING_OF_CAPITALS = 0.09
"""In ems. Small letters are drawn to sit close, and get none."""
_SUBTITLE = TextStyle(0.38, leading=1.2, shrinks_to=0.6, spacing=0.1)
_EDITION = TextStyle(0.38, spacing=0.08)

# These are in ems of the title.
_GAP = 1.25
"""Between the picture and the caption."""
_TITLE_LINE = 0.75
"""From the top of the caption to the title's baseline."""
_SUBTITLE_LINE = 0.85
"""From there to the subtitle's."""
_PANEL_PADDING = 0.8
_BESIDE_NUMBER = 1.0
"""Between the title and the print's number, at the least."""

_EDITION_LINE = 2.0
"""The height that a print's number takes, in its own ems."""
_MOST_FOR_FURTHER_LINES = 1 / 6
"""The share of the picture's height that the further lines of a title take before its type shrinks."""
_MOST_FOR_NUMBER = 0.7
"""The share of the caption's width that is kept clear for a print's number, on the narrowest of pages."""
_LEAST_MARGIN_SHARE = 0.04


def with_type_for(look: Look, options: PosterOptions) -> PosterOptions:
    """The options with the typeface and the weight that suit a style, where they have none of their own."""
    usual = look.style.defaults.title
    takes_display_face = usual.is_display and not options.font and (options.has_caption or options.edition)
    font = display_font() if takes_display_face else options.font
    return options.model_copy(update={"font": font, "title_weight": options.title_weight or usual.weight})


def _usual_title_size(paper: Paper) -> float:
    return math.sqrt(paper.width * paper.height) / _TITLES_TO_A_PAGE


def _title_size(options: PosterOptions, paper: Paper) -> float:
    return options.title_size or _usual_title_size(paper)


def _band_height(options: PosterOptions, paper: Paper) -> float:
    """The height that is reserved for the caption, with the gap between it and the picture."""
    lines = 0.0
    if options.title:
        lines += _TITLE_LINE
    if options.subtitle:
        lines += _SUBTITLE_LINE
    if not lines or options.is_titled_over_art:
        return 0.0
    return _title_size(options, paper) * (lines + _GAP)


def _without_band(options: PosterOptions, paper: Paper, area: Box, height: float) -> Box:
    return roomy(area.less(top=height) if options.is_titled_above else area.less(bottom=height), paper)


def room_left_by_band(options: PosterOptions, paper: Paper) -> Box:
    """What the caption's band leaves within the margins, whatever its words are."""
    return _without_band(options, paper, paper.area, _band_height(options, paper))


def room_left_by_words(options: PosterOptions, paper: Paper) -> Box:
    """What the caption as it is set, and the print's number, leave within the margins."""
    height = _band_height(options, paper)
    if height:
        last = _set_caption(options, paper, _beside_number(options, paper, paper.area), _align(options))[-1]
        # A title at the top has a gap under it, which takes its tails. At the foot they need room of their own.
        foot = last.at[1] if options.is_titled_above else last.ink.bottom
        height = max(height, _GAP * _title_size(options, paper) + foot)
    return _without_band(options, paper, _above_edition(options, paper, paper.area), height)


def draw_caption(options: PosterOptions, paper: Paper, palette: Palette, picture: Box, seed: int) -> list[Item]:
    """Draw the title and subtitle, and the number of the print that has this seed.

    The caption goes beside the picture, on a panel over a full bleed, or at the point asked for.
    """
    if options.title_size and options.title_size < LEAST_TYPE:
        warn(f"a `title_size` of {options.title_size / POINT:.1f} pt is too small to read, so the title is set in 6 pt")
    number = _number_of_print(options, paper, palette.text, seed)
    items: list[Item] = []
    if number and not _number_is_in_caption(options):
        items = _number_in_corner(options, paper, palette, number)
        number = None
    if not options.has_caption:
        return items
    if options.title_at and not options.title_at.is_named:
        return [*_at_point(options, paper, palette.text, options.title_at), *items]
    if options.full_bleed:
        return [*_on_panel(options, paper, palette, number), *items]
    return [*_beside(options, paper, palette.text, picture, number), *items]


def _beside(options: PosterOptions, paper: Paper, colour: Colour, picture: Box, number: Text | None) -> list[Text]:
    """The caption under the picture, above it or across the page's middle. It lines up with the picture's sides."""
    area = paper.area
    align = _align(options)
    column = area
    lines = _set_caption(options, paper, _beside_number(options, paper, column), align, colour)
    if picture.width >= area.width / 2:
        over_picture = area.less(left=max(picture.left - area.left, 0), right=max(area.right - picture.right, 0))
        # The height was settled for the page's whole width, so a narrower place must not make the caption taller.
        if _ink_of(lines).width < over_picture.width - _room_for_number(options, paper):
            column = over_picture
            lines = _set_caption(options, paper, _beside_number(options, paper, column), align, colour)

    size = _title_size(options, paper)
    if options.is_titled_over_art:
        top = paper.height / 2 - 0.6 * size
    elif options.is_titled_above:
        top = area.top
    else:
        top = picture.bottom + _GAP * size
    return _move_into(_above_edition(options, paper, area), _with_number(lines, number, column), top)


def _at_point(options: PosterOptions, paper: Paper, colour: Colour, point: Place) -> list[Text]:
    """The caption hung from a point, and aligned on it. It moves in from there if it would cross a margin."""
    x = point.x.of(paper.width)
    align = options.align or "left"
    to_left = x - paper.area.left
    to_right = paper.area.right - x
    width = {"left": to_right, "right": to_left, "centre": 2 * min(to_left, to_right)}[align]
    width = max(width, paper.area.width / 4)
    column = Box(x - width * SHARE_BEFORE[align], 0, width, paper.height)
    lines = _set_caption(options, paper, column, align, colour)
    return _move_into(_above_edition(options, paper, paper.area), lines, point.y.of(paper.height))


def _on_panel(options: PosterOptions, paper: Paper, palette: Palette, number: Text | None) -> list[Item]:
    """The caption at the foot or the top of the page, on a panel of the paper's colour so that it reads over tiles."""
    size = _title_size(options, paper)
    align = _align(options)
    area = _above_edition(options, paper, _clear_of_the_edge(paper))
    padding = min(_PANEL_PADDING * size, area.width / 8)
    column = _beside_number(options, paper, roomy(area.inset(padding), paper))
    lines = _set_caption(options, paper, column, align, palette.text)

    last = lines[-1]
    # Arabic and Indic letters hang far below their baseline, and the padding alone would look mean.
    height = max(last.at[1], last.ink.bottom - 0.25 * last.size, 0.4 * size) + 2 * padding
    width = max(line.width for line in lines) + _room_for_number(options, paper) + 2 * padding
    top = area.top if options.is_titled_above else area.bottom - height
    panel = Box(area.left + SHARE_BEFORE[align] * (area.width - width), top, width, height)
    lines = _with_number(lines, number, panel.inset(padding))
    return [Shape(paths.rectangle(panel), Paint(palette.paper)), *_move_into(area, lines, top + padding)]


def _set_caption(options: PosterOptions, paper: Paper, column: Box, align: Align, colour: Colour = BLACK) -> list[Text]:
    """Set the title's lines and then the subtitle's, between the column's sides and from level 0 down."""
    scale = TypeScale(max(_title_size(options, paper), LEAST_TYPE), options.font, colour)
    x = column.left + SHARE_BEFORE[align] * column.width
    picture_height = max(paper.height - 2 * paper.margin - _band_height(options, paper), 0)

    def set_lines(words: str, style: TextStyle, baseline: float) -> list[Text]:
        text = replace(scale.text(words, style), at=(x, baseline), align=align)
        # Text that is too long for one line must not fill the space under that line, which the band does not have.
        first_line = leading_for(words, style.leading) if text.span <= column.width else CAPITAL
        max_height = first_line * text.size + _MOST_FOR_FURTHER_LINES * picture_height
        lines = shrink_or_wrap(text, column.width, style.shrinks_to * text.size, style.leading, max_height)
        if len(lines) == 1:
            return lines
        # Several lines of smaller type begin where the tops of the capitals would have been.
        return [line.translate(down=CAPITAL * (line.size - text.size)) for line in lines]

    title: list[Text] = []
    if options.title:
        spacing = _SPACING_OF_CAPITALS if options.title.isupper() else 0
        style = replace(_TITLE, weight=BY_WEIGHT[options.title_weight or "regular"], spacing=spacing)
        with about("product", "title"):
            title = under(set_lines(options.title, style, _TITLE_LINE * scale.body), 0)
    if not options.subtitle:
        return title
    baseline = title[-1].at[1] + _SUBTITLE_LINE * scale.body if title else _SUBTITLE.ratio * scale.body
    top = title[-1].ink.bottom + 0.1 * scale.body if title else 0
    with about("product", "subtitle"):
        return title + under(set_lines(options.subtitle, _SUBTITLE, baseline), top)


def _ink_of(lines: list[Text]) -> Box:
    return enclosing([line.ink for line in lines])


def _move_into(area: Box, lines: list[Text], top: float) -> list[Text]:
    """Move the caption down to `top`, and then by the least that brings its ink into the area."""
    lines = [line.translate(down=top) for line in lines]
    ink = _ink_of(lines)
    if ink.height > area.height:
        because = "the title and the subtitle are taller than the page"
        remedy = "Shorten them, or use a smaller title_size."
        raise clash("product.title", beside="page.size", because=because, remedy=remedy)
    return [line.translate(*ink.shift_into(area)) for line in lines]


def _align(options: PosterOptions) -> Align:
    """The alignment that is asked for, or else that of the side of the page that the title is on."""
    if options.align:
        return options.align
    place = options.title_at
    if not place or not place.is_named or place.x.share == 0.5:
        return "centre"
    return "left" if place.x.share == 0 else "right"


def _clear_of_the_edge(paper: Paper) -> Box:
    """Where words may go, even on a page that has no margin."""
    least_margin = _LEAST_MARGIN_SHARE * min(paper.width, paper.height)
    return replace(paper, margin=max(paper.margin, least_margin)).area


# The number of the print


def _number_is_in_caption(options: PosterOptions) -> bool:
    """Whether the number shares the title's baseline. With no title in the usual places, it has a corner to itself."""
    return bool(options.edition) and options.has_caption and not options.is_titled_over_art


def _set_number(options: PosterOptions, paper: Paper, place: int, colour: Colour = BLACK) -> Text:
    """A print's place in its edition, such as 3/25, aligned away from the title."""
    count = 1 if options.edition is True else len(options.edition)
    scale = TypeScale(_usual_title_size(paper), options.font, colour)
    return replace(scale.text(f"{place}/{count}", _EDITION), align=_side_for_number(options))


def _side_for_number(options: PosterOptions) -> Align:
    return "left" if _align(options) == "right" else "right"


def _number_of_print(options: PosterOptions, paper: Paper, colour: Colour, seed: int) -> Text | None:
    """The number of the print that has this seed, if it is of an edition."""
    seeds = (seed,) if options.edition is True else options.edition
    if not seeds:
        return None
    if seed not in seeds:
        cause = f"seed {seed} is not among the edition's, {seeds[0]} to {seeds[-1]}"
        raise ConfigError(cause, f"Render it with --seed {seeds[0]}..{seeds[-1]}.", setting=("product", "edition"))
    return _set_number(options, paper, seeds.index(seed) + 1, colour)


def _room_for_number(options: PosterOptions, paper: Paper) -> float:
    """The width that the caption gives up. It is that of the last number, so that all the prints are set alike."""
    if not _number_is_in_caption(options):
        return 0
    last = 1 if options.edition is True else len(options.edition)
    room = _set_number(options, paper, last).span + _BESIDE_NUMBER * _usual_title_size(paper)
    return 2 * room if _align(options) == "centre" else room  # on both sides, to keep the title in the middle


def _beside_number(options: PosterOptions, paper: Paper, column: Box) -> Box:
    """The part of a column that the print's number leaves to the caption."""
    room = min(_room_for_number(options, paper), _MOST_FOR_NUMBER * column.width)
    on_the_left = SHARE_BEFORE[_align(options)] * room
    return column.less(left=on_the_left, right=room - on_the_left)


def _with_number(lines: list[Text], number: Text | None, column: Box) -> list[Text]:
    """The caption's lines, and any number at one side of the column, on the baseline of the first."""
    if not number:
        return lines
    x = column.left + SHARE_BEFORE[number.align] * column.width
    return [*lines, replace(number, at=(x, lines[0].at[1])).within(column.width)]


def _above_edition(options: PosterOptions, paper: Paper, area: Box) -> Box:
    """The area, less any of it that a number in the corner takes."""
    if not options.edition or _number_is_in_caption(options):
        return area
    size = TypeScale(_usual_title_size(paper)).size(_EDITION)
    top_of_line = _clear_of_the_edge(paper).bottom - _EDITION_LINE * size
    return area.less(bottom=max(area.bottom - top_of_line, 0))


def _number_in_corner(options: PosterOptions, paper: Paper, palette: Palette, number: Text) -> list[Item]:
    area = _clear_of_the_edge(paper)
    corner = area.left + SHARE_BEFORE[number.align] * area.width, area.bottom
    number = replace(number, at=corner).inside(area)
    if not options.full_bleed:
        return [number]
    return [Shape(paths.rectangle(number.ink.inset(-0.5 * number.size)), Paint(palette.paper)), number]
