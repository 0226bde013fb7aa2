"""The settings of `kind: contact`."""

from typing import Literal

from pydantic import Field

from tileart.model.tiling import Subject
from tileart.products.base import ProductOptions
from tileart.runtime.conditions import unused

MOST_THUMBNAILS = 10_000
_USUAL_COUNT = 12
Series = Literal["seeds", "styles", "palettes", "minimum-sets", "solutions"]


class ContactOptions(ProductOptions):
    """The settings of `kind: contact`."""

    over: Series | None = Field(
        None, description="What differs from one thumbnail to the next. If left out, what suits the generator."
    )
    count: int | None = Field(
        None, ge=1, le=MOST_THUMBNAILS, description="How many thumbnails. If left out, 12 seeds or solutions, or all."
    )

    conditions = (
        unused(
            "generator.tiles",
            when=lambda contact: contact.over == "minimum-sets",
            because="the sheet shows every minimum set",
            remedy="Remove it, or use over: seeds.",
        ),
    )

    @property
    def total(self) -> int:
        """How many to show of a series that may have no end."""
        return self.count or _USUAL_COUNT

    def series(self, subject: Subject, is_stored: bool) -> Series:
        """What to compare: `over`, or else what suits the layout."""
        if self.over:
            return self.over
        if is_stored:
            return "palettes"
        return "seeds" if subject == "tiles" else "solutions"
