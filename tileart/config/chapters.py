"""A book's chapters. Each is resolved as a handout of its own, on the book's pages."""

from collections.abc import Callable
from dataclasses import replace

from tileart.config.job import Job
from tileart.config.members import inherited, source_within
from tileart.config.sections import GENERATOR, Outline, PageOptions
from tileart.config.source import Source
from tileart.generators import GENERATORS
from tileart.generators.maze.options import RouteOptions
from tileart.geometry.units import PAPER_SIZES
from tileart.products.book.options import BookOptions
from tileart.products.kdp import require_printable
from tileart.runtime.randomness import Rng
from tileart.typeset.paper import Paper

_FOR_THE_HANDOUT = ("count", "difficulty", "per_page", "hints", "age", "pictures", "instructions")
_SEED_STREAM = 0x63686170746572


def members(
    book: BookOptions, outline: Outline, page: PageOptions, source: Source, resolve: Callable[..., Job]
) -> list[tuple[str, Job]]:
    """Each chapter's title and job."""
    rng, found = Rng((outline.seed or 0) ^ _SEED_STREAM), []
    size = page.size or book.trim
    width, height = PAPER_SIZES[size] if isinstance(size, str) else size
    require_printable(Paper(width, height, 0), book.least_pages, book.printing)
    for number, chapter in enumerate(book.chapters):
        own = inherited(chapter, outline)
        method, keys = GENERATOR.split(own["generator"])
        is_puzzle = bool(GENERATORS[method or GENERATOR.implied(keys, "random")].puzzles)
        product = {
            "kind": "handout",
            "book": True,
            "title": "",
            "answers": "none",
            "hints": "unique" if is_puzzle else None,
        }
        product |= {key: getattr(chapter, key) for key in _FOR_THE_HANDOUT if key in chapter.model_fields_set}
        config = outline.model_copy(
            update={
                **own,
                "product": product,
                "page": {"size": size, "margin": page.margin},
                "seed": rng.below(2**20 - 1),
            }
        )
        with (within := source_within(source, "product", "chapters", number)).locating():
            job = resolve(config, source=within)
        found.append((chapter.title or f"{book.words.chapter} {number + 1}".strip(), _as_in_a_book(job, book)))
    return found


def _as_in_a_book(job: Job, book: BookOptions) -> Job:
    """The job in the book's font and words, with ends that vary from maze to maze unless it names one."""
    options, shared = job.spec.options, {"font": book.font, "words": book.words}
    if isinstance(options, RouteOptions) and not {"start", "finish", "loop"} & options.model_fields_set:
        job = replace(job, spec=replace(job.spec, options=options.model_copy(update={"start": "anywhere"})))
    return replace(job, product_options=job.product_options.model_copy(update=shared))
