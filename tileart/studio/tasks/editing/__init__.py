"""Changing a config's text as its author would, with the comments, the order and the spelling left as they are.

`settings.py` works out what the data should become when one setting changes. `splicing.py` then makes the text say
that with the smallest edits: `nodes.py` finds its places, `items.py` rearranges a list, and `spelling.py` writes
whatever is new. `comments.py` moves a setting's comments with it.
"""
