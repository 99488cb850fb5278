import json

import pytest

from nsqa.errors import InputError
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.tasks import read_records
from nsqa.server.rows import MAX_ROWS, read_body

FILES = {
    Task.PAIR: [
        {"Sentence1": "Owls “hunt”.", "sentence2": " Owls “hunt”. ", "gold_label": "entails"},
        {
            "id": 7,
            "premise": [{"id": "a", "text": "Ice melts."}, "Salt is white."],
            "hypothesis": "Ice melts.",
        },
    ],
    Task.CLAIM: [{"claim": "It’s hot."}, {"claim": "Fuel is $4.", "context": {"fuel": "$4"}}],
    Task.QUESTION: [
        {"question": "What melts? (A) ice (B) light"},
        {
            "question": {
                "stem": "What melts?",
                "choices": [{"label": "1", "text": "ice"}, {"label": "2", "text": "air"}],
            }
        },
        {"question": "What melts?", "A": "ice", "B": "light", "passage": "Ice melts."},
    ],
}


@pytest.mark.parametrize("task", FILES)
def test_rows_are_read_as_predict_reads_a_file_of_them(task, tmp_path):
    (tmp_path / "rows.json").write_text(json.dumps(FILES[task]))
    posted = read_body(json.dumps(FILES[task]).encode(), task).problems
    in_file = read_records(tmp_path / "rows.json")
    assert [one.to_dict() | {"source": None} for one in posted] == [
        one.to_dict() | {"source": None} for one in in_file
    ]


@pytest.mark.parametrize(
    ("task", "body", "cause"),
    [
        (Task.PAIR, '{"premise": "Ice melts."}', "expected `premise` and `hypothesis`, but found premise."),
        (Task.PAIR, '{"claim": "Ice melts."}', "expected `premise` and `hypothesis`, but found claim."),
        (Task.PAIR, '{"premise": "Ice.", "hypothesis": 3}', "the hypothesis must be text"),
        (Task.CLAIM, '{"claim": " "}', "the claim is empty"),
        (Task.CLAIM, '"Ice melts."', "expected an object with `claim`"),
        (Task.CLAIM, json.dumps({"claim": "a" * 20_001}), "the claim has 20,001 characters"),
        (Task.CLAIM, '{"claim": "Ice.", "context": 3}', "the context must be text"),
        (Task.CLAIM, '[{"claim": "Ice."}, {"claim": ""}]', "record 2: the claim is empty"),
        (Task.CLAIM, '{"claim": "Ice.", "claim": "Air."}', "the key 'claim' has two values"),
        (Task.CLAIM, '{"claim": "Ice \\ud800"}', "field 'claim', a text has a broken character"),
        (Task.CLAIM, '{"claim": "Ice.", "id": "\\udfff"}', "field 'id', a text has a broken character"),
        (Task.CLAIM, '{"claim": "Ice.", "context": {"\\ud800": 1}}', "field 'context', a text has a broken"),
        (Task.CLAIM, '{"claim": "Ice.", "context": NaN}', "field 'context', a number is NaN"),
        (Task.CLAIM, '{"claim": "Ice.", "context": {"a": [1e999]}}', "field 'context', a number is NaN"),
        (Task.CLAIM, '{"claim": "Ice.", "id": ' + "9" * 5000 + "}", "not valid JSON"),
        (Task.CLAIM, '{"claim": "Ice.", "context": ' + "[" * 32 + "]" * 32 + "}", "field 'context', lists"),
        (Task.CLAIM, "[" * 100_000, "nested over 32 deep"),
        (Task.CLAIM, json.dumps([{}] * (MAX_ROWS + 1)), "1,001 rows"),
        (Task.QUESTION, '{"question": "Why?", "claim": "Ice."}', "`claim` makes this row a claim"),
        (Task.QUESTION, '{"question": "Why?", "choices": ["ice"]}', "only one choice"),
        (Task.QUESTION, '{"question": "12"}', "the question is just a number"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_row_is_refused_by_its_field_and_with_no_option_of_the_command_line(task, body, cause):
    with pytest.raises(InputError) as refusal:
        read_body(body.encode(), task)
    assert cause in str(refusal.value)
    assert "--" not in str(refusal.value)


def test_a_row_cannot_have_a_file_read(tmp_path, monkeypatch):
    """In a file, SciFact's rows take their abstracts from the folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "corpus.jsonl").write_text('{"doc_id": 1, "title": "Secret", "abstract": ["Ice melts."]}\n')
    with pytest.raises(InputError, match="Merge its rows"):
        read_body(b'{"id": 1, "claim": "Ice melts.", "evidence": {}, "cited_doc_ids": [1]}', Task.CLAIM)
