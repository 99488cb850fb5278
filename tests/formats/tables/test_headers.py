"""What is a header, and what only looks like one."""

import pytest

from nsqa.errors import InputError
from tests.formats.samples import PAIRS, ROWS, texts, xlsx


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Questions\nItem,First,Second,Right\nWhat melts?,iron,ice,ice\n"),
        ("a.csv", "Questions,,,\nItem,First,Second,Right\nWhat melts?,iron,ice,ice\n"),
        ("a.csv", "Claims\nText; Truth\nIce melts.; yes\n"),
        ("a.tsv", "Claims\nText\tTruth\nIce melts.\tyes\n"),
        ("a.xlsx", lambda: xlsx([["Questions"], ["Item", "Right"], ["What melts?", "ice"]])),
    ],
    ids=range(5),
)
def test_a_title_above_unknown_columns_is_no_header(read, name, content):
    with pytest.raises(InputError, match=r"line 1: this looks like a title.*line 2.*--columns"):
        read(name, content() if callable(content) else content)


def test_a_lone_column_beside_pandas_index_is_no_title(read):
    assert [claim.text for claim in read("a.csv", ",claim\n0,Ice melts\n1,Owls hunt\n")] == [
        "Ice melts",
        "Owls hunt",
    ]


@pytest.mark.parametrize("delimiter", ",;")
def test_labelled_pairs_need_no_header_under_any_delimiter(read, delimiter):
    assert texts(read("a.csv", ROWS.replace("\n", ",entails\n").replace(",", delimiter))) == PAIRS
