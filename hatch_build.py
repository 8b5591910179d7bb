"""Compiles every part into the wheel, so the installed program needs no Node.js or network."""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any, override

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PrebuildPartsHook(BuildHookInterface):  # type: ignore[type-arg]
    prebuilt_directory: Path | None = None

    @override
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # a source tree compiles each part on demand
            return
        sys.path.insert(0, self.root)
        from unnerved.compiler.node import install_build_dependencies
        from unnerved.compiler.parts import PART_WRITERS
        from unnerved.errors import CliError
        from unnerved.products.assembly import write_part

        try:
            install_build_dependencies()
            self.prebuilt_directory = Path(tempfile.mkdtemp(prefix="unnerved-"))
            for part_name in PART_WRITERS:
                write_part(part_name, self.prebuilt_directory / part_name)
        except CliError as error:
            sys.exit(f"unnerved: {error}")
        build_data["force_include"][str(self.prebuilt_directory)] = "unnerved/prebuilt"

    @override
    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self.prebuilt_directory:
            shutil.rmtree(self.prebuilt_directory)
