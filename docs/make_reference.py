"""Remake docs/reference.md from the config's schema and from the conditions that its settings declare."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tileart.artwork.fields import FieldOptions
from tileart.config.declared import Declared, declared_conditions
from tileart.config.schema import Schema, config_schema, model_schema
from tileart.runtime.conditions import Condition

INTRODUCTION = """# Config reference

`python docs/make_reference.py` writes this page from the schema that `tileart schema` prints.
[Configs](configs.md) says how values are written. A blank default is chosen to suit the rest of the config.
A length with no unit is in millimetres. The last column says why a setting may be warned of as having
no effect, or be refused.
"""
HEADINGS = ["| Key | Value | Default | Meaning | Does not apply |", "|---|---|---|---|---|"]
KINDS = {"integer": "whole number", "boolean": "true or false", "string": "text", "array": "list", "object": "keys"}
all_conditions = cache(lambda: list(declared_conditions()))


class Place(NamedTuple):
    """Which settings a table lists."""

    section: str
    entries: tuple[str, ...] = ()
    """The entries that they belong to, such as `sheet` and `laser`. It is empty for those that all entries have."""


def form_with_keys(field: Schema) -> Schema | None:
    """The form of a value that has keys of its own."""
    if "properties" in field:
        return field
    forms = [field.get("items", {}), *field.get("anyOf", ())]
    return next(filter(None, (form_with_keys(form) for form in forms if form)), None)


def describe_values(field: Schema) -> str:
    if field.get("format") == "field":
        return "[field](#a-field)"
    if choices := field.get("enum") or field.get("examples") or ([field["const"]] if "const" in field else None):
        return ", ".join(f"`{choice}`" for choice in choices) + (", …" if "examples" in field else "")
    if "format" in field:
        return field["format"].replace("path", "file")
    kinds = field.get("type", [])
    words = [KINDS.get(kind, kind) for kind in ([kinds] if isinstance(kinds, str) else kinds)]
    words += [describe_values(form) for form in field.get("anyOf", ()) if form.get("type") != "null"]
    limits = f", {field['minimum']:,} to {field['maximum']:,}" if {"minimum", "maximum"} <= field.keys() else ""
    return " or ".join(dict.fromkeys(words)) + limits


def describe_default(field: Schema) -> str:
    default = field.get("default")
    if default in (None, [], {}):
        return ""
    # Rounding hides the noise in a length that was converted from inches.
    text = re.sub(r"\d+\.\d+", lambda number: f"{float(number[0]):g}", json.dumps(default, ensure_ascii=False))
    return "`" + text.strip('"') + "`"


def concerns(declared: Declared, place: Place) -> bool:
    """Whether a condition bears on the settings of a table. That of another entry of the same menu does not."""
    if declared.section != place.section:
        return True
    return all(its == ours for its, ours in zip(declared.entries, place.entries, strict=False))


def verdict_of(condition: Condition[...]) -> str:
    if condition.beside:
        return f"{'Some values are refused' if condition.only else 'Refused'} with `{condition.beside}`"
    return "Some values have no effect" if condition.only else "No effect"


def describe_conditions(setting: str, place: Place) -> str:
    """Why a setting may not apply. A reason that only some entries bring is marked with their names."""
    owners: dict[str, dict[str, list[str]]] = {}
    for declared in all_conditions():
        condition = declared.condition
        if setting in condition.settings and concerns(declared, place):
            by_reason = owners.setdefault(verdict_of(condition), {})
            by_reason.setdefault(condition.because, []).append(
                "" if declared.entry in place.entries else declared.entry
            )
    sentences = []
    for verdict, by_reason in owners.items():
        reasons = (with_owners(reason, names) for reason, names in by_reason.items())
        sentences.append(f"{verdict}: {'; '.join(reasons)}.")
    return " ".join(sentences)


def with_owners(reason: str, owners: list[str]) -> str:
    names = ", ".join(f"`{owner}`" for owner in dict.fromkeys(owners))
    return f"{reason} ({names})" if all(owners) else reason


def rows(properties: Schema, place: Place, prefix: str = "") -> Iterator[str]:
    for key, field in properties.items():
        name = prefix + key
        meaning = field.get("description", "").replace("|", "\\|")
        conditions = describe_conditions(f"{place.section}.{name}".lstrip("."), place)
        yield f"| `{name}` | {describe_values(field)} | {describe_default(field)} | {meaning} | {conditions} |"
        if inner := form_with_keys(field):
            yield from rows(inner["properties"], place, f"{name}.")


def table(properties: Schema, place: Place) -> list[str]:
    return [*HEADINGS, *rows(properties, place), ""] if properties else []


def without(properties: Schema, *keys: str) -> Schema:
    return {key: field for key, field in properties.items() if key not in keys}


def entry_lines(section: str, chooser: str, entry: Schema, shared: Schema) -> Iterator[str]:
    """An entry of a menu, followed by those of any menu within it."""
    title = entry["title"]
    inner_entries = entry["menu"]["entries"] if "menu" in entry else []
    inner_keys = [key for inner in inner_entries for key in inner["properties"]]
    yield from (f"### {chooser}: {title}", "", f"{entry['description']}.", "")
    yield from table(without(entry["properties"], chooser, *shared, *inner_keys), Place(section, (title,)))
    for inner in inner_entries:
        yield from (f"#### {entry['menu']['key']}: {inner['title']}", "", f"{inner['description']}.", "")
        yield from table(inner["properties"], Place(section, (title, inner["title"])))


def section_lines(name: str, section: Schema) -> Iterator[str]:
    about = f"{section['description']} {describe_conditions(name, Place(''))}".strip()
    yield from (f"## {name}", "", about, "")
    entries = [entry for entry in section.get("anyOf", ()) if "title" in entry]
    if not entries:
        yield from table(form_with_keys(section)["properties"], Place(name))
        return
    first = entries[0]["properties"]
    chooser = next(iter(first))
    shared = {key: field for key, field in first.items() if all(one["properties"].get(key) == field for one in entries)}
    yield from table({chooser: {"enum": [entry["title"] for entry in entries]}} | shared, Place(name))
    for entry in entries:
        yield from entry_lines(name, chooser, entry, shared)


def reference() -> str:
    properties = config_schema()["properties"]
    sections = {name: section for name, section in properties.items() if form_with_keys(section)}
    lines = [INTRODUCTION, *table(without(properties, *sections), Place(""))]
    for name, section in sections.items():
        lines += section_lines(name, section)
    lines += ["## A field", "", *table(model_schema(FieldOptions)["properties"], Place("field"))]
    return "\n".join(lines)


if __name__ == "__main__":
    (Path(__file__).parent / "reference.md").write_text(reference(), encoding="utf-8")
