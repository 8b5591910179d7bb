"""The build steps that depend on Pyodide's internals, and the option that skips them."""

import os
from typing import Literal, get_args

from unnerved.errors import CliError

SKIP_VARIABLE = "UNNERVED_SKIP_STEPS"

PrivateStep = Literal["wasm", "snapshot"]


class PyodideChangedError(CliError):
    """Pyodide's files are not as a step expects."""

    def __init__(self, step: PrivateStep, cause: str) -> None:
        super().__init__(
            f"PyodideChangedError in the build step `{step}`: {cause}.\n"
            f"Update the step, or skip it with {SKIP_VARIABLE}={step}."
        )


def list_enabled_steps() -> list[PrivateStep]:
    """Return the steps that the comma-separated SKIP_VARIABLE does not name."""
    steps = get_args(PrivateStep)
    skipped_names = os.environ.get(SKIP_VARIABLE, "").replace(",", " ").split()
    for name in skipped_names:
        if name not in steps:
            raise CliError(f"{SKIP_VARIABLE} names `{name}`, but the steps are {', '.join(steps)}.")
    return [step for step in steps if step not in skipped_names]
