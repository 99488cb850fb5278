import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest


class Command:
    """A running `nsqa`. Its standard output and error come through one pipe."""

    def __init__(self, channel, request):
        self._channel, (reader, writer) = channel, os.pipe()
        self.pid, self.code, self.text = self._ask(request, writer), None, ""
        os.close(writer)
        self._output = os.fdopen(reader, encoding="utf-8")

    def _ask(self, request, *descriptors):
        socket.send_fds(self._channel, [json.dumps(request).encode()], descriptors)
        return json.loads(self._channel.recv(64))

    def await_stop(self):
        status = self._ask(self.pid)
        if not os.WIFSTOPPED(status):
            self.code = os.waitstatus_to_exitcode(status)
            pytest.fail(f"it ended before it got there: {self._output.read()}")

    def await_text(self, text):
        while text not in self.text:
            line = self._output.readline()
            assert line, self.text
            self.text += line

    def finish(self):
        with self._output:
            self.text += self._output.read()
        self.code = os.waitstatus_to_exitcode(self._ask(self.pid))
        assert "Traceback" not in self.text, self.text
        return self


@pytest.fixture(scope="session")
def launcher():
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    # With one thread each, the libraries start no pool that a fork would lose.
    single = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}
    environment = os.environ | single | {"HF_HUB_OFFLINE": "1"}
    script = Path(__file__).with_name("launcher.py")
    streams = {"stdin": theirs, "stdout": subprocess.PIPE}  # a fork's output must be of the same kind
    with subprocess.Popen([sys.executable, "-P", script], env=environment, **streams), ours:
        theirs.close()
        yield ours


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture
def start(launcher, bare_cache):
    """Starts a command. It gets the signal `at[0]` where `at[1]` says, and `room` bytes for each file."""
    started = []

    def start(*arguments, at=None, room=None):
        request = {"arguments": list(map(str, arguments)), "signal": at, "room": room}
        place = {"folder": str(Path.cwd()), "cache": os.environ["XDG_CACHE_HOME"]}
        started.append(Command(launcher, request | place))
        return started[-1]

    yield start
    for command in started:
        if command.code is None:
            os.kill(command.pid, signal.SIGKILL)


@pytest.fixture
def drafts(tmp_path):
    """The drafts in the cache and in the working folder."""
    return lambda: sorted(tmp_path.rglob(".*.partial"))


@pytest.fixture
def hub(format_1, monkeypatch):
    """Stands in for the hub's client. Clear `online` to take the network away; `asked` lists the requests."""
    state = SimpleNamespace(online=True, asked=[])

    def download(name, file, *, revision, local_dir, tqdm_class):
        state.asked.append(file)
        if not state.online:
            raise ConnectionError("no route to host")
        shutil.copyfile(format_1 / "backbone" / file, local_dir / file)

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    return state
