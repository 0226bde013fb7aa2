"""The products, by `kind`."""

from typing import Any

from tileart.products.base import Product
from tileart.registry import Registry

PRODUCTS: Registry[str, Product[Any]] = Registry(
    __name__,
    "PRODUCT",
    {
        "poster": "poster",
        "handout": "handout",
        "sheet": "sheet",
        "plan": "plan",
        "contact": "contact",
    },
)
