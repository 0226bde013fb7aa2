"""A book's chapters. Each is a child job: a handout on the book's pages."""

from collections.abc import Iterator
from dataclasses import replace

from tileart.artwork.end_pictures import PAIRS
from tileart.products.base import Setup
from tileart.products.book.options import BookOptions, ChapterOptions
from tileart.products.children import Parent
from tileart.products.kdp import require_printable
from tileart.runtime.errors import ConfigError, Setting
from tileart.runtime.feedback import Listener, report_to
from tileart.runtime.randomness import Rng

_FOR_THE_HANDOUT = {"count", "difficulty", "per_page", "hints", "age", "pictures", "lesson", "instructions"}
_SEED_STREAM = 0x63686170746572

_Section = dict[str, object]


def chapters(book: BookOptions, parent: Parent) -> Iterator[Setup]:
    """A job for each chapter, labelled with its title."""
    if book.has_chapters_by_age and parent.subject != "tiles":
        cause = "the chapters that an age gives are mazes, and this config's generator or tiles make other puzzles"
        raise ConfigError(cause, "List `chapters` of your own.", setting=("product", "age"))
    paper = parent.paper
    require_printable(paper, book.least_pages, book.printing)
    rng = Rng(parent.seed ^ _SEED_STREAM)
    for place, chapter in enumerate(book.all_chapters):
        setting = ("product", "age") if book.has_chapters_by_age else ("product", "chapters", place)
        handout = _as_handout(book, chapter)
        sections = chapter.sections | {
            "product": _suited_to_ages(book, place) | handout,
            "page": {"size": [paper.width, paper.height], "margin": paper.margin},
            "seed": rng.below(2**20 - 1),
        }
        if book.age and not _has_mazes(parent, chapter, sections, setting):
            sections["product"] = handout
        child = parent.child(sections, setting)
        child = child.with_options(font=book.fonts, words=book.words)
        if child.subject != "tiles" and chapter.hints is None:
            # A reader can check only a puzzle that has one answer.
            child = child.with_options(hints="unique")
        spec = replace(child.spec, options=child.spec.options.with_varied_ends())
        title = chapter.title or f"{book.words.chapter} {place + 1}".strip()
        yield replace(child, label=title, spec=spec)


def _as_handout(book: BookOptions, chapter: ChapterOptions) -> _Section:
    """The `product` section of a chapter's config. The book prints the titles and the keys."""
    given = {key: getattr(chapter, key) for key in _FOR_THE_HANDOUT & chapter.model_fields_set}
    return {"kind": "handout", "book": {"ink": book.settled_ink}, "title": "", "answers": "none", **given}


def _suited_to_ages(book: BookOptions, place: int) -> _Section:
    """The settings that the book's ages give to the chapter of mazes at this place, unless it has its own."""
    if not book.age:
        return {}
    settings: _Section = {"age": book.age.spread(len(book.all_chapters))[place]}
    if book.is_for_children:
        # The pictures take turns through the whole book, so that every chapter does not begin with the mouse.
        pairs = tuple(PAIRS.items())
        first = sum(chapter.count for chapter in book.all_chapters[:place]) % len(pairs)
        settings["pictures"] = pairs[first:] + pairs[:first]
    return settings


def _has_mazes(parent: Parent, chapter: ChapterOptions, sections: _Section, setting: Setting) -> bool:
    """Whether a chapter's puzzles are mazes. If it has a generator or tiles of its own, only its job can tell."""
    if chapter.generator is None and chapter.tileset is None:
        return parent.subject == "tiles"
    with report_to(_Silence()):
        return parent.child(sections, setting).subject == "tiles"


class _Silence(Listener):
    """Drops what a trial says, since the real job will say it again."""

    def note(self, text: str) -> None:
        pass

    def warn(self, text: str) -> None:
        pass
