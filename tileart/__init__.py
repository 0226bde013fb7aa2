"""Generative tile art and print layout.

    job = tileart.load_job("poster.yaml")
    tileart.render(job, "outputs")

Only the names in `__all__` are public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tileart.config.job import Job
    from tileart.config.reading import build_job, load_job
    from tileart.formats.base import Artwork
    from tileart.model.packing import Packing
    from tileart.model.tiling import Tiling
    from tileart.pipeline import generate, generate_all, lay_out, render, save
    from tileart.runtime.errors import ConfigError, FileError, GaveUp, Impossible, TileartError
    from tileart.styles.function import Pen

__all__ = [
    "Artwork",
    "ConfigError",
    "FileError",
    "GaveUp",
    "Impossible",
    "Job",
    "Packing",
    "Pen",
    "TileartError",
    "Tiling",
    "build_job",
    "generate",
    "generate_all",
    "lay_out",
    "load_job",
    "render",
    "save",
]

if not TYPE_CHECKING:
    _HOMES = ("runtime.errors", "model.packing", "config.reading", "pipeline", "styles.function")
    """The modules that have the public names, the quickest to import first."""

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that importing one small module does not import them all.
        if name in __all__:
            for home in _HOMES:
                module = import_module(f"tileart.{home}")
                if hasattr(module, name):
                    return getattr(module, name)
        raise AttributeError(f"module 'tileart' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
