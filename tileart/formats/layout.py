"""The layout file, as an output format."""

from tileart.formats.base import Artwork, Files, Format, Settings
from tileart.layout_file import layouts_as_json


def files(artwork: Artwork, settings: Settings) -> Files:
    """One file with all the job's layouts."""
    yield ".json", lambda file: file.write(layouts_as_json(artwork.layouts).encode())


FORMAT = Format(files, holds_layout=True)
