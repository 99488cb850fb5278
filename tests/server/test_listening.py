import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

import nsqa

SCRIPT = """
import sys
import nsqa
from nsqa.cli import main
from nsqa.records import Label, Verdict

class Reasoner:
    def predict(self, rows):
        if getattr(rows[0], "text", "") == "slow":
            print("begun", flush=True)
            sys.stdin.readline()
        return [Verdict("1", "done", (), Label.NEUTRAL, {}) for _ in rows]

nsqa.load = lambda *_, **__: Reasoner()
main(["serve", "--port", "0", "--kb", "none"])
"""


@pytest.fixture
def nothing_loads(monkeypatch):
    monkeypatch.delenv("NSQA_TOKEN", raising=False)
    monkeypatch.setattr(nsqa, "load", lambda *_, **__: pytest.fail("a model was loaded"), raising=False)


def test_a_busy_port_is_named_before_a_model_loads(nsqa_command, nothing_loads):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        code, _, message = nsqa_command("serve", "--port", port)
    assert (code, message.startswith(f"nsqa: port {port} of 127.0.0.1 is in use.")) == (2, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--host", "0.0.0.0"], "needs a token"),
        (["--host", "0.0.0.0", "--token", ""], "needs a token"),
        (["--token", "two words"], "the token must be of ASCII"),
    ],
)
def test_another_address_needs_a_token(nsqa_command, nothing_loads, monkeypatch, options, cause):
    monkeypatch.setattr(socket.socket, "bind", lambda *_: pytest.fail("a port was taken"))
    code, _, message = nsqa_command("serve", *options)
    assert (code, cause in message) == (2, True)


def test_nothing_answers_until_the_models_are_warm(in_service, monkeypatch):
    from nsqa.cli.commands.serve import serve
    from nsqa.server.listening import Listener

    listener, refused = Listener("127.0.0.1", 0, None), []

    class Reasoner:
        def predict(self, rows):
            with pytest.raises(requests.ConnectionError):
                requests.get(f"{listener.url}/health")
            refused.append(rows)
            return []

    monkeypatch.setattr("nsqa.server.listening.Listener", lambda *_: listener)
    monkeypatch.setattr(nsqa, "load", lambda *_, **__: Reasoner(), raising=False)
    with in_service(lambda: serve("none")) as url:
        assert (bool(refused), requests.get(f"{url}/health").status_code) == (True, 200)


def test_ctrl_c_lets_a_running_request_finish():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with (
        subprocess.Popen([sys.executable, "-c", SCRIPT], text=True, **pipes) as process,
        ThreadPoolExecutor(1) as client,
    ):
        try:
            url = next(line for line in process.stderr if line.startswith("Serving")).split()[2].rstrip(".")
            reply = client.submit(requests.post, f"{url}/v1/check", json={"claim": "slow"})
            assert process.stdout.readline() == "begun\n"
            process.send_signal(signal.SIGINT)
            assert process.stderr.readline().startswith("Finishing the running requests.")
            _, messages = process.communicate("go on\n", timeout=60)
        finally:
            process.kill()
    assert (reply.result().json()["statement"], process.returncode, messages) == ("done", 0, "")
