import json

import pytest

from nsqa.errors import InputError
from nsqa.formats.datasets.tasks import read_labelled
from nsqa.formats.read_options import ReadOptions


@pytest.mark.parametrize(
    "content",
    [
        {"\x1b[2J": "a"},
        {"claim": "a", "label": "\x1b[2J"},
        {"question": "a", "choices": {"\x1b[2J": "", "B": "b"}},
        {"question": "a", "choices": {"\x1b[2J": "Tt", "B": "TT"}, "answer": "tt"},
        {"question": "a", "choices": {"\x1b[2J": "x", "B": "y"}, "answer": "z"},
    ],
)
def test_a_message_holds_nothing_that_a_terminal_would_obey(write, caplog, content):
    with pytest.raises(InputError) as caught:
        read_labelled(write("a.jsonl", json.dumps(content)))
    assert "\\x1b[2" in str(caught.value)
    with pytest.raises(InputError):
        read_labelled(write("\x1b[2J.jsonl", json.dumps(content)), ReadOptions(skip_bad=True))
    assert "\x1b" not in str(caught.value) + "".join(caplog.messages)
