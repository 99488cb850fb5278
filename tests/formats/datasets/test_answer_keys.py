import pytest

from nsqa.errors import InputError
from nsqa.formats.datasets.gold import read_gold
from nsqa.formats.read_options import ReadOptions
from tests.formats.samples import jsonl

TEXTS = ["a bus", "a van", "a tram"]


def sheet(header, cells):
    return lambda keys: (
        "a.csv",
        f"question,{header},answer\n" + "".join(f"Which?,{cells},{k}\n" for k in keys),
    )


def objects(choices, name="answer", kind=int):
    return lambda keys: (
        "a.jsonl",
        jsonl({"question": "Which?", "choices": choices, name: kind(k)} for k in keys),
    )


UNNUMBERED = {
    "columns": sheet("A,B,C", ",".join(TEXTS)),
    "one cell": sheet("choices", "|".join(TEXTS)),
    "a saved list": sheet("choices", f'"{TEXTS}"'),
    "JSON integers": objects(TEXTS),
    "JSON floats": objects(TEXTS, kind=float),
    "JSON texts": objects(TEXTS, kind=str),
}
LAYOUTS = UNNUMBERED | {
    "numbered columns": sheet("option 1,option 2,option 3", ",".join(TEXTS)),
    "the hub's": objects({"text": TEXTS, "label": list("ABC")}, "answerKey", str),
}


@pytest.fixture
def keyed(write):
    def keyed(file, **options):
        rows = read_gold(write(*file), ReadOptions(**options)).rows
        return [row.problem.choices[row.labels.index(row.key)].text for row in rows]

    return keyed


@pytest.mark.parametrize("skip_bad", [False, True])
@pytest.mark.parametrize("layout", UNNUMBERED)
def test_keys_that_could_count_from_0_or_1_are_refused(keyed, layout, skip_bad):
    with pytest.raises(InputError, match=r"from 0 or from 1, so that '1(.0)?' is B or A. Pass --keys-from 0"):
        keyed(LAYOUTS[layout]("12"), skip_bad=skip_bad)
    assert keyed(LAYOUTS[layout]("13")) == ["a bus", "a tram"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_option_or_a_key_of_0_settles_where_keys_start(keyed, layout):
    assert keyed(LAYOUTS[layout]("12"), keys_from=0) == ["a van", "a tram"]
    assert keyed(LAYOUTS[layout]("12"), keys_from=1) == ["a bus", "a van"]
    assert keyed(LAYOUTS[layout]("120")) == ["a van", "a tram", "a bus"]
    with pytest.raises(InputError, match=r"the key '3(.0)?' is no choice"):
        keyed(LAYOUTS[layout]("13"), keys_from=0)


def test_a_0_that_is_an_answer_settles_nothing(keyed):
    rows = "question,A,B,C,answer\nWhich?,x,y,z,1\nHow many?,0,1,2,0\nHow many?,,,,0\n"
    with pytest.raises(InputError, match="line 2: the keys could count from 0 or from 1"):
        keyed(("a.csv", rows))


def test_a_key_that_names_an_option_counts_from_1(keyed):
    assert keyed(LAYOUTS["columns"](["Option 1", "(2)"])) == ["a bus", "a van"]


def test_keys_start_at_0_or_1_only():
    with pytest.raises(InputError, match="--keys-from must be 0 or 1, not 2"):
        ReadOptions(keys_from=2)


def test_a_number_names_the_choice_of_its_value(keyed):
    assert keyed(sheet("A,B,C", '"1,200",120,29.00')(["1200", "120.0", "29"])) == ["1,200", "120", "29.00"]


@pytest.mark.parametrize("key", ["A", "C", "ice"])
def test_choices_with_the_keys_text_are_right_too(write, key):
    [row] = read_gold(write(*sheet("A,B,C,D", "ice,Ice,ice,salt")([key])), ReadOptions()).rows
    assert [row.credit(picks) for picks in ("A", "C", "AC", "AD", "B", "AA")] == [1, 1, 1, 0.5, 0, 0.5]
