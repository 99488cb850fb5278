"""`nsqa serve` on the shipped model and a folder: its replies, its schema, and its page in Chromium."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from playwright.sync_api import expect
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

import nsqa
from nsqa.cli.commands.serve import serve
from nsqa.records import Answer

expect.set_options(timeout=60_000)

MARKUP = "<script>alert(1)</script><img src=x onerror=alert(2)> <b>bold</b> &amp; {{ 7 * 7 }}"
NOTES = {
    "projects.md": "# Projects\n\n## Kestrel\n\nKestrel replaces our billing system. "
    "Kestrel is due in June.\n\n## Deals\n\nIf the board approves, Acme will buy Zenith.\n",
    "staff.csv": "Name,Team\nDana Whit,Sales\nTom Rusk,Design\nIda Moss,Sales\n",
    "<i>mill.md": f"# The `<u>mill</u>`\n\nAda Quill runs the mill. Its sign reads `{MARKUP}`.\n",
    "<i>scan.pdf": "%PDF-1.4 cut off",
}
RULE = "Bo is young. If someone is young then they are kind."
ROWS = {
    "entail": [
        {"premise": "Owls hunt mice at night.", "hypothesis": "Owls hunt “mice”."},
        {"premise": [{"id": "a", "text": "The shop opens at 9."}], "hypothesis": "The shop opens at 10."},
        {"premise": RULE, "hypothesis": "Bo is kind."},
    ],
    "check": [{"claim": "Kestrel is due in June."}, {"claim": "Acme will buy Zenith."}],
    "ask": [
        {"question": "When is Kestrel due?"},
        {"question": "How many people work in Sales?"},
        {"question": "Who bakes?", "context": "Eva Lund bakes."},
        {"question": "Who runs the mill?", "choices": ["Tom Rusk", "Ada Quill"]},
    ],
}
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def service(in_service, tmp_path_factory):
    notes, loaded, load = tmp_path_factory.mktemp("notes"), [], nsqa.load
    for name, text in NOTES.items():
        (notes / name).write_text(text)

    def start():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(nsqa, "load", lambda *one, **more: loaded.append(load(*one, **more)) or loaded[0])
            serve(str(notes), port=0)

    with in_service(start) as url:
        schema = schemathesis.openapi.from_url(f"{url}/openapi.json")
        yield SimpleNamespace(url=url, notes=notes, reasoner=loaded[0], schema=schema)


def post(service, verb, body):
    """The reply, which must fit the schema."""
    case = service.schema[f"/v1/{verb}"]["POST"].Case(body=body, media_type="application/json")
    return case.call_and_validate(checks=CHECKS).json()


def test_eight_clients_get_what_predict_gives(service, tmp_path):
    sent, expected = [], []
    for verb, rows in ROWS.items():
        (tmp_path / "rows.json").write_text(json.dumps(rows))
        results = [
            json.loads(json.dumps(one.to_dict())) for one in service.reasoner.predict(tmp_path / "rows.json")
        ]
        sent += [(verb, rows), *((verb, row) for row in rows)]
        expected += [results, *(one | {"id": "1"} for one in results)]
    with ThreadPoolExecutor(8) as clients:
        assert list(clients.map(lambda one: post(service, *one), sent)) == expected


@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
@pytest.mark.parametrize("verb", ROWS)
def test_generated_requests_get_no_500_and_no_reply_outside_the_schema(service, verb, mode):
    @seed(21)
    @settings(
        max_examples=8,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(service.schema[f"/v1/{verb}"]["POST"].as_strategy(mode))
    def send(case):
        case.call_and_validate(checks=CHECKS)

    send()


def test_the_manuals_curl_example_gets_the_answer_that_it_shows(service):
    manual = (Path(__file__).parent.parent / "docs/serve.md").read_text("utf-8")
    verb, body, shown = re.search(r"curl .*/v1/(\w+).* -d '(.*?)'.*\n(.*)", manual).groups()
    assert post(service, verb, json.loads(body))["answer"] == json.loads(shown)["answer"]


@pytest.fixture
def open_page(browser):
    """The test fails if the page reaches elsewhere, breaks its policy, or takes a text for markup."""
    page, faults, asked, urls = browser.new_page(), [], [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog.message))
    page.on("console", lambda one: one.text.startswith("Failed to load") or faults.append(one.text))
    page.on("request", lambda request: asked.append(request.url))
    yield lambda url: urls.append(url) or (page.goto(url) and page)
    assert (page.title(), page.locator("main :is(script, img, b, i, u)").count()) == ("nsqa", 0)
    page.close()
    assert (faults, [one for one in asked if not one.startswith(tuple(urls))]) == ([], [])


def ask(page, question):
    page.fill("#question", question)
    page.keyboard.press("Enter")
    return page.locator("#ask .result")


def test_an_answer_is_marked_within_its_passage_and_markup_stays_text(service, open_page):
    page = open_page(service.url)
    page.set_viewport_size({"width": 320, "height": 640})
    result = ask(page, "Who runs the mill?")
    expect(result.locator(".headline")).to_have_text("✓ answer Ada Quill")
    expect(result.locator("blockquote")).to_have_text(f"Ada Quill runs the mill. Its sign reads {MARKUP}.")
    expect(result.locator("mark")).to_have_text("Ada Quill runs the mill.")
    expect(result.locator("cite")).to_have_text(f"{service.notes}/<i>mill.md:3, The <u>mill</u>")
    page.click("#documents summary")
    expect(page.locator("#documents summary")).to_have_text("3 documents in use 1 could not be read")
    expect(page.locator(".unread li")).to_contain_text("<i>scan.pdf cannot be read as PDF")
    expect(page.locator(".used li")).to_contain_text(["<i>mill.md", "projects.md", "staff.csv"])
    assert page.evaluate("() => document.documentElement.scrollWidth") == 320


def test_an_exact_proof_opens_step_by_step_from_the_keyboard(service, open_page):
    page = open_page(service.url)
    result = ask(page, "How many people work in Sales?")
    expect(result.locator("mark")).to_have_text(
        ["Name: Dana Whit; Team: Sales", "Name: Ida Moss; Team: Sales"]
    )
    page.keyboard.press("Tab")  # the button
    for kind in ("sub-fact", "step", "fact"):
        expect(result.locator(f".node.{kind}").first).to_be_hidden()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(result.locator(f".node.{kind}").first).to_be_visible()


def test_with_no_answer_it_shows_the_conditions_and_the_nearest_passages(service, open_page):
    result = ask(open_page(service.url), "Will Acme buy Zenith?")
    expect(result.locator(".headline")).to_contain_text("I don't know")
    expect(result.locator(".caveats")).to_have_text("It would hold if the board approves")
    expect(result.locator(".steps > summary")).to_have_text("What was tried")
    expect(result.locator("h3")).to_have_text("Nearest passages no proof")
    expect(result.locator("mark").first).to_have_text("If the board approves, Acme will buy Zenith.")


def test_each_sentence_is_marked_in_words_and_opens_its_evidence(service, open_page):
    page = open_page(service.url)
    page.focus("#ask-tab")
    for key in ("ArrowRight", "Tab"):
        page.keyboard.press(key)
    page.keyboard.insert_text(
        "Sure! Ada Quill runs the mill. Kestrel is due in March. Owls like <b>jazz</b>."
    )
    page.keyboard.press("Control+Enter")
    sentences = page.locator(".sentences > li > details > summary")
    expect(sentences).to_have_text(
        [
            "– not checked Sure!",
            "✓ supported Ada Quill runs the mill.",
            "✕ contradicted Kestrel is due in March.",
            "? unknown Owls like <b>jazz</b>.",
        ]
    )
    expect(page.locator("#check [role=status]")).to_have_text(
        "1 supported, 1 contradicted, 1 unknown, 1 not checked"
    )
    expect(page.locator("mark.contradicts")).to_be_hidden()
    sentences.nth(2).click()
    expect(page.locator("mark.contradicts:visible")).to_have_text("Kestrel is due in June.")


def test_a_pasted_source_takes_the_place_of_the_documents(service, open_page):
    page = open_page(service.url)
    page.click("#check-tab")
    page.get_by_label("a pasted source").check()
    page.fill("#source", f"A heading\n\n🙂 Eva Lund bakes the bread. Her sign reads {MARKUP}.")
    page.fill("#text", "Eva Lund bakes the bread. Ada Quill runs the mill.")
    page.click("#check form button")
    expect(page.locator(".sentences summary .tag")).to_have_text(["✓ supported", "? unknown"])
    expect(page.locator("blockquote")).to_have_text(f"🙂 Eva Lund bakes the bread. Her sign reads {MARKUP}.")
    expect(page.locator("mark")).to_have_text(re.compile(r"^(🙂 )?Eva Lund bakes the bread\.$"))


def test_the_page_asks_for_a_token_and_shows_its_work_and_its_refusals(fake_service, open_page):
    gate = threading.Event()
    page = open_page(
        fake_service(lambda _: gate.wait(60) and [Answer("1", "", (), "42", True, ())], token="sesame")
    )
    page.keyboard.insert_text("wrong")
    page.keyboard.press("Enter")
    expect(page.locator("#unlock [role=alert]")).to_have_text("That token is wrong.")
    page.keyboard.insert_text("sesame")
    page.keyboard.press("Enter")
    expect(page.locator("#documents summary")).to_have_text("0 documents in use")
    page.reload()
    result = ask(page, "Why?")
    expect(page.locator("#ask .working")).to_have_text("Working…")
    gate.set()
    expect(result).to_have_text("✓ answer 42")
    ask(page, "  ")
    expect(page.locator("#ask [role=alert]")).to_have_text("The question is empty. Give it some text.")
    expect(page.locator(".working, #unlock:visible, .headline")).to_have_count(0)


def test_a_folder_that_changes_is_picked_up(service):
    def now():
        listed = requests.get(f"{service.url}/page/documents").text
        return "ferry.md" in listed, post(service, "check", {"claim": "Nils Aho owns the ferry."})["label"]

    (service.notes / "ferry.md").write_text("Nils Aho owns the ferry.")
    assert now() == (True, "entailment")
    (service.notes / "ferry.md").unlink()
    assert now() == (False, "neutral")
