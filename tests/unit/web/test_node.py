"""Runs each JavaScript unit test file in this directory with Node's test runner."""

import subprocess
from pathlib import Path

import pytest

TEST_PATHS = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.parametrize("test_path", TEST_PATHS, ids=lambda path: path.name)
def test_javascript_unit_tests_pass(test_path):
    process = subprocess.run(
        ["node", "--test", test_path], capture_output=True, encoding="utf-8", check=False
    )
    assert process.returncode == 0, process.stdout + process.stderr
