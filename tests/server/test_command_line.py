import os
import socket

import pytest

from tests.support.api import HttpCaller
from tests.support.server import PASSWORD, Server


@pytest.fixture
def stopped(tmp_path):
    return Server(tmp_path)


def refusal(server, *arguments):
    done = server.run(*arguments, check=False)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


def test_accounts_and_tokens_made_while_stopped_work_once_it_serves(stopped):
    link = stopped.run("user", "add", "Ada", "--admin").stdout.strip()
    [token] = stopped.run("token", "create", "ada").stdout.splitlines()
    with stopped as server:
        assert HttpCaller(server.url, token).get("/me").json()["admin"]
        body = {"token": link.partition("#")[2], "password": PASSWORD}
        assert HttpCaller(server.url).post("/links/redeem", body).ok
        assert server.run("user", "add", "Grace").stdout.startswith(f"{server.url}/welcome#")
        assert "one-time link" not in server.log.read_text()


def test_links_begin_with_the_public_url(tmp_path):
    server = Server(tmp_path, POSTIL_PUBLIC_URL="https://papers.example.org/")
    assert server.run("user", "add", "Ada").stdout.startswith("https://papers.example.org/welcome#")


def test_the_data_option_beats_the_environment_wherever_it_stands(stopped, tmp_path):
    stopped.run("--data", tmp_path / "other", "user", "add", "Ada")
    stopped.run("token", "create", "Ada", "--data", tmp_path / "other")
    assert refusal(stopped, "token", "create", "Ada") == "Error: There is no account named 'Ada'."


def test_a_port_in_use_is_named(stopped):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(stopped, "serve", "--port", port)


def test_a_data_folder_that_cannot_be_made_is_named(stopped):
    stopped.data.write_text("a file in its place")
    assert f"{stopped.data} cannot be made" in refusal(stopped, "serve", "--port", 0)


def test_an_unwritable_data_folder_is_named(stopped):
    stopped.data.mkdir(mode=0o500)
    if os.geteuid() == 0:  # Root writes anywhere until it gives that power up.
        stopped.command = ("setpriv", "--bounding-set=-dac_override", *stopped.command)
    assert f"{stopped.data} cannot be written to" in refusal(stopped, "user", "add", "Ada")


def test_a_bad_setting_stops_the_start_and_is_named(tmp_path):
    server = Server(tmp_path, POSTIL_ACCOUNT_MEGABYTES="1GB")
    assert "POSTIL_ACCOUNT_MEGABYTES" in refusal(server, "serve", "--port", 0)


def test_the_doctor_finds_a_damaged_database_and_says_what_to_do(stopped):
    stopped.run("user", "add", "Ada")
    with (stopped.data / "postil.db").open("r+b") as file:
        file.seek(3 * 4096)
        file.write(b"\xff" * 20 * 4096)
    done = stopped.run("doctor", check=False)
    assert done.returncode == 1
    assert "The database is damaged" in done.stdout
    assert "postil restore" in done.stdout
