"""The service over real sockets, with a stand-in for the Reasoner."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest
import requests

from nsqa.server import app
from nsqa.server.batcher import Batcher
from nsqa.server.rows import MAX_BYTES


def check(url, claim, **options):
    body = [{"claim": one} for one in claim] if isinstance(claim, list) else {"claim": claim}
    return requests.post(f"{url}/v1/check", json=body, **options)


def until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never came to pass")


class Held:
    """A service whose first batch is held back, so that later requests gather behind it."""

    def __init__(self, serve, echo, clients, capacity=8):
        self.batcher, self._clients = Batcher(echo, capacity), clients
        self.url = serve(self.batcher)
        echo.gate.clear()
        self.first = clients.submit(check, self.url, "first")
        assert echo.entered.wait(60)

    def send(self, claim):
        waiting = len(self.batcher.waiting)
        reply = self._clients.submit(check, self.url, claim)
        until(lambda: len(self.batcher.waiting) > waiting)
        return reply


@pytest.fixture
def held(fake_service, echo):
    with ThreadPoolExecutor(8) as clients:
        yield lambda **options: Held(fake_service, echo, clients, **options)
        echo.gate.set()


def test_a_row_gets_a_result_and_a_list_a_list(fake_service, echo):
    url = fake_service(echo)
    assert check(url, "a").json()["statement"] == "a"
    assert [(one["id"], one["statement"]) for one in check(url, ["a", "b"]).json()] == [
        ("1", "a"),
        ("2", "b"),
    ]
    assert (len(check(url, ["a"]).json()), check(url, []).json()) == (1, [])


def test_requests_that_wait_together_make_one_batch_on_one_thread(held, echo):
    service = held()
    replies = [service.send(claim) for claim in "abc"]
    echo.gate.set()
    assert [one.result().json()["statement"] for one in replies] == list("abc")
    assert (echo.batches, len(echo.threads)) == ([["first"], list("abc")], 1)


def test_with_several_cores_batches_run_side_by_side_and_a_list_keeps_its_order(fake_service, echo):
    def in_turn(problems):
        if problems[0].text == "row 0":  # it ends after the last batch
            until(lambda: any("row 39" in one for one in echo.batches))
        return echo(problems)

    alone = []
    url = fake_service(Batcher(lambda problems: alone.append(problems) or echo(problems), 8, 2, in_turn))
    claims = [f"row {number}" for number in range(40)]
    assert ([one["statement"] for one in check(url, claims).json()], alone) == (claims, [])
    assert (check(url, "a").json()["statement"], len(alone)) == ("a", 1)


def test_a_long_list_does_not_starve_a_later_request(held, echo):
    service, claims = held(), [f"row {number}" for number in range(100)]
    long, short = service.send(claims), service.send("short")
    echo.gate.set()
    assert [one["statement"] for one in long.result().json()] == claims
    assert (short.result().status_code, "short" in echo.batches[1]) == (200, True)


@pytest.mark.parametrize(
    ("claim", "status", "detail"),
    [
        (["fine", "too long"], 422, "row 2: the claim is too long for the model."),
        ("damaged", 503, "cannot read the knowledge base."),
        ("bug", 500, "nsqa failed on this request. The service's log has the cause."),
    ],
)
def test_a_row_that_fails_harms_no_other_request_of_its_batch(held, echo, claim, status, detail):
    service = held()
    before, bad, after = (service.send(one) for one in ("before", claim, "after"))
    echo.gate.set()
    assert (bad.result().status_code, bad.result().json()) == (status, {"detail": detail})
    assert [one.result().json()["statement"] for one in (before, after)] == ["before", "after"]


def test_a_full_queue_says_when_to_come_back_and_health_still_answers(held, echo):
    service = held(capacity=2)
    waiting, refused = service.send("a"), check(service.url, "b")
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
    assert requests.get(f"{service.url}/health").json() == {"status": "ok"}
    echo.gate.set()
    assert [waiting.result().status_code, check(service.url, "b").status_code] == [200, 200]


def test_a_client_that_hangs_up_frees_its_place_and_disturbs_no_other(held, echo, capfd):
    service = held()
    gone, halfway = (HTTPConnection(service.url.removeprefix("http://")) for _ in range(2))
    halfway.request("POST", "/v1/check", '{"claim": ', {"Content-Length": "100"})
    gone.request("POST", "/v1/check", json.dumps({"claim": "gone"}))
    until(lambda: len(service.batcher.waiting) == 1)
    staying = service.send("staying")
    gone.close()
    halfway.close()
    until(lambda: service.batcher.admitted == 2)
    echo.gate.set()
    assert staying.result().json()["statement"] == "staying"
    assert (echo.batches, capfd.readouterr().err) == ([["first"], ["staying"]], "")


def test_a_body_that_is_too_large_too_slow_or_no_json_is_refused(fake_service, echo, monkeypatch):
    url = fake_service(echo)
    bodies = [b" " * (MAX_BYTES + 1), iter([b" " * 100_000] * 81), b"{", b"", b'"\xff"', b'{"claim": NaN}']
    replies = [requests.post(f"{url}/v1/check", body) for body in bodies]
    assert [one.status_code for one in replies] == [413, 413, 400, 400, 400, 422]
    assert all(one.json()["detail"] for one in replies)
    assert requests.post(f"{url}/v1/check", iter([b'{"claim"', b': "a"}'])).json()["statement"] == "a"
    monkeypatch.setattr(app, "_UPLOAD_SECONDS", 0)
    slow = HTTPConnection(url.removeprefix("http://"))
    slow.request("POST", "/v1/check", "{", {"Content-Length": "100"})
    assert slow.getresponse().status == 408
    slow.close()


def test_a_foreign_host_or_origin_is_refused(fake_service, echo):
    url = fake_service(echo, names=["Wiki.test"])
    expected = [
        ({"Host": "localhost:9000"}, 200),
        ({"Host": "[::1]:9000", "Origin": "http://[::1]:9000"}, 200),
        ({"Host": "wiki.test", "Origin": "https://wiki.test"}, 200),
        ({"Origin": url}, 200),
        ({"Host": "other.test"}, 403),
        ({"Host": "127.0.0.1.other.test"}, 403),
        ({"Host": "other.test@localhost"}, 403),
        ({"Host": "other.test", "Origin": "http://other.test"}, 403),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ]
    assert [(one, check(url, "a", headers=one).status_code) for one, _ in expected] == expected
    assert requests.get(url, headers={"Host": "other.test"}).status_code == 403


def test_with_a_token_nothing_of_the_base_is_given_without_it(fake_service, echo):
    url = fake_service(echo, token="sesame")
    given = ["Bearer sesame", "bearer sesame", "Bearer sesam", "Bearer sésame", "Basic sesame", "sesame", ""]
    statuses = [check(url, "a", headers={"Authorization": one}).status_code for one in given]
    assert statuses == [200, 200, 401, 401, 401, 401, 401]
    paths = ["/", "/health", "/openapi.json", "/page/documents"]
    assert [requests.get(url + path).status_code for path in paths] == [200, 200, 200, 401]
    assert requests.post(f"{url}/page/ask", json={"question": "Why?"}).status_code == 401


def test_no_file_is_served_and_the_page_may_load_nothing(fake_service, echo):
    url = fake_service(echo)
    paths = ["/docs", "/redoc", "/pyproject.toml", "/page/%2e%2e/README.md", "/page/page.js"]
    assert [requests.get(url + path).status_code for path in paths] == [404] * 5
    policy = requests.get(url).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'sha256-")
    assert "unsafe" not in policy
