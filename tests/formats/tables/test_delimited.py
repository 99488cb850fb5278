"""Quotes in CSV and TSV."""

import pytest

from nsqa.errors import InputError
from tests.formats.samples import texts

STRAY = 'premise,hypothesis\n"Ice is cold.,Ice is.\nOwls hunt.,They do.\nIt is 5",It is long.\n'


def test_stray_quotes_do_not_swallow_the_rows_between_them(read):
    with pytest.raises(InputError, match="line 2: a quote opens here and closes on line 4"):
        read("a.csv", STRAY)
    assert [pair.premise for pair in read("a.csv", STRAY, skip_bad=True)] == ["Owls hunt.", 'It is 5"']


@pytest.mark.parametrize(
    "content",
    [
        STRAY.replace(",", ", "),
        STRAY.replace("hunt.,", "hunt. "),
        STRAY.replace("Ice is cold", "Ice, too"),
        'claim\n"Ice melts.\nIt is 5"\n',
    ],
    ids=range(4),
)
def test_a_cell_whose_lines_could_be_rows_gets_one_warning(read, caplog, content):
    assert len(read("a.csv", content)) == 1
    [message] = caplog.messages
    assert "line 2: a quote opens here" in message


@pytest.mark.parametrize(
    "premise",
    [
        "Ice, when warm, melts.\n\nIt takes 1,000 joules, or more.",
        "It is 1,2-dichloroethane, a solvent.\nIt boils.\nIt is clear, sweet, and toxic.",
        "['It is 1,2-diol.'\n 'When warm, it melts.']",
    ],
    ids=["paragraphs", "a comma within a word", "a list"],
)
def test_a_cell_of_several_lines_is_one_cell(read, caplog, premise):
    assert texts(read("a.csv", f'premise,hypothesis\n"{premise}",It melts.\n')) == [(premise, "It melts.")]
    assert not caplog.messages


def test_stray_quotes_in_tsv_are_text(read):
    content = 'premise\thypothesis\nIce is cold.\t"Ice is.\nIt is 5"\tIt is long.\n"Red" is.\t"a\tb"\n'
    found = read("a.tsv", content, skip_bad=True)
    assert texts(found) == [("Ice is cold.", '"Ice is.'), ('It is 5"', "It is long.")]
