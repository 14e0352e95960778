import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def cli():
    """Runs the debug build of tetris-cli, which scripts/test has made, and returns its JSON."""
    program = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "tetris-cli"

    def run(*arguments, script=None):
        command = [program, *map(str, arguments), "--json"]
        done = subprocess.run(command, input=script, capture_output=True, text=True, check=True)
        return json.loads(done.stdout)

    return run
