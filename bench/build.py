"""Times the build, with its tools already downloaded and compiled."""

import shutil
from time import perf_counter

from bench.context import BenchmarkContext
from bench.results import Result, Samples
from unnerved.compiler.library import build_library
from unnerved.compiler.project import PROJECT_ROOT
from unnerved.products.builder import PRODUCT_FILE_NAMES, build_product


def run_benchmarks(context: BenchmarkContext) -> list[Result]:
    samples = Samples()
    source_root = context.temporary_directory / "edited"
    shutil.copytree(PROJECT_ROOT / "py_rules", source_root / "py_rules")
    for _ in context.iterate_runs("Build"):
        start_time = perf_counter()
        (source_root / "py_rules/edit.py").write_text(f"EDIT_TIME = {start_time}")  # a cache miss
        build_library(source_root)
        samples.record(rules=perf_counter() - start_time)

        start_time = perf_counter()
        for product_name in PRODUCT_FILE_NAMES:
            build_product(product_name, context.temporary_directory / "rebuilt")
        samples.record(products=perf_counter() - start_time)
    return [
        Result("Build: compiling the rules after an edit", "s", samples.get_median("rules")),
        Result("Build: all four products", "s", samples.get_median("products")),
    ]
