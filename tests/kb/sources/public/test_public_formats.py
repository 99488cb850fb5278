"""Each public layout, with rows written for these tests."""

import json

import pytest

from nsqa.errors import InputError

ARISTO = """\
QStrength\tQuantifier\tArg1\tPred\tArg2\tSentence\tScore\tInferred?\tProvenance
0.90\tmost\tbarn owl\tfeed on\tmouse\tMost barn owls feed on mice.\t0.8\tn\t1
0.30\tsome\towl\tcatch\tfish\tSome owls catch a fish.\t0.8\tn\t2
1.00\tmost\towl\tisa\tbird\tOwl isa bird.\t1.0\tn\tWordNet3.0
1.00\tmost\towl\thas-part\tbeak\tOwls have (part) beaks.\t1.0\tn\tWordNet3.0
0.10\tsome\tbeak\tis-part-of\towl\tSome beaks are part of owls.\t1.0\tn\tWordNet3.0
0.50\tsome\towl
"""


def test_aristo_keeps_quantifiers_and_names_its_relations_in_english(read):
    imported = read("kb.tsv", ARISTO)
    assert imported.triples == [
        ("Most barn owls", "feed on", "mice"),
        ("some owl", "catch", "fish"),
        ("owl", "is a kind of", "bird"),
        ("owl", "has", "beak"),
        ("some beak", "is part of", "owl"),
    ]
    assert imported.lines[:2] == [(2, "Most barn owls feed on mice"), (3, "Some owls catch a fish")]
    assert (imported.rows, imported.skipped, imported.parsed) == (6, {"malformed row": 1}, [])


def test_aristos_false_tuples_are_never_imported(load, write):
    write("release/README.txt", "This is a release.")
    write("release/COMBINED-KB.tsv", ARISTO)
    negatives = write("release/kb-components/animal-negatives.tsv", ARISTO)
    assert {fact.source.file for fact in load(negatives.parents[1], name="a").facts} == {"a/COMBINED-KB.tsv"}
    with pytest.raises(InputError, match="negative examples"):
        load(negatives)


TUPLEINF = """\
Owls hunt mice in barns at night.
0.95 (Owls; hunt; mice; L:in barns; T:at night)

Snow does not melt at -5 &#176; C (in shade).
0.90 (Snow; does not melt; at -5 &#176; C (in shade)

0.25 (of a litre; or so) is a cup.
0.80 (a quarter litre; is; a cup)
"""


def test_tupleinf_joins_arguments_and_keeps_the_sentence(read):
    imported = read("OpenIE.txt.gz", TUPLEINF)
    assert imported.lines == [
        (2, "Owls hunt mice in barns at night"),
        (5, "Snow does not melt at -5 ° C (in shade)"),
        (8, "a quarter litre is a cup"),
    ]
    assert [fact.negated for fact in imported.facts] == [False, True, False]
    assert imported.facts[0].sentence == "Owls hunt mice in barns at night."


@pytest.mark.parametrize(
    ("sentence", "row", "reason"),
    [
        (
            "Sailors hold owls bring luck.",
            "0.9 Context(Sailors hold,List([0, 12))):(owls; bring; luck)",
            None,
        ),
        ("If owls ate hay, barns would be empty.", "0.9 (owls; ate; hay)", None),
        ("Sailors once believed that owls bring luck.", "0.9 (owls; bring; luck)", None),
        ("When owls lose feathers, new ones grow.", "0.9 (owls; lose; feathers)", None),
        ("Do owls eat hay?", "0.9 (owls; eat; hay)", "question"),
        ("They eat mice.", "0.9 (They; eat; mice)", "subject with no referent"),
        ("These birds eat mice.", "0.9 (These birds; eat; mice)", "subject with no referent"),
        ("Owls are said to be wise.", "0.9 (Owls; are said; )", "no object"),
        ("We want owls to eat rats.", "0.9 (owls; to eat; rats)", "no finite verb"),
        ("Owls eat mice.", "0.2 (Owls; eat; mice)", "low confidence"),
        ("Owls eat mice.", "Owls, eat, mice", "malformed row"),
    ],
)
def test_tupleinf_skips_what_is_not_asserted_and_says_why(read, sentence, row, reason):
    imported = read("OpenIE.txt", f"{TUPLEINF}\n{sentence}\n{row}\n")
    assert len(imported.facts) == 3
    assert imported.skipped == {reason or "conditional or attributed": 1}


def table(*rows):
    header, *body = rows
    lines = [f"{header}|[SKIP] COMMENTS|[SKIP] DEP|[SKIP] UID", *body]
    return "\n".join(lines).replace("|", "\t")


KINDS = table(
    "[FILL] a|HYPONYM|QUALIFIER|[FILL] is a kind of|HYPERNYM",
    'an|owl||is a kind of|bird; hunter|a "stray quote||u1',
    "|talons||are kinds of|claw|||u2",
    "an|owl||is a kind of|fish||wrong|u3",
    "|owls|never|are|green|||u4",
)


def test_worldtree_rows_become_tuples_without_parsing(read):
    imported = read("KINDOF.tsv", KINDS)
    assert imported.triples == [
        ("an owl", "is a kind of", "bird"),
        ("an owl", "is a kind of", "hunter"),
        ("talons", "is a kind of", "claw"),
        ("owls", "never are", "green"),
    ]
    assert imported.facts[1].sentence == "an owl is a kind of bird; hunter"
    assert [fact.negated for fact in imported.facts] == [False, False, False, True]
    assert (imported.skipped, imported.parsed) == ({"deprecated row": 1}, [])


def test_worldtree_parallel_alternatives_are_not_crossed(read):
    rows = table("THING|VERB|VALUE|UNITS", "wax|softens at|40; 104|C; F|||u1")
    assert read("T.tsv", rows).texts == ["wax softens at 40 C", "wax softens at 104 F"]


def test_a_worldtree_rule_stays_in_one_piece(read):
    rows = table(
        "[FILL] if|THING|ACTION1|[FILL] then|ACTOR|ACTION2", "if an|owl|does not eat|, then|it|starves|||u"
    )
    (fact,) = read("IFTHEN.tsv", rows).facts
    assert fact.text == "if an owl does not eat, then it starves"
    assert (fact.subject, fact.object, fact.negated) == ("if an owl does not eat", "it starves", False)


@pytest.mark.parametrize("index", ["tablestore/v2.1/tableindex.txt", "tablestore/v2.1/tables/tableindex.txt"])
def test_only_the_tables_of_a_worldtree_release_are_read(load, write, tmp_path, index):
    write("README.txt", "This is a release.")
    write("questions/questions.dev.tsv", "id\tquestion\n")
    write(index, "KINDOF.tsv\n")
    write("tablestore/v2.1/tables/KINDOF.tsv", KINDS)
    files = {fact.source.file for fact in load(tmp_path, name="w").facts}
    assert files == {"w/tablestore/v2.1/tables/KINDOF.tsv"}


def assertion(relation, head, tail, **details):
    edge = f"/r/{relation}\t/c/{head}\t/c/{tail}"
    return f"/a/[{edge.replace(chr(9), '/,')}/]\t{edge}\t{json.dumps({'weight': 1.0, **details})}\n"


def test_the_conceptnet_dump_gives_its_english_edges(read):
    surface = {"surfaceText": "[[An owl]] is [[a bird]]", "surfaceStart": "An owl", "surfaceEnd": "a bird"}
    rows = [
        assertion("IsA", "fr/hibou", "fr/oiseau"),
        assertion("Synonym", "en/owl", "de/eule"),
        assertion("IsA", "en/owl", "en/bird", **surface),
        assertion("PartOf", "en/tail_feather/n/wn/animal", "en/bird/n"),
        assertion("FormOf", "en/owls", "en/owl/n"),
        assertion("dbpedia/genus", "en/barn_owl", "en/tyto"),
        assertion("IsA", "en/owl", "en/pillow", weight=0.2),
        assertion("IsA", "en/owl", "en/hunter").replace("}", ""),
    ]
    imported = read("assertions.csv.gz", "".join(rows))
    assert imported.lines == [(3, "An owl is a kind of bird"), (4, "tail feather is part of bird")]
    assert imported.facts[0].sentence == "An owl is a bird"
    assert imported.skipped == {
        "not English": 2,
        "relation between words": 1,
        "unknown relation": 1,
        "low confidence": 1,
        "malformed row": 1,
    }


@pytest.mark.parametrize(
    ("row", "text", "negated"),
    [
        ("HasA\towl\tbeak", "owl has beak", False),
        ("NotHasA\towls\tteeth", "owls do not have teeth", True),
        ("NotCapableOf\tkiwi\tfly", "kiwi cannot fly", True),
        ("NotIsA\tbat\tbird", "bat is not a kind of bird", True),
        ("NotDesires\tmouse\tmeet owl", "mouse does not want to meet owl", True),
        ("UsedFor\ttalon\tcatch prey", "talon is used for catching prey", False),
        ("HasPrerequisite\tlay egg\tbuild nest", "laying egg requires building nest", False),
        ("ReceivesAction\tegg\teat", "egg can be eaten", False),
        ("AtLocation\towl\ton branch", "owl can be found on branch", False),
        ("DesireOf\tsleep\towl", "owl wants to sleep", False),
    ],
)
def test_conceptnets_three_columns_read_as_english(read, row, text, negated):
    (fact,) = read("edges.tsv", row).facts
    assert (fact.text, fact.negated) == (text, negated)


def test_conceptnet_edges_that_are_marked_false_are_skipped(read):
    imported = read("dev.txt", "IsA\towl\tbird\t1\nIsA\towl\tspoon\t0\n")
    assert (imported.texts, imported.skipped) == (["owl is a kind of bird"], {"marked as false": 1})


GENERICS = ["Owls hunt at night.", "Owl isa bird.", "Owls have (part) beaks.", "An owl is a raptor"]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("SOURCE\tTERM\tQUANTIFIER\tGENERIC SENTENCE\tSCORE\n", "Waterloo\towl\t\t{}\t0.7\n"),
        ("term\tsentence\tscore\n", "owl\t{}\t0.7\n"),
        ("", "owl\t{}\t1.0\n"),
    ],
)
def test_genericskb_parses_only_its_free_sentences(read, header, row):
    imported = read("generics.tsv.gz", header + "".join(map(row.format, GENERICS)) + "owl\n")
    assert imported.texts == [
        "Owls hunt at night.",
        "Owl is a kind of bird",
        "Owls have beaks",
        "An owl is a kind of raptor",
    ]
    assert [fact.sentence for fact in imported.facts] == GENERICS
    assert (imported.parsed, imported.skipped) == (["Owls hunt at night."], {"malformed row": 1})


def test_open_book_facts_lose_their_quotes(read):
    assert read("book.txt", '"owls hunt mice"\n\n"an owl is a bird"\n').lines == [
        (1, "owls hunt mice"),
        (3, "an owl is a bird"),
    ]


def test_a_textbook_gives_only_its_statements(read):
    text = "# Owls\nOwls hunt mice.\nWhy do they?\nSuppose owls eat hay.\nTheir mass is <math>.\n"
    imported = read("book.txt", text, "openstax")
    assert imported.lines == [(2, "Owls hunt mice.")]
    assert sum(imported.skipped.values()) == len(imported.skipped) == 4
