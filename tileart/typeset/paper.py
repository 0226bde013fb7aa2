"""The paper that pages are set on, and how much of it a job may use."""

from dataclasses import dataclass

from tileart.geometry.boxes import Box
from tileart.geometry.units import show_mm
from tileart.runtime.errors import ConfigError

MAX_PAGES = 2000


@dataclass(frozen=True)
class Paper:
    """A page's size and margin, in millimetres."""

    width: float
    height: float
    margin: float
    bleed: float = 0.0
    """How far the background runs on past each edge, to be trimmed off."""

    @property
    def media(self) -> Box:
        """The page with its bleed."""
        return Box(0, 0, self.width, self.height).inset(-self.bleed)

    @property
    def area(self) -> Box:
        """What lies within the margins."""
        return roomy(Box(0, 0, self.width, self.height).inset(self.margin), self)


def roomy(box: Box, paper: Paper, least: float = 2.0) -> Box:
    """The box, if it is at least so wide and high. Otherwise the job is refused, and the margin is blamed."""
    if min(box.width, box.height) < least:
        raise ConfigError(
            f"a margin of {show_mm(paper.margin)} leaves no room on a page of {show_mm(paper.width, paper.height)}",
            "Use a smaller margin or a larger page.",
            setting=("page", "margin"),
        )
    return box


def require_few_pages(pages: int, most: int = MAX_PAGES) -> None:
    """Refuse a job whose number of pages is known beforehand to be past the limit."""
    if pages > most:
        raise too_many_pages(f"{pages:,}", most)


def too_many_pages(how_many: str, most: int) -> ConfigError:
    """The refusal of a job that is past the limit on pages."""
    cause = f"this would take {how_many} pages, and the limit is {most:,}"
    return ConfigError(cause, "Ask for less, or use larger pages.", setting=("product",))
