"""Runs TypeScript that drives the real client code outside a browser."""

import functools
import json
import os
import subprocess
import tempfile
from pathlib import Path

import orjson
from flask import has_app_context

from postil.core.db import db
from tests.support.data import ROOT


def converse(entry, host, *arguments, aliases=None):
    """Runs the script, and answers each of its `host(command, args)` calls with that method of
    `host`. Gives the arguments of its last call, "finish". `aliases` maps imports to files."""
    with tempfile.TemporaryDirectory() as folder:
        command = [
            "node",
            "--enable-source-maps",
            _bundle(entry, folder, aliases or {}),
            *arguments,
        ]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as node:
            for line in node.stdout:
                call = json.loads(line)
                outcome = call["args"]
                if call["command"] != "finish":
                    outcome = getattr(host, call["command"])(**call["args"])
                if has_app_context():
                    db.session.remove()
                node.stdin.write(orjson.dumps(outcome, option=orjson.OPT_UTC_Z) + b"\n")
                node.stdin.flush()
    assert node.returncode == 0, f"{entry.name} crashed."
    return outcome


@functools.cache
def page_script(entry, name):
    """Evaluated in a browser's page, it gives the module's exports that global name."""
    command = [ROOT / "node_modules/.bin/esbuild", entry, "--bundle", f"--global-name={name}"]
    script = subprocess.run(command, capture_output=True, check=True, text=True).stdout
    return f"{script};window.{name} = {name};0"


def _bundle(entry, folder, aliases):
    script = Path(folder) / f"{entry.stem}.mjs"
    options = ["--bundle", "--format=esm", "--platform=node", "--sourcemap", "--log-level=error"]
    esbuild = ROOT / "node_modules/.bin/esbuild"
    options += [f"--alias:{name}={path}" for name, path in aliases.items()]
    packages = os.environ | {"NODE_PATH": str(ROOT / "node_modules")}
    subprocess.run([esbuild, entry, *options, f"--outfile={script}"], env=packages, check=True)
    return script
