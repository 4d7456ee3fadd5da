"""`everyhand serve`, and the function of that name."""

import os
import re
import signal
import sys

import httpx
import pytest

import everyhand
from everyhand._web import server

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and echo")


@posix_only
def test_it_opens_the_page_and_serves_it_until_ctrl_c(cli):
    process = cli.start("serve", "--port", 0, env={"BROWSER": "echo"})
    announced = process.stdout.readline()
    address = re.fullmatch(r"everyhand is at (http://127\.0\.0\.1:\d+/) .*\n", announced)[1]
    assert process.stdout.readline() == f"{address}\n"
    assert "<title>everyhand" in httpx.get(address, trust_env=False, verify=False).text
    process.send_signal(signal.SIGINT)
    result = cli.finish(process)
    assert result.returncode == 130
    assert "Traceback" not in result.stderr
    assert cli.files() == []


@posix_only
def test_watching_opens_the_balatro_view(cli):
    process = cli.start("serve", "--port", 0, "--watch", "--no-browser")
    address = re.search(r"(http\S+/)#/balatro ", process.stdout.readline())[1]
    offer = httpx.post(f"{address}api/balatro/offer", json={}, trust_env=False, verify=False)
    assert offer.json()["watches"]
    process.send_signal(signal.SIGINT)
    assert cli.finish(process).returncode == 130


@pytest.fixture
def taken_port():
    with server.listen("127.0.0.1", 0) as listener:
        yield listener.getsockname()[1]


def test_a_taken_port_is_named(cli, taken_port):
    message = cli.error("serve", "--no-browser", "--port", taken_port, status=1)
    assert f"port {taken_port} is taken" in message


def test_without_a_port_a_taken_one_is_passed_over(taken_port, monkeypatch):
    monkeypatch.setattr(server, "USUAL_PORTS", [taken_port])
    with server.listen("127.0.0.1", None) as listener:
        assert listener.getsockname()[1] != taken_port


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"port": 65_536}, "port must be a whole number from 0 to 65,535"),
        ({"host": " "}, "host is an address"),
        ({"watch": "save.jkr"}, "watch is true or false"),
        ({"browser": "no"}, "browser is true or false"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(everyhand.InputError, match=message):
        everyhand.serve(**options)


@pytest.mark.parametrize("module", ["pydantic", "starlette", "uvicorn"])
def test_the_missing_extra_is_named(module, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(everyhand.Error, match=r'pip install "\.\[web\]"'):
        everyhand.serve(port=0, browser=False)
