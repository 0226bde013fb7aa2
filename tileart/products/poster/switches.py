"""Settings that are off, on, or on with options."""

from tileart.options import squash


def switch(value: object) -> object:
    """`true` stands for the default options, and `false` for none."""
    word = squash(value) if isinstance(value, str | bool) else None
    return {} if word in ("true", "yes", "on") else None if word in ("false", "no", "off", "none") else value
