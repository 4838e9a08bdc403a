"""A real S3 server on loopback, with one empty bucket."""

import subprocess
from contextlib import contextmanager, suppress

import requests

from tests.support.provision import require
from tests.support.waiting import free_port, wait_until


@contextmanager
def minio(folder):
    """Gives the settings with which Postil uses it."""
    (folder / "papers").mkdir(parents=True)
    address = f"127.0.0.1:{free_port()}"
    key, secret = "postil", "a secret for the tests"
    environment = {
        "MINIO_ROOT_USER": key,
        "MINIO_ROOT_PASSWORD": secret,
        "HOME": str(folder.parent),
    }
    environment |= {"MINIO_BROWSER": "off", "MINIO_UPDATE": "off", "MINIO_CI_CD": "on"}
    command = [require("minio"), "server", "--quiet", "--address", address, folder]

    def is_ready():
        with suppress(requests.ConnectionError):
            return requests.get(f"http://{address}/minio/health/cluster", timeout=5).ok

    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(is_ready)
            yield {
                "POSTIL_FILES_URL": "s3://papers/lab",
                "AWS_ENDPOINT_URL": f"http://{address}",
                "AWS_ACCESS_KEY_ID": key,
                "AWS_SECRET_ACCESS_KEY": secret,
            }
        finally:
            process.kill()
