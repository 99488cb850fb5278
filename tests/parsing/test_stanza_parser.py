"""The real stanza library, with models that are trained here on a toy treebank."""

import json
import random

import pytest
import requests

from nsqa.assets import downloads
from nsqa.errors import InputError, NsqaError
from nsqa.language.clauses import Decomposer
from nsqa.parsing import make_parser, stanza_parser

SUBJECTS = ["Plants", "Cells", "Roots", "Leaves"]
VERBS = ["absorb", "store", "need"]
OBJECTS = ["water", "light", "sugar"]
UPOS = {"NNS": "NOUN", "NN": "NOUN", "VBP": "VERB", "VB": "VERB", "CC": "CCONJ", "RB": "PART", ".": "PUNCT"}


def toy_sentences():
    """Rows of word, tag, head and relation."""
    rng = random.Random(0)
    for _ in range(12):
        subject, (verb, second_verb), (thing, other) = (
            rng.choice(SUBJECTS),
            rng.sample(VERBS, 2),
            rng.sample(OBJECTS, 2),
        )
        clause = [(subject, "NNS", 2, "nsubj"), (verb, "VBP", 0, "root"), (thing, "NN", 2, "obj")]
        stop = (".", ".", 2, "punct")
        yield [*clause, stop]
        yield [
            *clause,
            ("and", "CC", 5, "cc"),
            (second_verb, "VBP", 2, "conj"),
            (other, "NN", 5, "obj"),
            stop,
        ]
        yield [
            (subject, "NNS", 3, "nsubj"),
            ("never", "RB", 3, "advmod"),
            (verb, "VBP", 0, "root"),
            (thing, "NN", 3, "obj"),
            (".", ".", 3, "punct"),
        ]


def write_corpus(folder):
    treebank, texts, labels = "", [], []
    for rows in toy_sentences():
        words = [row[0] for row in rows]
        texts.append(" ".join(words[:-1]) + ".")
        # The tokenizer's labels: 1 on the last character of a word, 2 on that of a sentence.
        labels.append("0".join("0" * (len(word) - 1) + "1" for word in words[:-1]) + "2")
        treebank += f"# text = {texts[-1]}\n"
        for number, (word, tag, head, relation) in enumerate(rows, 1):
            treebank += f"{number}\t{word}\t{word.lower()}\t{UPOS[tag]}\t{tag}\t_\t{head}\t{relation}\t_\t_\n"
        treebank += "\n"
    (folder / "toy.conllu").write_text(treebank)
    (folder / "toy.txt").write_text("\n\n".join(texts))
    (folder / "toy.labels").write_text("\n\n".join(labels))
    (folder / "mwt.json").write_text("[]")


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    """A folder laid out as stanza.download leaves it."""
    pytest.importorskip("stanza", reason="needs the stanza extra")
    from stanza.models import lemmatizer, parser, tagger, tokenizer

    folder = tmp_path_factory.mktemp("stanza")
    write_corpus(folder)
    trees, text, labels = (folder / f"toy.{suffix}" for suffix in ("conllu", "txt", "labels"))

    def train(module, name, settings, **files):
        saving = [
            "--save_dir",
            str(folder / "en" / name),
            "--save_name",
            "toy.pt",
            "--shorthand",
            "en_toy",
            "--cpu",
        ]
        module.main(
            [
                *saving,
                *settings.split(),
                *(part for key, path in files.items() for part in (f"--{key}", str(path))),
            ]
        )

    train(
        tokenizer,
        "tokenize",
        "--lang en --steps 80 --eval_steps 80 --hidden_dim 16 --emb_dim 8 --batch_size 8 "
        "--max_seqlen 60 --lr0 0.03 --dropout 0 --unit_dropout 0",
        txt_file=text,
        label_file=labels,
        dev_txt_file=text,
        dev_label_file=labels,
        dev_conll_gold=trees,
        mwt_json_file=folder / "mwt.json",
        conll_file=folder / "tokens.conllu",
    )
    small = (
        "--lang en --no_pretrain --no_char --max_steps 50 --eval_interval 50 --hidden_dim 32 --num_layers 1 "
        "--word_emb_dim 16 --tag_emb_dim 16 --deep_biaff_hidden_dim 32 --dropout 0 --word_dropout 0 --lr 0.02"
    )
    train(tagger, "pos", f"{small} --batch_size 30", train_file=trees, eval_file=trees)
    train(lemmatizer, "lemma", "--dict_only", train_file=trees, eval_file=trees)
    train(
        parser,
        "depparse",
        f"{small} --batch_size 200 --optim adam --no_second_optim --no_checkpoint",
        train_file=trees,
        eval_file=trees,
    )
    steps = ("tokenize", "pos", "lemma", "depparse")
    english = {step: {"toy": {}} for step in steps} | {"packages": {"default": dict.fromkeys(steps, "toy")}}
    (folder / "resources.json").write_text(json.dumps({"en": english}))
    return folder


def test_stanza_trees_give_the_same_sub_facts_as_the_rules_promise(models):
    texts = ["Roots absorb water and store sugar.", "Leaves never need sugar."]
    joined, negated = Decomposer(f"stanza:{models}").decompose(texts)
    assert [(one.subject, one.predicate, one.object) for one in joined] == [
        ("Roots", "absorb", "water"),
        ("Roots", "store", "sugar"),
    ]
    assert joined[1].spans == ((0, 5), (23, 34))
    assert [(one.text, one.negated) for one in negated] == [("Leaves never need sugar", True)]


def test_offsets_point_into_the_text_beyond_its_first_sentence(models):
    text = "  Cells need light.\n\nPLANTS  STORE WATER."
    (trees,) = make_parser(f"stanza:{models}").parse([text])
    assert [[text[word.start : word.end] for word in tree.words] for tree in trees] == [
        ["Cells", "need", "light", "."],
        ["PLANTS", "STORE", "WATER", "."],
    ]


def test_text_unlike_the_training_data_still_decomposes(models):
    texts = [
        "🙂",
        "\x00a\ud800",
        "x" * 1500,
        "Don't (ever) mix H2O\u00a0& Na!",
        "...",
        "\u200d",
        "a\u3000b\u2028c",
    ]
    assert all(Decomposer(f"stanza:{models}").decompose(texts))


def test_a_folder_without_models_is_refused_by_name(tmp_path):
    pytest.importorskip("stanza", reason="needs the stanza extra")
    with pytest.raises(InputError, match=r"has no resources\.json"):
        make_parser(f"stanza:{tmp_path}")
    (tmp_path / "resources.json").write_text("{}")
    with pytest.raises(InputError, match="stanza cannot load"):
        list(make_parser(f"stanza:{tmp_path}").parse(["Ice melts."]))


def test_a_failed_download_names_the_way_round_it(tmp_path, monkeypatch):
    pytest.importorskip("stanza", reason="needs the stanza extra")

    def refuse(*_, **__):
        raise requests.ConnectionError("no route")

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(requests, "get", refuse)
    monkeypatch.setattr(downloads, "_PAUSES", ())
    with pytest.raises(NsqaError, match=r"\(ConnectionError\).*stanza:FOLDER"):
        list(make_parser("stanza").parse(["Ice melts."]))


def test_a_missing_extra_gives_the_pip_command(monkeypatch):
    monkeypatch.setattr(stanza_parser, "find_spec", lambda _: None)
    with pytest.raises(NsqaError, match=r"pip install.*\[stanza\]"):
        make_parser("stanza")
