"""The JSON Schema of a config, put together from the options models.

Editors check configs with it, and the reference and the studio's controls are made from it.
"""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from tileart.config.sections import GENERATOR, PLAIN_SECTIONS, PRODUCT, STYLE, TopLevel
from tileart.products import PRODUCTS
from tileart.runtime.menus import Menu, OptionsWithMenu
from tileart.styles.base import Style

Schema = dict[str, Any]


def config_schema() -> Schema:
    """The schema of a whole config: its top level, with each section's own schema in its place."""
    schema = model_schema(TopLevel)
    sections = {key: model_schema(model) for key, model in PLAIN_SECTIONS.items()}
    sections |= {menu.section: _menu_schema(menu) for menu in (GENERATOR, STYLE, PRODUCT)}
    layers_model = next(product.layers for product in PRODUCTS.values() if product.layers)
    sections["layers"] = model_schema(layers_model)["properties"]["layers"]
    properties = schema["properties"]
    for key, section in sections.items():
        properties[key] = {"description": properties[key]["description"], **section}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": "tileart config"}


def model_schema(model: type[BaseModel]) -> Schema:
    """The model's schema, with everything written out in place."""
    schema = model.model_json_schema(schema_generator=_SchemaWithBareWords)
    definitions = schema.pop("$defs", {})
    simple: Schema = _simplify(schema, definitions)
    simple.pop("description", None)  # the model's docstring
    return simple


class _SchemaWithBareWords(GenerateJsonSchema):
    """Lets a lone value stand for the first key, wherever a model allows it."""

    def model_schema(self, schema: Any) -> Schema:
        as_mapping = super().model_schema(schema)
        if not getattr(schema["cls"], "bare_word", False):
            return as_mapping
        as_bare_word = next(iter(as_mapping["properties"].values()))
        return {"anyOf": [as_mapping, as_bare_word]}


def _simplify(node: Any, definitions: Schema) -> Any:
    """A part of pydantic's schema with its references written out, and without its titles and nulls."""
    if isinstance(node, list):
        return [_simplify(item, definitions) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        name = node["$ref"].rpartition("/")[2]
        node = definitions[name] | _without(node, "$ref")
    if "anyOf" in node:
        # An option that is None by default is simply one that may be left out.
        choices = [choice for choice in node["anyOf"] if choice != {"type": "null"}]
        if len(choices) == 1:
            return _simplify(choices[0] | _without(node, "anyOf"), definitions)
        node = node | {"anyOf": choices}

    simple = {}
    for keyword, value in _without(node, "title", "propertyNames").items():
        if keyword == "properties":  # whose keys are settings, and one of those may well be `title`
            simple[keyword] = {key: _simplify(setting, definitions) for key, setting in value.items()}
        elif value is not None:
            simple[keyword] = _simplify(value, definitions)
    return simple


def _without(schema: Schema, *keys: str) -> Schema:
    return {key: value for key, value in schema.items() if key not in keys}


def _menu_schema(menu: Menu) -> Schema:
    """The schema of a section that names one of a menu's entries: that entry's options, or its name alone."""
    choices = []
    for name, entry in menu.entries.items():
        schema = model_schema(entry.options)
        properties = {menu.key: {"const": name}, **schema["properties"]}
        if issubclass(entry.options, OptionsWithMenu):
            schema["menu"] = _inner_menu_schema(entry.options.menu)
            properties |= _keys_of_entries(entry.options.menu, schema["menu"], properties)
        if isinstance(entry, Style):
            properties = _without_idle_settings(entry, properties)
        choices.append(schema | {"title": name, "description": entry.summary, "properties": properties})
    return {"anyOf": [*choices, {"enum": [*menu.entries]}]}


def _inner_menu_schema(menu: Menu) -> Schema:
    """For the reference and the studio: which keys each entry of a menu within a menu has."""
    entries = [
        model_schema(entry.options) | {"title": name, "description": entry.summary}
        for name, entry in menu.entries.items()
    ]
    return {"key": menu.key, "entries": entries}


def _keys_of_entries(menu: Menu, menu_schema: Schema, outer_properties: Schema) -> Schema:
    """The menu's own key, and the keys of all its entries, since one config may serve several."""
    properties = {menu.key: {"enum": [*menu.entries], "default": menu.usual, "description": menu.description}}
    for entry in menu_schema["entries"]:
        for key, setting in entry["properties"].items():
            if key not in outer_properties:
                properties.setdefault(key, setting)
    return properties


def _without_idle_settings(style: Style[Any], properties: Schema) -> Schema:
    """A style's settings, less what has no effect on it. Every style reads `variants` and `colouring`."""
    offered = dict(properties)
    if style.variety.variants <= 1:
        del offered["variants"]
    is_general_colouring = "plain" in offered["colouring"]["enum"]  # a style may have a `colouring` of its own
    if is_general_colouring and style.colourings:
        offered["colouring"] = offered["colouring"] | {"enum": ["plain", *style.colourings]}
    elif is_general_colouring:
        del offered["colouring"]
    return offered
