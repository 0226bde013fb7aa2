"""The JSON Schema of a config, put together from the options models."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from tileart.config.sections import GENERATOR, PLAIN_SECTIONS, PRODUCT, STYLE, TopLevel
from tileart.products import PRODUCTS
from tileart.runtime.menus import Menu, OptionsWithMenu
from tileart.styles.base import Style

Schema = dict[str, Any]


def config_schema() -> Schema:
    schema = model_schema(TopLevel)
    sections = {key: model_schema(model) for key, model in PLAIN_SECTIONS.items()}
    sections |= {menu.section: _menu_schema(menu) for menu in (GENERATOR, STYLE, PRODUCT)}
    layers = next(product.layers for product in PRODUCTS.values() if product.layers)
    sections["layers"] = model_schema(layers)["properties"]["layers"]
    for key, section in sections.items():
        schema["properties"][key] = {"description": schema["properties"][key]["description"], **section}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": "tileart config"}


def model_schema(model: type[BaseModel]) -> Schema:
    """The model's schema, with everything written out in place."""
    schema = model.model_json_schema(schema_generator=_WithBareWords)
    tidy: Schema = _tidied(schema, schema.pop("$defs", {}))
    tidy.pop("description", None)
    return tidy


def _tidied(node: Any, definitions: Schema) -> Any:
    if isinstance(node, list):
        return [_tidied(item, definitions) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        node = definitions[node["$ref"].rsplit("/", 1)[1]] | {key: node[key] for key in node if key != "$ref"}
    # An option that is None by default is simply one that may be left out.
    if len(choices := [choice for choice in node.get("anyOf", ()) if choice != {"type": "null"}]) == 1:
        return _tidied(choices[0] | {key: node[key] for key in node if key != "anyOf"}, definitions)
    return {
        key: {name: _tidied(field, definitions) for name, field in value.items()}
        if key == "properties"
        else _tidied(choices if key == "anyOf" else value, definitions)
        for key, value in node.items()
        if key not in ("title", "propertyNames") and value is not None
    }


class _WithBareWords(GenerateJsonSchema):
    """Lets a lone value stand for the first key, wherever a model allows it."""

    def model_schema(self, schema: Any) -> Schema:
        whole = super().model_schema(schema)
        if getattr(schema["cls"], "bare_word", False):
            return {"anyOf": [whole, next(iter(whole["properties"].values()))]}
        return whole


def _menu_schema(menu: Menu) -> Schema:
    choices = []
    for name, entry in menu.entries.items():
        schema = model_schema(entry.options)
        properties = {menu.key: {"const": name}, **schema["properties"]}
        if issubclass(entry.options, OptionsWithMenu):
            schema["menu"] = inner = _inner_menu_schema(entry.options.menu)
            properties |= _keys_of_entries(entry.options.menu, inner, properties)
        if isinstance(entry, Style):
            properties = _that_work(entry, properties)
        choices.append(schema | {"title": name, "description": entry.summary, "properties": properties})
    return {"anyOf": [*choices, {"enum": [*menu.entries]}]}


def _inner_menu_schema(menu: Menu) -> Schema:
    """For the reference and the studio: which keys each entry of a menu within a menu has."""
    entries = [
        model_schema(entry.options) | {"title": name, "description": entry.summary}
        for name, entry in menu.entries.items()
    ]
    return {"key": menu.key, "entries": entries}


def _keys_of_entries(menu: Menu, inner: Schema, own: Schema) -> Schema:
    """The menu's own key, and the keys of all its entries, since one config may serve several."""
    properties = {menu.key: {"enum": [*menu.entries], "default": menu.usual, "description": menu.description}}
    for entry in inner["entries"]:
        for key, setting in entry["properties"].items():
            if key not in own:
                properties.setdefault(key, setting)
    return properties


def _that_work(style: Style[Any], properties: Schema) -> Schema:
    """Every style reads `variants` and `colouring`, but only what has an effect is offered."""
    colouring = properties["colouring"]
    if "plain" in colouring["enum"]:
        colouring = colouring | {"enum": ["plain", *style.able_colourings]} if style.able_colourings else None
    offered = properties | {"colouring": colouring, "variants": properties["variants"] if style.variants > 1 else None}
    return {key: setting for key, setting in offered.items() if setting}
