"""The products, by `kind`."""

from typing import Any

from tileart.products.base import Product
from tileart.runtime.registry import Registry

PRODUCTS: Registry[str, Product[Any]] = Registry(
    __name__,
    "PRODUCT",
    {
        "poster": "poster",
        "handout": "handout",
        "book": "book",
        "sheet": "sheet",
        "plan": "plan",
        "contact": "contact",
    },
)
