import json

import pytest

from nsqa.errors import InputError
from nsqa.training.questions.exercises import Keyed, read_keyed


def test_a_question_is_learnt_after_its_context_if_the_two_fit(tmp_path):
    row = {"question": "Which melts?", "choices": ["iron", "ice"], "answer": "B"}
    (file := tmp_path / "quiz.jsonl").write_text(json.dumps(row | {"context": "Al’s room is hot.\n"}))
    assert read_keyed([file]) == [Keyed("Al's room is hot. Which melts?", ("ice", "iron"))]
    file.write_text(json.dumps(row | {"context": "It is hot. " * 400}))
    with pytest.raises(InputError, match=r"the question with its context has .* the limit is 4,000"):
        read_keyed([file])
