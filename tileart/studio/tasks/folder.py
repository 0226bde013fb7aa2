"""The studio's folder: what is in it, and which paths may name a config there."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from tileart.runtime.errors import ConfigError, FileError
from tileart.studio.tasks.base import Workspace

CONFIG_ENDINGS = (".yaml", ".yml")
_MOST_FOLDERS = 200


def config_path(workspace: Workspace, name: str) -> Path:
    """Where a config of this name is, or would be."""
    try:
        path = (workspace.root / name.replace("\\", "/")).resolve()
    except (OSError, ValueError, RuntimeError):
        raise ConfigError(f"'{name}' cannot name a file", "Choose another name.") from None
    if not path.is_relative_to(workspace.root):
        raise FileError(f"{name} is outside the studio's folder", "Start the studio in a folder that holds it.")
    is_hidden = any(part[0] == "." for part in path.relative_to(workspace.root).parts)
    if path.suffix.lower() not in CONFIG_ENDINGS or is_hidden:
        raise ConfigError(f"'{name}' is not a config's name", "End it with .yaml, and start no part of it with a dot.")
    return path


def walked(workspace: Workspace, endings: tuple[str, ...]) -> Iterator[Path]:
    """The files with these endings, less hidden ones and installed packages."""
    for folder, inner, names in islice(os.walk(workspace.root), _MOST_FOLDERS):
        inner[:] = sorted(name for name in inner if not name.startswith(".") and name != "site-packages")
        yield from (Path(folder, name) for name in sorted(names) if name.lower().endswith(endings) and name[0] != ".")


def config_names(workspace: Workspace) -> list[str]:
    """The paths of the folder's configs, from its root."""
    return [path.relative_to(workspace.root).as_posix() for path in walked(workspace, CONFIG_ENDINGS)]
