"""The Python side of the snapshot. The build calls its two functions through `python.js`."""

import gc
import marshal
import sys
import zipimport
from importlib.machinery import ModuleSpec
from types import ModuleType

from py_rules.hosts.warm_up import run_sample_requests

PYC_HEADER_SIZE = 16


class MemoryImporter:
    """Imports the modules that the warm-up did not, since a restored interpreter has no files."""

    def __init__(self) -> None:
        self.files: dict[str, tuple[bytes, bool]] = {}  # the bytecode, and whether it is a package

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        if name not in self.files:
            return None
        return ModuleSpec(name, self, is_package=self.files[name][1])  # type: ignore[arg-type]

    def create_module(self, _spec: ModuleSpec) -> None:
        """Select the default kind of module."""

    def exec_module(self, module: ModuleType) -> None:
        bytecode, _ = self.files[module.__name__]
        exec(marshal.loads(bytecode[PYC_HEADER_SIZE:]), vars(module))


importer = MemoryImporter()


def prepare_snapshot(zip_listing: str) -> bytes:
    """Warm the rules up, and move the rest of the zip into memory. Each line is a path in it."""
    gc.unfreeze()
    run_sample_requests()
    zip_importer = zipimport.zipimporter(sys.path[0])
    for path in zip_listing.splitlines():
        name = path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        if name not in sys.modules:
            importer.files[name] = zip_importer.get_data(path), path.endswith("/__init__.pyc")
    zip_importer.invalidate_caches()
    sys.path.clear()
    sys.path_importer_cache.clear()
    sys.meta_path.insert(0, importer)
    gc.collect()
    gc.freeze()
    return b""


def check_snapshot(_argument: str) -> bytes:
    """Raise if a restored interpreter cannot import some module, or cannot run the rules."""
    for name in importer.files:
        __import__(name)
    run_sample_requests()
    return b""
