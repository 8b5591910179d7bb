"""`./dev` and the wheel build stop with a clear error unless Node.js 26 is on the PATH."""

import os
import subprocess
import sys

import pytest

from unnerved.compiler.project import PROJECT_ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the fake `node` is a shell script")


@pytest.fixture(params=["dev", "wheel"])
def assert_build_fails(request, tmp_path):
    """Return a function that runs the build with only `tmp_path` on the PATH."""
    arguments = {
        "dev": ["dev", "build", f"--out={tmp_path}"],
        "wheel": ["-m", "hatchling", "build", "--target=wheel", f"--directory={tmp_path}"],
    }[request.param]

    def assert_fails(expected_reason):
        process = subprocess.run(
            [sys.executable, *arguments],
            cwd=PROJECT_ROOT,
            env=os.environ | {"PATH": str(tmp_path)},
            capture_output=True,
            text=True,
        )
        assert process.returncode == 1
        assert f"Node.js 26 or newer is required, but {expected_reason}" in process.stderr
        assert "Traceback" not in process.stderr

    return assert_fails


def write_fake_node(directory, shell_command):
    node_path = directory / "node"
    node_path.write_text(f"#!/bin/sh\n{shell_command}\n")
    node_path.chmod(0o755)
    return node_path


def test_missing_node_is_reported(assert_build_fails):
    assert_build_fails("`node` was not found")


def test_old_node_is_reported(assert_build_fails, tmp_path):
    node_path = write_fake_node(tmp_path, "echo v25.9.0")
    assert_build_fails(f"{node_path} is version 25.9.0")


def test_failing_node_is_reported(assert_build_fails, tmp_path):
    node_path = write_fake_node(tmp_path, "exit 127")
    assert_build_fails(f"`{node_path} --version` failed")
