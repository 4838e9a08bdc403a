"""A server that signs people in through a real provider: the certified node-oidc-provider."""

import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.server import Server
from tests.support.waiting import free_port

PROVIDER = Path(__file__).with_name("oidc-provider.mjs")


@contextmanager
def server_with_provider(folder, style="standard", **variables):
    port = free_port()
    with Server(
        folder,
        POSTIL_OIDC_ISSUER=f"http://127.0.0.1:{port}",
        POSTIL_OIDC_CLIENT_ID="postil",
        POSTIL_OIDC_CLIENT_SECRET="shared secret",
        **variables,
    ) as server:
        command = ["node", PROVIDER, str(port), f"{server.url}/api/v1/oidc/callback", style]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as provider:
            try:
                assert "listening\n" in provider.stdout
                yield server
            finally:
                provider.kill()
