"""Fixtures for a static server and the products. Each product is built on first use."""

import gc
import shutil
from contextlib import ExitStack
from functools import partial

import pytest
from filelock import FileLock

from tests.support.server import StaticServer
from unnerved.products.builder import PRODUCT_FILE_NAMES, build_product

# A decoded response is many small objects without cycles, which each collection would traverse.
GC_ALLOCATION_THRESHOLD = 200_000


def pytest_configure():
    gc.set_threshold(GC_ALLOCATION_THRESHOLD)


@pytest.fixture
def start_server():
    """Return a function that starts a `StaticServer`, which is stopped after the test."""
    with ExitStack() as servers:
        yield lambda *args, **kwargs: servers.enter_context(StaticServer(*args, **kwargs))


@pytest.fixture(scope="session")
def build_once(tmp_path_factory, worker_id):
    """Return a function that returns the directory `name`, once `write_output` has filled it.

    All xdist workers share the directory, and only the first calls `write_output`.
    """
    worker_directory = tmp_path_factory.getbasetemp()
    run_directory = worker_directory if worker_id == "master" else worker_directory.parent

    def build_directory(name, write_output):
        directory = run_directory / name
        with FileLock(run_directory / f"{name}.lock"):
            if not directory.exists():
                partial_directory = tmp_path_factory.mktemp(name)
                write_output(partial_directory)
                partial_directory.rename(directory)
        return directory

    return build_directory


@pytest.fixture(scope="session")
def get_product_path(build_once):
    return lambda name: build_once(name, partial(build_product, name)) / PRODUCT_FILE_NAMES[name]


@pytest.fixture(scope="session")
def site_directory(get_product_path):
    return get_product_path("site")


@pytest.fixture(scope="session")
def single_file_page(get_product_path):
    return get_product_path("html")


@pytest.fixture(scope="session")
def module_zip(get_product_path):
    return get_product_path("module")


@pytest.fixture(scope="session")
def extension_directory(build_once, get_product_path):
    return build_once("extension", partial(shutil.unpack_archive, get_product_path("roll20")))
