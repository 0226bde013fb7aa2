"""What configs within a config share."""

from tileart.config.sections import Outline
from tileart.config.source import Source
from tileart.runtime.options import Options

INHERITED = ("tileset", "grid", "generator", "style")
"""The sections that a chapter or a layer takes from the config, unless it has its own."""


def inherited(member: Options, outline: Outline) -> dict[str, object]:
    return {key: getattr(member if getattr(member, key) is not None else outline, key) for key in INHERITED}


def source_within(source: Source, *root: str | int) -> Source:
    """The places of a member's keys, as if they stood where a whole config has them."""
    first, places = tuple(map(str, root)), {path: at for path, at in source.places.items() if path[:1] != root[:1]}
    for path, place in source.places.items():
        if path[: len(first)] == first and (own := path[len(first) :]):
            places[own if own[0] in (*INHERITED, "seed") else ("product", *own)] = place
    return Source(source.place(root), places)
