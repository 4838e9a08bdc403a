"""Every pinned package has a wheel for each laptop. Nothing is run there."""

import os
import subprocess

import pytest
from uv import find_uv_bin

from tests.support.data import ROOT

INTEL_MAC = "x86_64-apple-darwin"
SYSTEMS = ("aarch64-apple-darwin", INTEL_MAC, "aarch64-manylinux_2_28", "x86_64-pc-windows-msvc")


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_pins_resolve_with_no_compiler(system):
    command = [find_uv_bin(), "pip", "compile", "pyproject.toml", "--extra", "postgres"]
    command += ["-c", "constraints.txt", "--python-platform", system, "--python-version", "3.11.7"]
    # pylatexenc is plain Python, and comes only as source.
    command += ["--only-binary", ":all:", "--no-binary", "pylatexenc", "--system-certs"]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"}

    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    assert ("onnxruntime==" in done.stdout) == (system != INTEL_MAC)
