import pytest

from nsqa.errors import InputError
from nsqa.records import Fact, Source

EXPECTED = [("owls", "eat", "mice, voles and shrews"), ("ice", "melts", ""), ("π", "is about", "3.14")]
TSV = "owls\teat\tmice, voles and shrews\nice\tmelts\t\nπ\tis about\t3.14\n"
CSV = 'owls,eat,"mice, voles and shrews"\nice,melts,\nπ,is about,3.14\n'
JSONL = (
    '{"subject": "owls", "predicate": "eat", "object": "mice, voles and shrews"}\n\n'
    '{"Head": "ice", "Relation": "melts", "Tail": null, "id": [7]}\n'
    '{"s": "π", "p": "is about", "o": 3.14}\n'
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.tsv", TSV),
        ("packed.TSV.gz", TSV),
        ("headed.tsv", "Subject\tPredicate\tObject\n" + TSV),
        ("own-header.tsv", "Thing\tRelation\tValue\n" + TSV),
        ("titled.tsv", "My facts\t\t\n\t\t\nsubject\tpredicate\tobject\n" + TSV),
        ("commented.tsv", "# subject\tpredicate\tobject\n\n" + TSV + "# the end\n"),
        ("padded.tsv", TSV.replace("\n", "\t\t\n").replace("\teat", " \t eat\u00a0")),
        ("quoted.tsv", TSV.replace("mice, voles and shrews", '"mice, voles and shrews"')),
        ("windows.tsv", TSV.replace("\n", "\r\n").encode("utf-16")),
        ("plain.csv", CSV),
        ("excel.csv", ("subject,predicate,object\n" + CSV).encode("utf-8-sig")),
        ("semicolons.csv", "sep=;\n" + TSV.replace("\t", ";")),
        ("spaced.csv", CSV.replace("owls,eat,", "owls, eat, ")),
        ("joined.csv", "s,p,o\n" + CSV.replace("ice,melts", "s,p,o\nice,melts")),
        ("comment.csv", '# a "quote that never closes, in a comment\n' + CSV),
        ("lines.jsonl", JSONL),
    ],
)
def test_a_table_gives_the_same_triples_however_it_is_saved(read, name, content):
    imported = read(name, content)
    assert imported.triples == EXPECTED
    assert imported.parsed == []


def test_a_fact_keeps_its_words_source_and_line(load, write):
    path = write("facts.tsv", "# diet\n\ncows\tdo not eat\tmeat\n")
    sentence = "cows do not eat meat"
    assert load(path, name="mine.tsv").facts == [
        Fact(sentence, "cows", "do not eat", "meat", True, sentence, Source("mine.tsv", 3))
    ]


def test_a_header_may_order_the_columns_and_add_others(read):
    imported = read(
        "f.csv", "id,object,subject,predicate,sentence\n1,mice,owls,eat,Owls eat mice at night.\n"
    )
    assert imported.triples == [("owls", "eat", "mice")]
    assert imported.facts[0].sentence == "Owls eat mice at night."


def test_a_negated_column_is_not_lost(read):
    rows = "subject,predicate,object,negated\ncows,eat,meat,TRUE\ncows,do not eat,fish,true\ncows,eat,hay,\n"
    assert [(fact.text, fact.negated) for fact in read("f.csv", rows).facts] == [
        ("it is not true that cows eat meat", True),
        ("cows do not eat fish", True),
        ("cows eat hay", False),
    ]


def test_predicates_written_as_identifiers_read_as_english(read):
    rows = "barn_owl\tis_a\tbird\nbeaks\tpartOf\tbirds\nowl\tlives_in\tbarns\nkiwi\tNotCapableOf\tfly\n"
    imported = read("f.tsv", rows)
    assert imported.texts == [
        "barn owl is a kind of bird",
        "beaks are part of birds",
        "owl lives in barns",
        "kiwi cannot fly",
    ]
    assert imported.facts[3].negated


def test_a_row_behind_a_hash_is_counted_and_a_numbered_subject_is_kept(read):
    imported = read("f.tsv", "#owls\teat\thay\n#1 fuel\tis\toil\n")
    assert imported.texts == ["#1 fuel is oil"]
    assert imported.skipped == {"row that starts with #": 1}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("f.tsv", "a\tis\tb\nowls eat mice\n", "line 2: expected 3 columns .* found 1"),
        ("f.tsv", "owls\teat\na\tis\tb\n", "line 1: expected 3 columns .* found 2"),
        ("f.tsv", "a\tis\tb\n\nowls\teat\tmice\tat night\n", "line 3: expected 3 columns .* found 4"),
        ("f.tsv", "a\tis\tb\n\teat\tmice\n", "line 2: the subject is empty"),
        ("f.csv", "a,is,b\nowls,,mice\n", "line 2: the predicate is empty"),
        ("f.csv", "s,p,o\nowls,eat,mice, voles\n", "line 2: expected 3 columns"),
        ("f.csv", 'a,is,b\nowls,eat,"mice\nc,is,d\n', "line 2: not valid CSV"),
        ("f.csv", "s,p,o,negated\na,is,b,maybe\n", "line 2: negated must be true or false"),
        ("f.jsonl", '{"s": "a", "p": "is", "o": "b"}\n{"s": "a"\n', "line 2: not valid JSON"),
        ("f.jsonl", '{"subject": "a", "predicate": "is"}\n', "line 1: has no 'object'"),
        ("f.jsonl", '{"s": "a", "p": "is", "o": ["b", "c"]}\n', "line 1: 'object' must be a text"),
    ],
)
def test_a_malformed_row_stops_the_import_and_is_named(read, name, content, message):
    with pytest.raises(InputError, match=f"{name}, {message}"):
        read(name, content)


@pytest.mark.parametrize(
    ("name", "content", "format", "cure"),
    [
        ("f.tsv", "IsA\towl\tbird\nHasA\towl\tbeak\n", "tsv", "conceptnet"),
        ("f.csv", "IsA,owl,bird\nHasA,owl,beak\n", None, "conceptnet"),
        ("f.tsv", "owl\tOwls hunt at night.\t0.8\n", "tsv", "genericskb"),
        ("f.csv", "owl,An owl is a bird,1.0\n", None, "genericskb"),
        ("f.csv", "relation,head,tail\nIsA,owl,bird\n", None, None),
    ],
)
def test_other_three_column_layouts_never_pass_as_triples(read, name, content, format, cure):
    if cure is None:
        assert read(name, content, format).texts == ["owl is a kind of bird"]
        return
    with pytest.raises(InputError, match=f"--source-format {cure}"):
        read(name, content, format)


def test_a_number_as_object_is_no_genericskb_score(read):
    assert read("f.tsv", "water\thas a density of\t1.0\n").triples == [("water", "has a density of", "1.0")]


def test_a_header_marks_lookalikes_as_triples(read):
    rows = "subject\tpredicate\tobject\nCauses\tcome before\teffects\nDesires\tdrive\tpeople\n"
    assert read("f.tsv", rows).texts == ["Causes come before effects", "Desires drive people"]


@pytest.mark.parametrize("header", ["id,claim,label", "question,answer,topic", "premise,hypothesis,label"])
def test_a_dataset_is_no_source_of_facts(read, header):
    with pytest.raises(InputError, match="line 1: holds questions, claims or pairs, not facts"):
        read("quiz.csv", f"{header}\n1,Owls eat grass,false\n")


@pytest.mark.parametrize(
    "content",
    [
        "animal,habitat,diet\nowl,forest,mice\n",
        "Owls eat mice, voles, and rats.\nCows eat hay, corn, and oats.\n",
    ],
)
def test_triples_with_no_verb_are_doubted(read, caplog, content):
    read("facts.csv", content, "csv")
    [message] = caplog.messages
    assert "line 1: the rows are read as triples, though the second column has no known verb" in message


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "an owl’s wing\tis\t“soft”"),
        ("a.txt", "an owl’s wing is “soft”"),
        ("a.md", "an owl’s wing is “soft”"),
    ],
)
def test_curly_quotes_are_straightened(read, name, content):
    assert read(name, content).texts == ['an owl\'s wing is "soft"']


def test_rows_above_a_joined_files_header_are_no_titles(read):
    imported = read("f.csv", "owls,eat,mice\nsubject,predicate,object\ncows,eat,hay\n")
    assert imported.texts == ["owls eat mice", "cows eat hay"]


def test_a_row_may_end_before_the_columns_that_it_does_not_need(read):
    assert read("f.csv", "s,p,o,note,note\nowls,eat,mice\ncows,eat,hay,,,,\n").texts == [
        "owls eat mice",
        "cows eat hay",
    ]


def test_a_heading_among_facts_is_not_passed_over(read):
    with pytest.raises(InputError, match="line 3: the predicate is empty"):
        read("f.csv", "s,p,o\nowls,eat,mice\nMyths,,\ncows,eat,meat\n")
