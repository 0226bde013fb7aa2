"""Files from a longer earlier run, which could be taken for part of this one."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from tileart.feedback import note, warn
from tileart.files import identities
from tileart.formats.stamps import is_stamped

_ENDING = re.compile(r"(-answers|-kerf-test)?(-\d{2,4})?\.\w+")


def clear_leftovers(name: str, written: Sequence[Path], keep: Iterable[Path]) -> None:
    """Remove the pages that are proved to be this job's. The rest may be the user's own, so they are only named."""
    kinds, found, removed = {path.suffix for path in written}, list[Path](), list[Path]()
    name = Path(name).name
    with suppress(OSError):
        near = (path for path in written[0].parent.iterdir() if path.name.startswith(name) and path.suffix in kinds)
        found = sorted({path for path in near if _ENDING.fullmatch(path.name[len(name) :])} - {*written})
    current = identities((*written, *keep)) if found else set()
    found = [path for path in found if not identities([path]) & current]
    for path in found:
        with suppress(OSError):
            if is_stamped(path, path.name[len(name) :]):
                path.unlink()
                removed.append(path)
    if removed:
        note(f"removed the pages left by an earlier run: {_listed(removed)}")
    if others := sorted({*found} - {*removed}):
        warn(f"these are left from an earlier run and are not part of this one: {_listed(others)}")


def _listed(paths: Sequence[Path]) -> str:
    return ", ".join(path.name for path in paths[:6]) + (f" and {len(paths) - 6} more" if len(paths) > 6 else "")
