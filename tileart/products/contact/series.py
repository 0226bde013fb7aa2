"""A contact sheet's thumbnails. Each is a child job: the poster that its label would give."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import islice

from tileart.products.base import Setup
from tileart.products.children import MAX_SEED, Parent
from tileart.products.contact.options import MOST_THUMBNAILS, ContactOptions
from tileart.runtime.conditions import clash
from tileart.runtime.errors import Clash, ConfigError, about
from tileart.runtime.options import normalise_name
from tileart.styles import STYLES
from tileart.styles.palettes import PALETTES

_OVER = "product.over"
_SIDE_FOR_A_MINIMUM_SET = 16
"""In cells. That is enough to show the set's pattern."""


def thumbnails(options: ContactOptions, parent: Parent) -> Iterator[Setup]:
    """A job for each thumbnail. Solutions all come from one search, so they have none."""
    series = options.series(parent.subject, parent.is_stored)
    if series == "solutions":
        if parent.subject == "tiles" and not parent.is_stored:
            because = "the method has no solutions to count or list"
            raise clash(_OVER, beside="generator.method", because=because, remedy="Use method: puzzle or polyomino.")
        return
    for child in islice(_SERIES[series](options, parent), options.count):
        yield replace(child, stored=child.stored[:1])


def _poster(options: ContactOptions, parent: Parent, **sections: Mapping[str, object]) -> Setup:
    """The config as a poster, with these sections in place of its own."""
    return parent.child({"product": {"kind": "poster", "title": options.title}, **sections}, ())


def _over_seeds(options: ContactOptions, parent: Parent) -> Iterator[Setup]:
    if parent.is_stored:
        because = "a layout file is the same with every seed"
        raise clash(_OVER, beside="generator.file", because=because, remedy="Use styles or palettes.")
    poster = _poster(options, parent)
    for step in range(options.total):
        seed = (parent.seed + step) % (MAX_SEED + 1)
        yield replace(poster, label=f"seed: {seed}", seed=seed)


def _over_styles(options: ContactOptions, parent: Parent) -> Iterator[Setup]:
    """Every style that can draw the layout. The config's own keeps its options, and the others only its palette."""
    if parent.subject == "pieces":
        because = "polyominoes have only one style"
        raise clash(_OVER, beside="generator.method", because=because, remedy="Use solutions, seeds or palettes.")
    try:
        poster = _poster(options, parent)
    except Clash:
        poster = _poster(options, parent, style={})  # its own style cannot draw it, but others may
    own_style = STYLES[parent.style.name] if parent.style.name else poster.look.style
    for name, style in STYLES.items():
        if not style.can_draw(poster.tileset):
            continue
        to_keep = set(map(normalise_name, style.options.model_fields)) if style is own_style else {"palette"}
        keys = {key: value for key, value in parent.style.keys.items() if normalise_name(key) in to_keep}
        label = f"name: {name}" if keys else f"style: {name}"
        try:
            child = _poster(options, parent, style={"name": name, **keys})
        except Clash:
            continue  # this style cannot draw something else that the config asks for, such as a weave
        yield replace(child, label=label)


def _over_palettes(options: ContactOptions, parent: Parent) -> Iterator[Setup]:
    _poster(options, parent)  # the config's own palette is not shown, but a fault in it is still a fault
    for palette in PALETTES:
        style = {"name": parent.style.name, **parent.style.keys, "palette": palette}
        yield replace(_poster(options, parent, style=style), label=f"palette: {palette}")


def _over_minimum_sets(options: ContactOptions, parent: Parent) -> Iterator[Setup]:
    if parent.generator.name not in (None, "seeded"):
        because = f"method: {parent.generator.name} uses no minimum set"
        raise clash(_OVER, beside="generator.method", because=because, remedy="Use method: seeded, or over: seeds.")
    poster = _poster(options, parent, generator={"method": "seeded", **parent.generator.keys})
    spec = poster.spec
    if not (spec.plan.columns or spec.plan.rows or spec.plan.mask):
        spec = replace(spec, plan=replace(spec.plan, columns=_SIDE_FOR_A_MINIMUM_SET, rows=_SIDE_FOR_A_MINIMUM_SET))
    with about("tileset"):
        minimum_sets = list(islice(spec.minimum_sets(), MOST_THUMBNAILS + 1))
    if len(minimum_sets) > MOST_THUMBNAILS and not options.count:
        cause = f"{poster.tileset.name} has more than {MOST_THUMBNAILS:,} minimum sets"
        raise ConfigError(cause, "Give a count, or narrow the set with `include`.", setting=("product", "over"))
    for tiles in minimum_sets:
        with_these_tiles = replace(spec, options=spec.options.model_copy(update={"tiles": tiles}))
        yield replace(poster, label=f"tiles: [{', '.join(tiles)}]", spec=with_these_tiles)


_SERIES: dict[str, Callable[[ContactOptions, Parent], Iterator[Setup]]] = {
    "seeds": _over_seeds,
    "styles": _over_styles,
    "palettes": _over_palettes,
    "minimum-sets": _over_minimum_sets,
}
