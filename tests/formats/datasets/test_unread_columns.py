import pytest

from tests.formats.samples import jsonl


@pytest.mark.parametrize(
    ("content", "ignored"),
    [
        ("context,passage,claim\nIce is warm.,Ice is cold.,Ice melts.\n", "'passage'"),
        ("passage,premise,hypothesis\nIce is warm.,It melts.,It does.\n", "'passage'"),
        ("question,choices,option_c\nWhich?,x|y,z\n", "'option_c'"),
    ],
    ids=range(3),
)
def test_a_column_that_seems_to_matter_is_not_ignored_in_silence(read, caplog, content, ignored):
    read("a.csv", content)
    [message] = caplog.messages
    assert f"these columns are ignored: {ignored}. " in message


@pytest.mark.parametrize(
    ("row", "ignored"),
    [
        ({"article": "Tom has a dog.", "question": "Who?", "options": ["Tom", "Ann"]}, "article"),
        ({"claim": "Tom has a pet.", "evidence": "Tom has a dog."}, "evidence"),
    ],
)
def test_a_passage_under_another_name_is_warned_of(read, caplog, row, ignored):
    read("a.jsonl", jsonl([row]))
    assert f"these columns are ignored: {ignored!r}." in caplog.text
