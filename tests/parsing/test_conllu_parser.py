import pytest

from nsqa.errors import InputError
from nsqa.language.clauses import Decomposer
from nsqa.parsing import make_parser
from nsqa.parsing.conllu_parser import ConlluParser

RUSTS = """\
# text = Gold doesn't rust.
1 Gold gold NOUN NN _ 4 nsubj _ _
2-3 doesn't _ _ _ _ _ _ _ _
2 does do AUX VBZ _ 4 aux _ _
3 n't not PART RB _ 4 advmod _ _
4 rust rust VERB VB _ 0 root _ SpaceAfter=No
4.1 rust rust VERB VB _ _ _ 4:conj _
5 . . PUNCT . _ 4 punct _ _
"""
WITHOUT_PENN_TAGS = """\
1 Iron iron NOUN _ Number=Sing 4 nsubj _ _
2 and and CCONJ _ _ 3 cc _ _
3 tin tin NOUN _ Number=Sing 1 conj _ _
4 melt melt VERB _ Number=Plur|Person=3|Tense=Pres|VerbForm=Fin 0 root _ SpaceAfter=No
5 . . PUNCT _ _ 4 punct _ _
"""
TWO_SUBJECTS = """\
1 Trouble _ NOUN NN _ 5 nsubj:outer _ _
2 is _ AUX VBZ _ 5 cop _ _
3 that _ SCONJ IN _ 5 mark _ _
4 ice _ NOUN NN _ 5 nsubj _ _
5 melts _ VERB VBZ _ 0 root _ _
"""


@pytest.fixture
def treebank(tmp_path):
    def write(text, encoding="utf-8", newline="\n"):
        lines = [line if line.startswith("#") else line.replace(" ", "\t") for line in text.splitlines()]
        path = tmp_path / "trees.conllu"
        path.write_text("\n".join(lines), encoding=encoding, newline=newline)
        return path

    return write


def decomposed(path):
    parser = ConlluParser(path)
    return list(Decomposer(parser).decompose(parser.texts))


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_multiword_tokens_and_empty_nodes_keep_the_offsets(treebank, encoding, newline):
    ((found,),) = decomposed(treebank(f"# newdoc\n\n{RUSTS}\n\n", encoding, newline))
    assert (found.text, found.predicate, found.negated) == ("Gold doesn't rust", "doesn't rust", True)
    assert found.spans == ((0, 17),)


def test_words_that_do_not_spell_their_token_still_negate(treebank):
    rows = (
        RUSTS.replace("doesn't", "won't")
        .replace("does do AUX VBZ", "will will AUX MD")
        .replace(" n't", " not")
    )
    ((found,),) = decomposed(treebank(rows))
    assert (found.text, found.negated) == ("Gold won't rust", True)


def test_universal_features_stand_in_for_penn_tags_and_the_text_is_rebuilt(treebank):
    path = treebank(WITHOUT_PENN_TAGS)
    assert ConlluParser(path).texts == ["Iron and tin melt."]
    assert [one.text for one in decomposed(path)[0]] == ["Iron melts", "tin melts"]


def test_a_clause_after_a_copula_is_its_object(treebank):
    ((found,),) = decomposed(treebank(TWO_SUBJECTS))
    assert (found.subject, found.predicate, found.object) == ("Trouble", "is", "that ice melts")


def test_a_repeated_sentence_keeps_each_of_its_trees(treebank):
    second_reading = WITHOUT_PENN_TAGS.replace("4 nsubj", "4 compound")
    assert [len(found) for found in decomposed(treebank(f"{WITHOUT_PENN_TAGS}\n{second_reading}"))] == [2, 1]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("4 nsubj _ _", "4 nsubj", "line 8: a CoNLL-U row needs 10 fields"),
        ("4 nsubj", "_ nsubj", "line 7: .* a HEAD"),
        ("4 nsubj", "x nsubj", "line 7: bad CoNLL-U"),
        ("4 nsubj", "9 nsubj", "line 7: .* one tree"),
        ("4 nsubj", "0 root", "line 7: .* one tree"),
        ("0 root", "1 root", "line 7: .* one tree"),
        ("= Gold", "= Pure Gold", "line 7: .* 'Pure' is in the sentence's text, but has no row"),
        ("rust.\n", "rust. Ever.\n", "line 7: .* 'Ever.' is in"),
        ("1 Gold", "7 Gold", "line 7: .* ID"),
        ("1 Gold", "1 Lead", "line 7: .* 'Lead' is not in"),
    ],
)
def test_a_bad_sentence_is_refused_with_its_line(treebank, old, new, message):
    with pytest.raises(InputError, match=message):
        ConlluParser(treebank(f"{WITHOUT_PENN_TAGS}\n{RUSTS.replace(old, new)}"))


def test_the_back_end_by_name_needs_a_file_that_has_the_text(treebank):
    with pytest.raises(InputError, match="conllu:FILE"):
        make_parser("conllu")
    with pytest.raises(InputError, match="no tree for the text 'Ice melts"):
        list(Decomposer(f"conllu:{treebank(RUSTS)}").decompose(["Ice melts."]))
