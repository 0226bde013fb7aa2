"""The defaults that follow from other settings, which only a job can say. A blank control shows its own."""

from typing import Any

from tileart.config.job import Job
from tileart.geometry.units import INCH, PAPER_SIZES, show_mm
from tileart.products.book import usual_chapters
from tileart.products.book.options import BookOptions
from tileart.products.handout.options import HandoutOptions
from tileart.products.plan.options import PlanOptions
from tileart.studio.tasks.base import Json


def usual_values(job: Job) -> Json:
    """Each such value as a config would write it, by its setting. It counts only while the config gives none."""
    usual: Json = {"page.size": _name_of_size(job.paper.width, job.paper.height), "output.formats": job.formats}
    options = job.options
    if isinstance(options, HandoutOptions):
        usual["product.pictures"] = "mixed" if options.pairs else "none"
    if isinstance(options, PlanOptions):
        usual["product.tile_size"] = options.size
    if isinstance(options, BookOptions):
        usual["product.trim"] = f"{round(job.paper.width / INCH, 2):g} × {round(job.paper.height / INCH, 2):g} in"
        usual["product.chapters"] = _usual_chapters(options)
        usual["product.pages"] = _usual_pages(options)
    return usual


def _name_of_size(width: float, height: float) -> str:
    for name, size in PAPER_SIZES.items():
        if sorted(size) == sorted((width, height)):
            return name
    return show_mm(width, height)


def _usual_chapters(book: BookOptions) -> list[Any]:
    if not book.age:
        return usual_chapters.for_any_age(book.words.titles)
    return usual_chapters.for_ages(book.age, book.words)


def _usual_pages(book: BookOptions) -> list[str]:
    without_pages = book.model_copy(update={"pages": ()})
    without_pages.model_fields_set.discard("pages")
    return [page.kind for page in without_pages.own_pages]
