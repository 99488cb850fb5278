import io
import logging
import os
import shutil
import signal
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
import requests

import nsqa

# A shell's background job ignores Ctrl-C, and so would the processes that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def data():
    """The folder of public datasets."""
    if not os.environ.get("NSQA_DATA"):
        pytest.skip("needs the public datasets: set NSQA_DATA to their folder")
    return Path(os.environ["NSQA_DATA"])


ANIMALS = ["owls", "foxes", "frogs", "bears", "bees", "cats", "cows", "ducks"]
FOODS = ["mice", "berries", "flies", "fish", "nectar", "grass"]

TINY_CONFIG = """
knowledge = "none"
matcher = "word-overlap"
[data]
train = ["train.tsv"]
dev = ["dev.tsv"]
[neural]
backbone = { name = "backbone" }
lora_rank = 4
token_size = 8
vector_size = 4
[neural.expert]
backbone = { name = "backbone" }
lora_rank = 2
[[expert_lessons]]
epochs = 12
batch_size = 16
learning_rate = 0.01
varied = 0
edited = 0
partial = 0
[[lessons]]
epochs = 12
batch_size = 16
learning_rate = 0.01
varied = 0
edited = 0
partial = 0
[[lessons]]
epochs = 2
batch_size = 16
learning_rate = 4e-4
[nsnet]
epochs = 3
"""


def toy_rows(animals):
    """A task that a tiny model can learn: the premise's adverb alone decides the label."""
    adverbs = {"often": "entails", "perhaps": "neutral", "never": "contradiction"}
    return "".join(
        f"{animal} {adverb} eat {food}.\t{animal} eat {food}{extra}.\t{label}\n"
        for animal in animals
        for food, extra in zip(FOODS, ["", " and drink water"] * 3, strict=True)
        for adverb, label in adverbs.items()
    )


@pytest.fixture(scope="session")
def tiny_project(tmp_path_factory):
    """A folder with a random two-layer DeBERTa, toy data, and tiny.toml to train on them."""
    import torch
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
    from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

    folder = tmp_path_factory.mktemp("tiny")
    words = [
        "[PAD]",
        "[CLS]",
        "[SEP]",
        "[UNK]",
        ".",
        "eat",
        "and",
        "drink",
        "water",
        "often",
        "perhaps",
        "never",
    ]
    words += ANIMALS + FOODS
    torch.manual_seed(0)
    config = DebertaV2Config(
        vocab_size=len(words),
        hidden_size=32,
        pooler_hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=2,
        initializer_range=0.1,
        relative_attention=True,
        position_biased_input=False,
        position_buckets=32,
        share_att_key=True,
        pos_att_type=["p2c", "c2p"],
        id2label={0: "contradiction", 1: "entailment", 2: "neutral"},
    )
    DebertaV2ForSequenceClassification(config).save_pretrained(folder / "backbone")
    tokenizer = Tokenizer(models.WordLevel({word: index for index, word in enumerate(words)}, "[UNK]"))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    tokenizer.save(str(folder / "backbone/tokenizer.json"))
    (folder / "train.tsv").write_text(toy_rows(ANIMALS[:-1]))
    (folder / "dev.tsv").write_text(toy_rows(ANIMALS[-1:]))
    (folder / "tiny.toml").write_text(TINY_CONFIG)
    return folder


@pytest.fixture(scope="session")
def tiny_cache(tmp_path_factory):
    """A context in which checkpoints and exports go to a cache of the tests' own. Downloads are shared."""
    from nsqa.assets.cache import cache_folder

    root = tmp_path_factory.mktemp("cache")
    (root / "nsqa").mkdir()
    for shared in ("spacy", "hub"):
        (cache_folder() / shared).mkdir(parents=True, exist_ok=True)
        (root / "nsqa" / shared).symlink_to(cache_folder() / shared)

    @contextmanager
    def use():
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("XDG_CACHE_HOME", str(root))
            yield root / "nsqa"

    return use


@pytest.fixture
def tiny_model(tiny_project, tiny_cache):
    """The folder of a model trained by `nsqa.train` on the toy task."""
    with tiny_cache():
        if not (tiny_project / "model").exists():
            nsqa.train(tiny_project / "tiny.toml", tiny_project / "model")
        yield tiny_project / "model"


@pytest.fixture(scope="session")
def shared_downloads():
    from nsqa.assets.cache import cache_folder
    from nsqa.encoders.word_vectors import spacy_vectors

    spacy_vectors()
    return [path for name in ("spacy", "word-vectors") if (path := cache_folder() / name).exists()]


@pytest.fixture(scope="session")
def lend_passage_models():
    """Links the real models that read passages into another cache; with `exports`, ready to run."""
    from nsqa.assets.cache import cache_folder
    from nsqa.encoders.minilm import MiniLM

    real = cache_folder()
    nsqa.load(kb=None).ask("What melts?", context="Ice melts.")
    MiniLM().encode(["Ice melts."])

    def lend(cache, *, exports=True):
        names = ["hub/sentence-transformers", "hub/cross-encoder", "hub/deepset", "hub/MoritzLaurer"]
        for path in [*(real / name for name in names), *(real.glob("onnx/[!.]*") if exports else ())]:
            link = cache / path.relative_to(real)
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(path)

    return lend


@pytest.fixture
def bare_cache(shared_downloads, tmp_path, monkeypatch):
    """A cache of this test's own. It links to the real parser and word vectors, which no test may harm."""
    folder = tmp_path / "cache/nsqa"
    folder.mkdir(parents=True)
    for path in shared_downloads:
        (folder / path.name).symlink_to(path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder.parent))
    return folder


@pytest.fixture(scope="session")
def format_1():
    """A model of the toy task with a scorer, its backbone and its results. They must never be made again."""
    return Path(__file__).parent / "models/format-1"


@pytest.fixture
def stored_model(format_1, bare_cache):
    """That model's folder. The cache holds its backbone, as the first release left a download."""
    shutil.copytree(format_1 / "backbone", bare_cache / "hub/nsqa-tests/tiny@main")
    return format_1 / "model"


@pytest.fixture
def nsqa_command(capsys, monkeypatch):
    """Run the command line in this process; gives its exit code, standard output and standard error."""
    from nsqa.cli import main

    def run(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        log = logging.getLogger("nsqa")
        for setting in ("handlers", "propagate"):  # main() changes these; have them put back
            monkeypatch.setattr(log, setting, getattr(log, setting))
        monkeypatch.setattr("signal.signal", lambda *_: None)
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return (stop.value.code, *capsys.readouterr())

    return run


CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH: apt-get install chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="session")
def in_service():
    """A context in which `start`, which ends in a Listener's `serve`, runs in a thread. It gives the URL."""
    from nsqa.server.listening import Listener

    @contextmanager
    def run(start):
        begun, serve = Future(), Listener.serve
        with ThreadPoolExecutor(1) as thread:
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(Listener, "serve", lambda own, app: begun.set_result(own) or serve(own, app))
                running = thread.submit(start)
                wait([begun, running], return_when=FIRST_COMPLETED)
            listener = (begun if begun.done() else running).result()
            try:
                while not running.done():
                    with suppress(requests.ConnectionError):
                        requests.get(f"{listener.url}/health").raise_for_status()
                        break
                yield listener.url
            finally:
                listener.stop()
                running.result()

    return run


@pytest.fixture
def fake_service(in_service):
    """Serve a Batcher, or a function in place of a Reasoner's `predict`, with no base; gives the URL."""
    from nsqa.server.app import make_app
    from nsqa.server.batcher import Batcher
    from nsqa.server.listening import Listener

    def serve(predict, token=None, names=()):
        batcher = predict if isinstance(predict, Batcher) else Batcher(predict, 8)
        listener = Listener("127.0.0.1", 0, token, names)
        return stack.enter_context(
            in_service(lambda: listener.serve(make_app(batcher, None, listener.access)))
        )

    with ExitStack() as stack:
        yield serve
