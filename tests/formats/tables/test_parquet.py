import json

import pytest

from nsqa.errors import InputError
from nsqa.formats.datasets.tasks import read_labelled
from tests.formats.samples import OBJECTS, parquet


def test_the_hubs_numbered_labels_are_read_by_their_names(write):
    label = {"_type": "ClassLabel", "names": ["neutral", "entails"]}
    metadata = {"huggingface": json.dumps({"info": {"features": {"label": label}}})}
    rows = [{**OBJECTS[0], "label": 1}, {**OBJECTS[1], "label": 0}]
    labelled = read_labelled(write("a.parquet", parquet(rows, metadata)))
    assert [gold for _, gold in labelled] == ["entailment", "neutral"]
    with pytest.raises(InputError, match="Datasets number their labels in different ways"):
        read_labelled(write("a.parquet", parquet(rows)))
