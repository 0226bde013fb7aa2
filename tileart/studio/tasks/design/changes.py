"""What a control asks for: one setting changed."""

from functools import partial

from pydantic import Field, JsonValue

from tileart.config.job import Job
from tileart.products.children import INHERITED
from tileart.runtime.errors import Setting, TileartError
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.design.aside import SetAside, SettingPath, ShortText
from tileart.studio.tasks.design.switching import Outcome, child_path_of, settle_switch, switch_of
from tileart.studio.tasks.design.tiles import job_with_every_tile, toggle_tile, with_weight
from tileart.studio.tasks.editing.settings import settings_in, value_at, with_setting
from tileart.studio.tasks.jobs import Draft, job_of

_MOST_KEPT_ASIDE = 100


class Change(Draft):
    """A draft, and the new value of one of its settings."""

    setting: SettingPath = Field(min_length=1)
    value: JsonValue = None
    """Text, or lists and mappings of text. None removes the setting."""
    replaces: tuple[ShortText, ...] = Field((), max_length=10)
    """The keys beside the setting that go when it has a value, as a cut-out's `size` does for its `diameter`."""
    bare: ShortText | None = None
    """The `bare_key` of `with_setting`."""
    aside: tuple[SetAside, ...] = Field((), max_length=2 * _MOST_KEPT_ASIDE)
    """What earlier changes set aside."""


class TileChange(Draft):
    """A draft, and a tile to give a weight or, with none, to switch off or on."""

    tile: ShortText
    weight: ShortText | None = None


def change_setting(workspace: Workspace, change: Change) -> Json:
    """The new text and its settings, the names of any that the change `dropped`, and all that is now set `aside`."""
    outcome = outcome_of(workspace, change)
    return {
        "text": outcome.text,
        "settings": settings_in(outcome.text),
        "dropped": [".".join(map(str, setting)) for setting in outcome.dropped],
        "aside": [entry.model_dump() for entry in outcome.aside[-_MOST_KEPT_ASIDE:]],
    }


def change_tile(workspace: Workspace, change: TileChange) -> Json:
    """The new text and its settings, after a click on a tile."""
    tileset = job_with_every_tile(workspace, change).spec.tiles
    if change.weight is None:
        text = toggle_tile(change.text, tileset, change.tile)
    else:
        text = with_weight(change.text, tileset, change.tile, change.weight)
    return {"text": text, "settings": settings_in(text), "dropped": []}


def outcome_of(workspace: Workspace, change: Change) -> Outcome:
    """What a change would come to."""
    text = _copy_inherited_section(change.text, change.setting)
    text = with_setting(text, change.setting, _as_read_back(change.value), change.bare)
    if change.value is not None:
        for key in change.replaces:
            text = with_setting(text, (*change.setting[:-1], key), None)
    switch = switch_of(change.setting)
    if not switch or text == change.text:
        return Outcome(text, change.aside)
    return settle_switch(change.text, text, switch, change.aside, partial(job_or_fault, workspace, change.path))


def _as_read_back(value: JsonValue) -> JsonValue:
    """A value as reading it back from YAML will give it, with numbers and booleans as text."""
    if isinstance(value, dict):
        return {key: _as_read_back(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_as_read_back(item) for item in value]
    if value is None or isinstance(value, str):
        return value
    return str(value).lower()


def _copy_inherited_section(text: str, setting: Setting) -> str:
    """Copy a section of the config into a layer or a chapter, before one of its keys is first set there.

    A child's own section stands in place of the config's, so without this the change would lose all the other keys.
    """
    child_path = child_path_of(setting)
    section, *keys = setting[len(child_path) :]
    if not child_path or not keys or section not in INHERITED:
        return text
    config = settings_in(text)
    if value_at(config, *child_path, section) is not None:
        return text
    return with_setting(text, (*child_path, section), value_at(config, section))


def job_or_fault(workspace: Workspace, path: str, text: str) -> Job | TileartError:
    """The job that this text would give if it were saved at this path, or else its error."""
    try:
        return job_of(workspace, Draft(text=text, path=path))
    except TileartError as error:
        return error
