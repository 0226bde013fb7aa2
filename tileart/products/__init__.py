"""The products, by `kind`."""

from typing import Any

from tileart.products import contact, handout, plan, poster, sheet
from tileart.products.base import Product

PRODUCTS: dict[str, Product[Any]] = {
    "poster": poster.PRODUCT,
    "handout": handout.PRODUCT,
    "sheet": sheet.PRODUCT,
    "plan": plan.PRODUCT,
    "contact": contact.PRODUCT,
}
