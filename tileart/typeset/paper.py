"""The paper that pages are set on, and how much of it a job may use."""

from dataclasses import dataclass

from tileart.geometry.boxes import Box
from tileart.geometry.units import show_mm
from tileart.runtime.errors import ConfigError

MAX_PAGES = 2000


@dataclass(frozen=True)
class Paper:
    width: float
    height: float
    margin: float
    bleed: float = 0.0

    @property
    def media(self) -> Box:
        return Box(0, 0, self.width, self.height).inset(-self.bleed)

    @property
    def area(self) -> Box:
        """What lies within the margins."""
        return roomy(Box(0, 0, self.width, self.height).inset(self.margin), self)


def roomy(box: Box, paper: Paper, least: float = 2.0) -> Box:
    if min(box.width, box.height) < least:
        raise ConfigError(
            f"a margin of {show_mm(paper.margin)} leaves no room on a page of {show_mm(paper.width, paper.height)}",
            "Use a smaller margin or a larger page.",
            setting=("page", "margin"),
        )
    return box


def require_few_pages(pages: int, most: int = MAX_PAGES) -> None:
    if pages > most:
        cause = f"this would take {pages:,} pages, and the limit is {most:,}"
        raise ConfigError(cause, "Ask for less, or use larger pages.", setting=("product",))
