"""The JSON Schema of a config, put together from the options models."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from tileart.config.layers import Layers
from tileart.config.sections import GENERATOR, PRODUCT, STYLE, GridOptions, Menu, Outline, OutputOptions, PageOptions
from tileart.styles.base import Style
from tileart.tilesets.options import TilesetOptions

Schema = dict[str, Any]
PLAIN_SECTIONS: dict[str, type[BaseModel]] = {
    "tileset": TilesetOptions,
    "grid": GridOptions,
    "page": PageOptions,
    "output": OutputOptions,
}


def config_schema() -> Schema:
    schema = model_schema(Outline)
    sections = {key: model_schema(model) for key, model in PLAIN_SECTIONS.items()}
    sections |= {menu.section: _menu_schema(menu) for menu in (GENERATOR, STYLE, PRODUCT)}
    sections["layers"] = model_schema(Layers)["properties"]["layers"]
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
        if isinstance(entry, Style):
            properties = _that_work(entry, properties)
        choices.append(schema | {"title": name, "description": entry.summary, "properties": properties})
    return {"anyOf": [*choices, {"enum": [*menu.entries]}]}


def _that_work(style: Style[Any], properties: Schema) -> Schema:
    """Every style reads `variants` and `colouring`, but only what has an effect is offered."""
    colouring = properties["colouring"]
    if "plain" in colouring["enum"]:
        colouring = colouring | {"enum": ["plain", *style.able_colourings]} if style.able_colourings else None
    offered = properties | {"colouring": colouring, "variants": properties["variants"] if style.variants > 1 else None}
    return {key: setting for key, setting in offered.items() if setting}
