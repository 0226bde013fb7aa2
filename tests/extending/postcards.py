"""A toy product: postcards, each with its own seed, and a greeting under each picture."""

from collections.abc import Iterator, Sequence
from functools import partial

from pydantic import Field

from tileart.drawing.pages import Document, Item
from tileart.model.tiling import Layout
from tileart.products import figure
from tileart.products.base import Defaults, Product, ProductOptions, Setup
from tileart.products.children import Parent
from tileart.runtime.conditions import always, refused, unused
from tileart.runtime.options import Line
from tileart.typeset.arrangements import AtFoot
from tileart.typeset.blocks import Figure
from tileart.typeset.flow import flow
from tileart.typeset.frames import Frame
from tileart.typeset.paragraphs import Paragraph
from tileart.typeset.template import Template


class PostcardOptions(ProductOptions):
    cards: int = Field(1, ge=1, le=10, description="How many different cards.")
    greeting: Line = Field("", description="Under each picture.")
    sender: Line = Field("", description="After the greeting.")

    conditions = (
        unused("product.sender", when=lambda cards: not cards.greeting, because="there is no greeting"),
        refused("product.title", beside="product.greeting", when=lambda cards: cards.greeting, because="one will do"),
    )


def pictures(options: PostcardOptions, parent: Parent) -> Iterator[Setup]:
    for number in range(options.cards):
        yield parent.child({"product": "poster", "seed": parent.seed + number}, ())


def lay_out(options: PostcardOptions, setup: Setup, layouts: Sequence[Layout]) -> tuple[Document, ...]:
    def draw(layout: Layout, frame: Frame) -> list[Item]:
        return figure.draw(figure.fit(layout, frame.box, setup.look), setup.look)

    words = Paragraph(f"{options.title or options.greeting} {options.sender}")
    cards = [AtFoot([words], above=Figure(partial(draw, layout))) for layout in layouts]
    return (Document(flow(Template(setup.paper), cards)),)


PRODUCT = Product(
    "Postcards with a greeting",
    PostcardOptions,
    lay_out,
    defaults=lambda options, shape: Defaults("A6", ("pdf",)),
    children=pictures,
    conditions=(unused("grid.mask", when=always, because="a picture fills its card"),),
)
