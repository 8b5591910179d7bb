import shutil
from functools import partial
from pathlib import Path

import pytest

from tests.support.harness import write_harness


@pytest.fixture(scope="session")
def harness_directory(build_once):
    """Build a minimal page with the production runtime."""
    return build_once("harness", write_harness)


@pytest.fixture(scope="session")
def fake_source_directory(tmp_path_factory):
    """Write a `py_rules` package that contains `fake_rules.py` instead of the rules."""
    source_directory = tmp_path_factory.mktemp("fake-rules-source")
    hosts_directory = source_directory / "py_rules/hosts"
    hosts_directory.mkdir(parents=True)
    for package_directory in (hosts_directory.parent, hosts_directory):
        (package_directory / "__init__.py").touch()
    shutil.copy(Path(__file__).with_name("fake_rules.py"), hosts_directory / "rpc.py")
    (hosts_directory / "warm_up.py").write_text("def run_sample_requests(): pass")
    shutil.copy(Path(__file__).with_name("interpreter_probe.py"), hosts_directory)
    return source_directory


@pytest.fixture(scope="session")
def fake_rules_directory(build_once, fake_source_directory):
    """Build a minimal page whose runtime contains the fake rules."""
    return build_once("fake-rules", partial(write_harness, source_directory=fake_source_directory))
