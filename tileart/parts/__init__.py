"""Things to make at their true size, and how they lie on sheets. Lengths are millimetres.

A *part* (`part.py`) is one kind of thing to make: a tile, a puzzle's piece, a tray, or a side of a box. It has an
*outline* (`outlines.py`), a *face* (`faces.py`), *marks* (`marks.py`) and a count.

*Makers* give the parts of a tileset or a layout (`tiles.py`), of a packing (`pieces.py`), of a tray (`trays.py`) and of
a box (`finger_box.py`, `tuck_box.py`). They do not know how the parts will be made: that is for `tileart.processes`.

*Imposition* (`imposition.py`) places every copy of each part on a *sheet*. A copy that has its place is a *cutout*.
"""
