"""What a control asks for: one setting changed."""

from functools import partial

from pydantic import Field, JsonValue

from tileart.products.children import INHERITED
from tileart.runtime.errors import Setting, TileartError
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.design.switching import Aside, Key, Outcome, Steps, member_of, switch_in, switched
from tileart.studio.tasks.design.tiles import retiled, with_every_tile
from tileart.studio.tasks.editing.settings import setting, settings_in, with_setting
from tileart.studio.tasks.jobs import Draft, job_of


class Change(Draft):
    setting: Steps = Field(min_length=1)
    value: JsonValue = None
    """Text, or lists and mappings of text."""
    is_yaml: bool = False
    """The value is a list or mapping, still to be read."""
    bare: Key | None = None
    aside: tuple[Aside, ...] = Field((), max_length=200)


class TileChange(Draft):
    tile: Key
    weight: Key | None = None


def _with_own_section(text: str, path: Setting) -> str:
    """A member's section stands in place of the config's, so it begins as a copy of that."""
    data, own = settings_in(text), path[: len(member_of(path)) + 1]
    is_inherited = len(own) > 1 and own[-1] in INHERITED and own != path and setting(data, *own) is None
    return with_setting(text, own, setting(data, own[-1])) if is_inherited else text


def _fault(workspace: Workspace, draft: Draft, text: str) -> TileartError | None:
    try:
        job_of(workspace, Draft(text=text, path=draft.path))
    except TileartError as error:
        return error
    return None


def _as_text(value: JsonValue) -> JsonValue:
    """A value as reading it back from YAML will give it."""
    if isinstance(value, dict):
        return {key: _as_text(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_as_text(item) for item in value]
    return value if value is None or isinstance(value, str) else str(value).lower()


def outcome_of(workspace: Workspace, asked: Change) -> Outcome:
    """What a change would come to."""
    value = settings_in(f"value: {asked.value}", "the value").get("value") if asked.is_yaml else _as_text(asked.value)
    text = with_setting(_with_own_section(asked.text, asked.setting), asked.setting, value, asked.bare)
    if text == asked.text or not (switch := switch_in(asked.setting)):
        return Outcome(text, asked.aside)
    return switched(asked.text, text, switch, asked.aside, partial(_fault, workspace, asked))


def change(workspace: Workspace, asked: Change) -> Json:
    """The new text and its settings, and what is now set aside."""
    outcome = outcome_of(workspace, asked)
    return {
        "text": outcome.text,
        "settings": settings_in(outcome.text),
        "dropped": [".".join(map(str, one.setting)) for one in outcome.taken],
        "aside": [one.model_dump() for one in (*outcome.still_aside, *outcome.taken)][-100:],
    }


def change_tile(workspace: Workspace, asked: TileChange) -> Json:
    """The text with a tile switched over, or given a weight."""
    tileset = with_every_tile(workspace, asked).spec.tiles
    text = retiled(asked.text, tileset, asked.tile, asked.weight)
    return {"text": text, "settings": settings_in(text), "dropped": []}
