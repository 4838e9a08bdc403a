"""Schemathesis, driven by the OpenAPI document, against a real server."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import Server


def test_every_operation_is_summarised_and_says_what_it_returns(anonymous):
    paths = anonymous.get("/openapi.json").json["paths"]
    operations = {
        f"{method} {path}": operation
        for path, item in paths.items()
        for method, operation in item.items()
        if method != "parameters"
    }
    assert operations["get /api/v1/health"]["security"] == []
    assert "security" not in operations["get /api/v1/search"]
    assert [name for name, operation in operations.items() if not operation.get("summary")] == []
    answers = {name: min(operation["responses"]) for name, operation in operations.items()}
    assert [name for name, status in answers.items() if status >= "400"] == []


@pytest.mark.timeout(600)
def test_no_request_that_schemathesis_makes_gets_a_server_error(tmp_path, new_database):
    database = new_database()
    # The coverage phase probes validation, which is the same on PostgreSQL.
    phases = "fuzzing" if database else "coverage,fuzzing"
    settings = {"POSTIL_FETCHING": "off", "POSTIL_REQUESTS_PER_MINUTE": "0", **database}
    with Server(tmp_path, **settings) as server:
        admin = server.add_account("Root", admin=True)
        admin.post("/samples")
        # Schemathesis reuses ids from replies, and so might delete the account that it acts as.
        (tmp_path / "schemathesis.toml").write_text(
            '[[operations]]\ninclude-path-regex = "/admin/accounts/"\n'
            f'parameters = {{ "path.account_id" = "{server.add_account("Spare").account_id}" }}\n'
        )
        (tmp_path / "hooks.py").write_text(
            "import schemathesis\n"
            'schemathesis.serializer.alias("application/pdf", "application/octet-stream")\n'
        )
        done = subprocess.run(
            [
                Path(sys.executable).with_name("schemathesis"),
                *("run", f"{server.url}/api/v1/openapi.json"),
                *("--header", f"Authorization: Bearer {admin.token}"),
                *("--checks", "not_a_server_error", "--phases", phases),
                *("--max-examples", "5", "--seed", "1", "--suppress-health-check", "all"),
                # One never ends, and the others would revoke the token in use.
                *("--exclude-name-regex", "/sync/pokes$|^DELETE .*/(session|tokens/.*)$"),
            ],
            cwd=tmp_path,
            env=os.environ | {"SCHEMATHESIS_HOOKS": "hooks"},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout[-6000:]
        assert admin.get("/me").ok
        assert '"status":500' not in server.log.read_text()
