"""DataFrames, records and Hugging Face datasets go in, and DataFrames come out."""

import io
import pickle
import sys
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import nsqa
from nsqa.reasoning.reasoner import Reasoner

PAIRS = [
    {"Premise": "Owls hunt.", "Hypothesis": "Owls hunt.", "label": "entailment", "credit": "Ana"},
    {"Premise": "Bees sting.", "Hypothesis": "Wasps buzz.", "label": "entailment", "credit": None},
]


class Dataset:
    """As much of `datasets.Dataset` as is used. Its labels are a ClassLabel's numbers."""

    def __init__(self, rows):
        self.rows = rows
        self.features = {"label": SimpleNamespace(names=["neutral", "entailment"], int2str=None)}

    def with_format(self, _):
        return self

    def __len__(self):
        return len(self.rows)

    def __getitem__(self, at):
        if isinstance(at, int):
            return self.rows[at]
        return {key: [self.rows[one][key] for one in at] for key in self.rows[0]}


@pytest.fixture
def reasoner(literalist):
    class Stub(Reasoner):
        provenance = dict

        def __init__(self):
            self._explain = self._check = self._answer = lambda chunk: list(literalist().predict(chunk))

    return Stub()


@pytest.mark.parametrize(
    "data", [PAIRS, pd.DataFrame(PAIRS), Dataset([row | {"label": 1} for row in PAIRS])], ids=type
)
def test_every_form_gives_the_files_figures_and_a_row_for_each_example(reasoner, labelled, data):
    result, of_file = nsqa.evaluate(reasoner, data), nsqa.evaluate(reasoner, labelled(PAIRS))
    assert result.confusion == of_file.confusion
    assert result.run["data"]["examples"] == of_file.run["data"]["examples"]
    frame = pickle.loads(pickle.dumps(of_file)).to_pandas()
    assert list(frame["hypothesis"]) == ["Owls hunt.", "Wasps buzz."]
    for frame in result.to_pandas(), reasoner.predict(data).to_pandas():
        assert list(frame.columns[:4]) == list(PAIRS[0])
        assert (list(frame["prediction"]), frame["credit"][0]) == (["entailment", "neutral"], "Ana")
        assert (list(frame["quotes"]), frame["result"][1].label) == ([["Owls hunt"], []], "neutral")
    assert list(result.to_pandas()["credit_nsqa"]) == [1, 0]


def test_a_frame_keeps_its_index_and_types_around_a_skipped_row(reasoner):
    frame = pd.DataFrame(
        {"a": ["Owls hunt.", np.nan, "Ice."], "b": "Owls hunt.", "label": [1, np.nan, 0]}, index=[7, 7, 3]
    ).assign(day=pd.Timestamp("2020-01-02"), b=lambda own: own["b"].astype("category"))
    options = {"columns": {"premise": "a", "hypothesis": "b"}, "skip_bad": True}
    result = nsqa.evaluate(reasoner, frame, labels=["neutral", "entailment"], **options)
    results, before = reasoner.predict(frame, **options), frame.copy()
    frame["a"] = "Changed."
    assert result.accuracy == 1
    for made in result.to_pandas(), results.to_pandas():
        pd.testing.assert_frame_equal(made[before.columns], before.iloc[[0, 2]])
    with pytest.raises(nsqa.NsqaError, match="record 2: the premise is empty"):
        list(reasoner.predict(before, columns=options["columns"]))


@pytest.mark.parametrize("as_records", [False, True])
def test_arrays_and_gaps_are_read_as_parquet_leaves_them(reasoner, as_records):
    rows = [
        {"id": "q", "question": "What floats?", "choices": ["tin", "ice"], "answer": "B", "context": None},
        {"id": "r", "question": "What melts?", "choices": None, "answer": "ice", "context": ["Ice melts."]},
    ]
    frame = pd.read_parquet(io.BytesIO(pd.DataFrame(rows).to_parquet()))
    data = frame.to_dict("records") if as_records else frame.set_index("id")
    assert [(one.id, one.answer) for one in reasoner.predict(data)] == [("q", "B"), ("r", "ice")]
    result = nsqa.evaluate(reasoner, data)
    assert (result.accuracy, result.f1, list(result.to_pandas()["f1"].isna())) == (1, 1, [True, False])


def test_predict_stays_a_lazy_iterator_and_a_frame_is_never_silently_short(reasoner):
    results = reasoner.predict(iter(lambda: ("Owls hunt.", "Owls hunt."), None))
    assert (iter(results) is results, next(results).id, next(results).id) == (True, "1", "2")
    with pytest.raises(nsqa.NsqaError, match="taken already"):
        results.to_pandas()


def test_a_slice_of_a_dataset_is_a_mapping_of_columns(reasoner):
    assert [one.label for one in reasoner.predict(Dataset(PAIRS)[[1, 0]])] == ["neutral", "entailment"]


def test_tuples_get_columns(reasoner):
    [row] = reasoner.predict([("What floats?", ["tin", "ice"])]).to_pandas().to_dict("records")
    assert (row["question"], row["choices"]) == ("What floats?", {"A": "tin", "B": "ice"})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "not NoneType"),
        (b"dev.tsv", "not bytes"),
        (pd.Series(["Owls hunt."]), "record 1: expected a mapping"),
        (pd.DataFrame(), "no pairs"),
        (pd.DataFrame([["a", "b"]], columns=["claim", "claim"]), "two columns are called 'claim'"),
        ({"train": Dataset([]), "test": Dataset([])}, "several splits: .*train"),
    ],
    ids=type,
)
def test_the_wrong_kind_of_data_is_refused(reasoner, data, cause):
    for call in reasoner.predict, lambda given: [nsqa.evaluate(reasoner, given)]:
        with pytest.raises(nsqa.NsqaError, match=cause):
            list(call(data))


def test_swapped_arguments_and_a_bad_limit_are_refused(reasoner):
    with pytest.raises(nsqa.NsqaError, match="expected a reasoner"):
        nsqa.evaluate(pd.DataFrame(PAIRS), reasoner)
    with pytest.raises(nsqa.NsqaError, match="limit"):
        nsqa.evaluate(reasoner, PAIRS, limit=-1)


def test_only_to_pandas_needs_pandas_and_says_how_to_get_it(reasoner, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    for result in nsqa.evaluate(reasoner, PAIRS), (results := reasoner.predict(PAIRS)):
        with pytest.raises(nsqa.NsqaError, match="pip install pandas"):
            result.to_pandas()
    assert len(list(results)) == 2
