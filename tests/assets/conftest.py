import hashlib
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.answer(None)

    def do_GET(self):
        with suppress(ConnectionError):
            self.answer(self.server.faults.pop(0) if self.server.faults else None)

    def answer(self, fault):
        server = self.server
        server.requests.append((self.command, self.path, self.headers))
        content = server.files.get(self.path.rpartition("/")[2])
        if fault == "silent":
            server.over.wait()
        elif server.refusal or fault == "busy" or content is None:
            status, code = server.refusal or ((503, "") if fault else (404, "EntryNotFound"))
            self.begin(status, {"X-Error-Code": code, "Content-Length": 0})
        else:
            start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if server.has_ranges else 0
            about = {"ETag": hashlib.sha256(content).hexdigest(), "Content-Length": len(content) - start}
            self.begin(206 if start else 200, about)
            if self.command == "GET":
                self.wfile.write(content[start : len(content) // 2 if fault else None])
            if fault == "stall":
                server.over.wait()

    def begin(self, status, headers):
        self.send_response(status)
        for name, value in (headers | {"X-Repo-Commit": "0" * 40}).items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A file server on 127.0.0.1 that also stands in for the hub, and an empty cache.

    It finds `files` by their last name. Each GET meets the next of `faults`: "silent", "busy", or, half way
    through the file, "stall" or "break". `refusal` is a status and a hub's error code for every request.
    """
    from huggingface_hub import constants

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.faults, server.requests, server.refusal = {}, [], [], None
        server.has_ranges, server.over = True, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("HF_TOKEN", "the-users-own")
        template = server.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr("huggingface_hub.hf_api.api.endpoint", server.url)
        monkeypatch.setattr("time.sleep", lambda _: None)  # between tries
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.over.set()
        server.shutdown()
