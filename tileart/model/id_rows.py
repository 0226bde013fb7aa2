"""A tiling's ids as lists, which warn when a change to them can have no effect."""

import warnings
import weakref
from collections.abc import Iterable
from typing import Any

from yaml.representer import Representer, SafeRepresenter


class _Row(list[str | None]):
    table: "weakref.ref[IdRows]"

    def __setitem__(self, place: Any, value: Any) -> None:
        # In `tiling.ids[r][c] = id`, the table is gone before the change is made. A table that is kept may be edited.
        if self.table() is None:
            text = "`tiling.ids` is a copy, so this does not change the tiling; use `tiling.with_tiles({cell: id})`"
            warnings.warn(text, stacklevel=2)
        super().__setitem__(place, value)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return list, ([*self],)


class IdRows(list[list[str | None]]):
    def __init__(self, rows: Iterable[list[str | None]]) -> None:
        super().__init__(own := [*map(_Row, rows)])
        for row in own:
            row.table = weakref.ref(self)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return list, ([*self],)


for _kind in (_Row, IdRows):
    # PyYAML goes by exact types, and programs that dump the ids expect plain lists.
    for _dumper in (SafeRepresenter, Representer):
        _dumper.add_representer(_kind, SafeRepresenter.represent_list)
