"""The studio's folder: what is in it, and which paths may name a config there."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from tileart.runtime.errors import ConfigError, FileError
from tileart.studio.tasks.base import Workspace

_CONFIG_ENDINGS = (".yaml", ".yml")
_MOST_FOLDERS = 200
"""How many folders are searched, in case the studio was started at the top of a whole disk."""


def config_path(workspace: Workspace, name: str) -> Path:
    """Where a config of this name is, or would be. A name that leads out of the folder, even by a link, is refused."""
    try:
        path = (workspace.root / name.replace("\\", "/")).resolve()
    except (OSError, ValueError, RuntimeError):
        raise ConfigError(f"'{name}' cannot name a file", "Choose another name.") from None
    if not path.is_relative_to(workspace.root):
        raise FileError(f"{name} is outside the studio's folder", "Start the studio in a folder that holds it.")
    is_hidden = any(part.startswith(".") for part in path.relative_to(workspace.root).parts)
    if path.suffix.lower() not in _CONFIG_ENDINGS or is_hidden:
        raise ConfigError(f"'{name}' is not a config's name", "End it with .yaml, and start no part of it with a dot.")
    return path


def config_names(workspace: Workspace) -> list[str]:
    """The paths of the folder's configs, from its root."""
    return [path.relative_to(workspace.root).as_posix() for path in find_files(workspace, _CONFIG_ENDINGS)]


def find_files(workspace: Workspace, endings: tuple[str, ...]) -> Iterator[Path]:
    """The files with these endings, in the folder or below it, without hidden ones and installed packages."""
    for folder, subfolders, names in islice(os.walk(workspace.root), _MOST_FOLDERS):
        # Changing this list in place tells the walk where to go next.
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(".") and name != "site-packages")
        for name in sorted(names):
            if name.lower().endswith(endings) and not name.startswith("."):
                yield Path(folder, name)
