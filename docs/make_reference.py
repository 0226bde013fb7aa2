"""Remake docs/reference.md from the config's schema."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from tileart.artwork.fields import FieldOptions
from tileart.config.schema import Schema, config_schema, model_schema

INTRODUCTION = """# Config reference

`python docs/make_reference.py` writes this page from the schema that `tileart schema` prints.
[Configs](configs.md) says how values are written. A blank default is chosen to suit the rest of the config.
A length with no unit is in millimetres.
"""
KINDS = {"integer": "whole number", "boolean": "true or false", "string": "text", "array": "list", "object": "keys"}


def _with_keys(field: Schema) -> Schema | None:
    """The form of a value that has keys of its own."""
    forms = [field, field.get("items", {}), *field.get("anyOf", ())]
    found = (
        form if "properties" in form else _with_keys(form) if form is not field else None for form in forms if form
    )
    return next(filter(None, found), None)


def _values(field: Schema) -> str:
    if field.get("format") == "field":
        return "[field](#a-field)"
    if choices := field.get("enum") or field.get("examples") or ([field["const"]] if "const" in field else None):
        return ", ".join(f"`{choice}`" for choice in choices) + (", …" if "examples" in field else "")
    if "format" in field:
        return field["format"].replace("path", "file")
    kinds = field.get("type", [])
    words = [KINDS.get(kind, kind) for kind in ([kinds] if isinstance(kinds, str) else kinds)]
    words += [_values(form) for form in field.get("anyOf", ()) if form.get("type") != "null"]
    limits = f", {field['minimum']:,} to {field['maximum']:,}" if {"minimum", "maximum"} <= field.keys() else ""
    return " or ".join(dict.fromkeys(words)) + limits


def _default(field: Schema) -> str:
    default = field.get("default")
    if default in (None, [], {}):
        return ""
    # Rounding hides the noise in a length that was converted from inches.
    text = re.sub(r"\d+\.\d+", lambda number: f"{float(number[0]):g}", json.dumps(default, ensure_ascii=False))
    return f"`{text.strip(chr(34))}`"


def _rows(properties: Schema, prefix: str = "") -> Iterator[str]:
    for key, field in properties.items():
        meaning = field.get("description", "").replace("|", "\\|")
        yield f"| `{prefix}{key}` | {_values(field)} | {_default(field)} | {meaning} |"
        if inner := _with_keys(field):
            yield from _rows(inner["properties"], f"{prefix}{key}.")


def _table(properties: Schema) -> list[str]:
    return ["| Key | Value | Default | Meaning |", "|---|---|---|---|", *_rows(properties), ""] if properties else []


def _section(name: str, section: Schema) -> Iterator[str]:
    yield from (f"## {name}", "", section["description"], "")
    choices = [choice for choice in section.get("anyOf", ()) if "title" in choice]
    if not choices:
        yield from _table(_with_keys(section)["properties"])
        return
    first = choices[0]["properties"]
    shared = {key: field for key, field in first.items() if all(c["properties"].get(key) == field for c in choices)}
    chooser = next(iter(first))
    yield from _table({chooser: {"enum": [choice["title"] for choice in choices]}} | shared)
    for choice in choices:
        yield from (f"### {chooser}: {choice['title']}", "", f"{choice['description']}.", "")
        yield from _table({key: field for key, field in choice["properties"].items() if key not in (chooser, *shared)})


def reference() -> str:
    properties = config_schema()["properties"]
    sections = {name: section for name, section in properties.items() if _with_keys(section)}
    lines = [INTRODUCTION, *_table({name: field for name, field in properties.items() if name not in sections})]
    lines += (line for name, section in sections.items() for line in _section(name, section))
    return "\n".join([*lines, "## A field", "", *_table(model_schema(FieldOptions)["properties"])])


if __name__ == "__main__":
    (Path(__file__).parent / "reference.md").write_text(reference(), encoding="utf-8")
