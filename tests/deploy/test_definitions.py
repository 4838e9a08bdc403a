"""What can be checked of the deployment files without a container engine or a running systemd."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from postil.core.settings import Settings
from tests.support.data import ROOT
from tests.support.provision import require

REQUIRED = {
    "POSTIL_DOMAIN": "papers.example.org",
    "POSTGRES_PASSWORD": "first-secret",
    "MEILI_MASTER_KEY": "second-secret-of-some-length",
}


@pytest.fixture
def compose(tmp_path):
    # A copy, so that a real .env beside the file plays no part.
    file = shutil.copy(ROOT / "deploy" / "compose.yaml", tmp_path)
    command = [require("docker-compose"), "-f", file, "config", "--format", "json"]
    return lambda variables: subprocess.run(
        command, env=variables | {"HOME": str(tmp_path)}, capture_output=True, text=True
    )


def test_compose_publishes_only_the_proxy_and_keeps_all_data_in_volumes(compose):
    services = json.loads(compose(REQUIRED).stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    for service in services.values():
        assert "volume" in [mount["type"] for mount in service["volumes"]]
    assert "first-secret" in services["postil"]["environment"]["POSTIL_DATABASE_URL"]


@pytest.mark.parametrize("missing", REQUIRED)
def test_compose_has_no_default_secrets(compose, missing):
    done = compose({name: value for name, value in REQUIRED.items() if name != missing})
    assert done.returncode != 0
    assert f"Set {missing}" in done.stderr


@pytest.mark.parametrize("role", ["web", "worker"])
def test_each_role_gets_settings_that_postil_accepts(role, tmp_path):
    file = shutil.copy(ROOT / "deploy" / "compose.roles.yaml", tmp_path)
    command = [require("docker-compose"), "-f", file, "--profile", role, "config", "--format=json"]
    variables = {
        "HOME": str(tmp_path),
        "POSTIL_PUBLIC_URL": "https://papers.example.org",
        "POSTIL_SECRET_KEY": "k" * 32,
        "POSTIL_DATABASE_URL": "postgresql://postil@dbhost/postil",
        "POSTIL_MEILI_URL": "http://searchhost:7700",
        "POSTIL_FILES_URL": "s3://papers",
    } | dict.fromkeys(["POSTIL_MEILI_KEY", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"], "secret")

    done = subprocess.run(command, env=variables, capture_output=True, text=True, check=True)

    (service,) = json.loads(done.stdout)["services"].values()
    settings = Settings(tmp_path, service["environment"])
    assert (settings.role, "ports" in service) == (role, role == "web")
    assert settings.bucket.url == "s3://papers"


def test_systemd_accepts_the_unit_and_rates_it_as_hardened(tmp_path):
    unit = tmp_path / "postil.service"
    text = (ROOT / "deploy" / unit.name).read_text()
    unit.write_text(text.replace("/opt/postil/bin", str(Path(sys.executable).parent)))
    analyze = require("systemd-analyze")
    verified = subprocess.run([analyze, "verify", unit], capture_output=True, text=True)
    assert (verified.returncode, unit.name in verified.stderr) == (0, False), verified.stderr
    # Exposure runs from 0 to 100, and a unit with no hardening scores over 90.
    rating = [analyze, "security", "--offline=yes", "--threshold=20", unit]
    rated = subprocess.run(rating, capture_output=True, text=True)
    assert rated.returncode == 0, rated.stdout
