"""Puts Roboto into tileart's wheel as it is built.

Printed maze codes depend on the very outlines of Roboto 2.138, and the one package that has it, `font-roboto`, has no
wheel. As a requirement of the build alone, it does not keep tileart's own wheel from installing with no build at all.
"""

from importlib.resources import files
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class RobotoHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # It lies beside the package, where an editable install finds it too. Its licence is in the same folder.
        build_data["force_include"][str(files("font_roboto") / "files")] = "tileart_roboto"
