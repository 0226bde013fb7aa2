"""The products, by `kind`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tileart.runtime.options import normalise_name
from tileart.runtime.registry import Registry

if TYPE_CHECKING:
    from tileart.products.base import Product

PRODUCTS: Registry[str, "Product[Any]"] = Registry(
    __name__,
    "PRODUCT",
    {
        "poster": "poster",
        "handout": "handout",
        "book": "book",
        "sheet": "sheet",
        "plan": "plan",
        "contact": "contact",
        "screen": "screen",
        "board": "board",
    },
)
SPECIAL_FORMATS = {
    "stl": ("solid tiles", "`product: {kind: sheet, process: print3d}`"),
    "3mf": ("solid tiles", "`product: {kind: sheet, process: print3d}`"),
    "csv": ("a parts list", "a plan or a sheet"),
}
"""The formats that need more than pages: what each holds, and a product to suggest for it."""


def usual_kind(keys: Iterable[object]) -> str:
    """The product for a section that names none and has these keys. A wall alone asks for its plan, not its tiles."""
    return "plan" if "wall" in map(normalise_name, keys) else "poster"
