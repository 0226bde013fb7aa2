"""The ways in: a job from a config file, or from a mapping laid out like one."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from tileart.config.job import Job
from tileart.config.overrides import apply_overrides, keep_proportions
from tileart.config.resolve import resolve
from tileart.config.scanner import NO_KEY
from tileart.config.sections import TopLevel, refuse_lost_colons, refuse_stray_keys, require_known_version
from tileart.config.source import read_yaml
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import Folder, describe, validate
from tileart.runtime.source import ConfigSource
from tileart.text import stand_ins


def load_job(path: str | os.PathLike[str], *, seed: int | None = None, overrides: Mapping[str, object] = {}) -> Job:
    """Read a config file. `overrides` changes settings by their dotted names, such as `{"grid.columns": 40}`."""
    path = Path(path)
    data, source = read_yaml(path)
    return job_from(data, source, path.stem, Folder(path.parent, [path]), seed, overrides)


def build_job(
    config: Mapping[str, object],
    *,
    name: str = "tileart",
    folder: str | os.PathLike[str] = ".",
    seed: int | None = None,
) -> Job:
    """Make a job from a mapping laid out like a config file. Paths in it start from `folder`."""
    return job_from(config, ConfigSource(), name, Folder(Path(folder)), seed, {})


def job_from(
    data: object, source: ConfigSource, name: str, folder: Folder, seed: int | None, overrides: Mapping[str, object]
) -> Job:
    """Make a job from a config's data, wherever that was read. `name` is for its files, and `seed` replaces its own."""
    config = _require_config(data, source)
    if seed is not None:
        overrides = {**overrides, "seed": seed}
    config, source = apply_overrides(config, source, keep_proportions(config, overrides))
    with source.locate_errors(), stand_ins.collect_families() as families:
        require_known_version(config)
        refuse_stray_keys(config)
        job = resolve(validate(TopLevel, config), source, name, folder)
    job = replace(job, stand_ins=frozenset(families))
    is_from_file = os.path.isfile(source.name)  # noqa: PTH113
    return replace(job, config=Path(source.name).resolve()) if is_from_file else job


def _require_config(data: object, source: ConfigSource) -> Mapping[str, object]:
    """Return the data if it is keys and values, and is no layout file."""
    if isinstance(data, str) and () in source.places:
        raise ConfigError(*NO_KEY, place=source.places[()])
    if not isinstance(data, Mapping):
        cause = "the config is empty" if data is None else f"a config is keys and values, but this is {describe(data)}"
        remedy = "`tileart new` lists examples to start from."
        raise ConfigError(cause, remedy, place=source.name)
    refuse_lost_colons(data, source)
    if data.get("format") == "tileart-layout":
        remedy = "Draw it from a config that has `generator: {method: load, file: …}`."
        raise ConfigError("this is a layout file, not a config", remedy, place=source.name)
    return data
