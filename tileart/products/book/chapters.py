"""A book's chapters. Each is a child job: a handout on the book's pages."""

from collections.abc import Iterator
from dataclasses import replace

from tileart.products.base import Setup
from tileart.products.book.options import BookOptions, ChapterOptions
from tileart.products.children import Parent
from tileart.products.kdp import require_printable
from tileart.runtime.randomness import Rng

_FOR_THE_HANDOUT = {"count", "difficulty", "per_page", "hints", "age", "pictures", "lesson", "instructions"}
_SEED_STREAM = 0x63686170746572


def chapters(book: BookOptions, parent: Parent) -> Iterator[Setup]:
    """A job for each chapter, labelled with its title."""
    paper = parent.paper
    require_printable(paper, book.least_pages, book.printing)
    rng = Rng(parent.seed ^ _SEED_STREAM)
    for place, chapter in enumerate(book.chapters):
        sections = chapter.sections | {
            "product": _as_handout(chapter),
            "page": {"size": [paper.width, paper.height], "margin": paper.margin},
            "seed": rng.below(2**20 - 1),
        }
        child = parent.child(sections, ("product", "chapters", place))
        child = child.with_options(font=book.font, words=book.words)
        if child.subject != "tiles" and chapter.hints is None:
            # A reader can check only a puzzle that has one answer.
            child = child.with_options(hints="unique")
        spec = replace(child.spec, options=child.spec.options.with_varied_ends())
        title = chapter.title or f"{book.words.chapter} {place + 1}".strip()
        yield replace(child, label=title, spec=spec)


def _as_handout(chapter: ChapterOptions) -> dict[str, object]:
    """The `product` section of a chapter's config. The book prints the titles and the keys."""
    given = {key: getattr(chapter, key) for key in _FOR_THE_HANDOUT & chapter.model_fields_set}
    return {"kind": "handout", "book": True, "title": "", "answers": "none", **given}
