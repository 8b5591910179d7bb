"""Runs the selected groups of benchmarks, and prints a Markdown table for each."""

import argparse
import sys
import tempfile
import traceback
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench import build, features, foundry, page, roll20, rules, startup
from bench.baseline import write_baseline
from bench.context import BenchmarkContext
from bench.results import Result, format_table
from unnerved.products.builder import build_product

GROUPS: dict[str, Callable[[BenchmarkContext], list[Result]]] = {
    "starting": startup.run_benchmarks,
    "playing": page.run_benchmarks,
    "features": features.run_benchmarks,
    "foundry": foundry.run_benchmarks,
    "roll20": roll20.run_benchmarks,
    "rules": rules.run_benchmarks,
    "building": build.run_benchmarks,
}
BASELINE_GROUPS = ("starting", "rules")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench")
    parser.add_argument(
        "groups", nargs="*", choices=GROUPS, metavar="GROUP", help=", ".join(GROUPS)
    )
    parser.add_argument("--runs", type=int, default=5, help="the number of samples per figure")
    parser.add_argument("--commands", type=int, default=5_000, help="the length of a long campaign")
    return parser.parse_args()


def run_group(context: BenchmarkContext, group_name: str) -> bool:
    """Print the group's table or, if it fails, its traceback. Return whether it succeeded."""
    try:
        if group_name in BASELINE_GROUPS and not context.baseline_directory.exists():
            write_baseline(context.baseline_directory)
        print(format_table(GROUPS[group_name](context)), end="\n\n", flush=True)
    except Exception:
        traceback.print_exc()
        return False
    return True


def main() -> None:
    options = parse_options()
    with (
        tempfile.TemporaryDirectory(prefix="unnerved-") as temporary_path,
        sync_playwright() as playwright,
    ):
        context = BenchmarkContext(playwright, options.runs, options.commands, Path(temporary_path))
        for product_name in ("site", "html"):
            build_product(product_name, context.dist_directory)
        failed_names = [name for name in options.groups or GROUPS if not run_group(context, name)]
    if failed_names:
        sys.exit(f"Failed groups: {', '.join(failed_names)}")


if __name__ == "__main__":
    main()
