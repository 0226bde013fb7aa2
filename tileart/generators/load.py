"""A saved layout file, to be drawn again in any style."""

from typing import Annotated

from pydantic import Field

from tileart.generators.base import Generator, GeneratorOptions
from tileart.generators.maze.grading import solve_maze
from tileart.layout_file import read_layouts
from tileart.model.tiling import Layout
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import InputFile, a_file


class LoadOptions(GeneratorOptions):
    """The settings of `method: load`."""

    file: Annotated[InputFile, a_file("layout")] = Field(description="A layout file, as the `json` format writes it.")
    layout: int | None = Field(None, ge=1, description="Which of the file's layouts, counting from 1. Default: all.")


def read_chosen_layouts(options: LoadOptions) -> tuple[Layout, ...]:
    """The file's layouts, or just the one that the options name."""
    layouts = read_layouts(options.file, solve_maze)
    if options.layout is None:
        return layouts
    if options.layout > len(layouts):
        cause = f"{options.file} holds {len(layouts)} layouts"
        raise ConfigError(cause, f"Choose from 1 to {len(layouts)}.", setting=("layout",))
    return (layouts[options.layout - 1],)


GENERATOR = Generator(
    "A saved layout file",
    LoadOptions,
    lambda request, options: read_chosen_layouts(options)[0],
    borders=(),
    stored=read_chosen_layouts,
)
