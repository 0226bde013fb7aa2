"""From a YAML file, or a mapping like one, to a `Job`.

`reading.py` has the ways in. From there a config goes through these steps.

    Text to data     source (YAML, with `scanner` for its tokens), overrides (`--set`)
    Data to options  sections, tilesets (the files that `tileset` may name)
    Choosing         choices (the product), layouts (tiles and method), looks (style), stored (a layout file)
    Conditions       draft (the choices so far), conditions, formats
    Planning         planning, with papers, grids, pins, fields and tones
    The result       job, and the `limits` on its size

`resolve.py` runs the last five steps, and is the place to start. `parents.py` runs them for each child of a product,
and `texts.py` finds the setting behind a text that cannot be printed.

`schema.py`, `declared.py` and `examples.py` describe configs, for editors, the reference and `tileart new`.
"""
