"""What a run leaves in an empty home folder, and whom it calls. No process inherits a switch of ours."""

import hashlib
import os
import re
import shutil
import subprocess
import sys

import pytest

from nsqa.cli import app

# One process for all, so that the slow imports are paid for once. Only the tests' server may be called.
DRIVER = """
import os, pathlib, shlex, sys

def guard(event, arguments):
    if event in ("socket.getaddrinfo", "socket.connect") and "127.0.0.1" not in str(arguments):
        print("it went for the network:", arguments, file=sys.stderr, flush=True)
        os._exit(1)

sys.addaudithook(guard)
import nsqa.assets.datasets, nsqa.cli, uvicorn

async def stop_at_once(server):
    pass

uvicorn.Server.main_loop = stop_at_once
nsqa.assets.datasets.CATALOGUE = pathlib.Path("sets.toml")
for line in sys.argv[1:]:
    try:
        nsqa.cli.main(shlex.split(line))
    except SystemExit as stop:
        assert not stop.code, line
"""
COMMANDS = """
kb build notes.txt -o kb
kb add dev.txt --kb kb
kb remove dev.txt --kb kb
kb search owls --kb kb
kb info --kb kb
kb fetch birds.toml
download --model model
entail 'Owls eat mice.' 'Owls eat.' --model model --kb kb --picture proof.png
check 'Owls eat mice.' --model model --kb kb
ask 'What do owls eat?' --model model --kb kb
ask 'What do bees drink?' --model model --kb dev.txt
predict dev.tsv -o a.jsonl --model model --kb none
predict dev.tsv -o b.jsonl --model model --kb none --workers 2
verify a.jsonl --input dev.tsv --kb none
serve --model model --kb kb --port 0
evaluate dev.tsv --report report.html --model model --kb none
compare a.jsonl b.jsonl --gold dev.tsv
decompose notes.txt
train tiny.toml -o trained
encoders train cmow.toml -o cmow
encoders encode notes.txt --encoder nsqa-tests/tiny -o vectors.npy
encoders evaluate --encoder cmow --data . --task cr
encoders probe --encoder cmow --data . --count 1
data list
data fetch quiz
""".strip().splitlines()
FACTS = b"owls\teat\tmice\n"


def run(home, *arguments):
    home.mkdir(exist_ok=True)
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH", "HF_ENDPOINT") if name in os.environ}
    environment = kept | {"HOME": str(home), "OMP_NUM_THREADS": "1"}
    done = subprocess.run([sys.executable, "-c", *arguments], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout


def test_the_list_has_every_verb():
    verbs = [command.callback.__name__ for command in app.registered_commands] + [
        f"{group.name} {command.name or command.callback.__name__}"
        for group in app.registered_groups
        for command in group.typer_instance.registered_commands
    ]
    assert [verb for verb in verbs if not any(line.startswith(verb) for line in COMMANDS)] == []


@pytest.fixture
def work(shared_downloads, server, format_1, tiny_project, tmp_path, monkeypatch):
    """The working folder, with the inputs of all commands."""
    folder = shutil.copytree(tiny_project, tmp_path / "work", ignore=shutil.ignore_patterns("model"))
    monkeypatch.chdir(folder)
    shutil.copytree(format_1 / "model", "model")
    server.files = {file.name: file.read_bytes() for file in (format_1 / "backbone").iterdir()}
    tokenizer = b'{"tokenizer_class": "PreTrainedTokenizerFast", "pad_token": "[PAD]"}'
    server.files |= {"facts.tsv": FACTS, "tokenizer_config.json": tokenizer}
    source = f'url = "{server.url}/facts.tsv", sha256 = "{hashlib.sha256(FACTS).hexdigest()}"'
    files = {
        "notes.txt": "Owls eat mice.\nMice eat seeds.\n" * 10,
        "dev.txt": "Bees drink nectar.\n",
        "tiny.toml": re.sub(r"epochs = \d+", "epochs = 1", (folder / "tiny.toml").read_text()),
        "cmow.toml": 'text = ["notes.txt"]\n[encoder]\nkind = "cmow"\nmatrix_size = 3\n',
        "birds.toml": f'description = "Birds"\nparts = [{{ name = "birds", licence = "CC0", {source} }}]',
        "sets.toml": '[quiz]\ndescription = ""\ncitation = ""\nlicence = ""\n'
        f'downloads = [{{ name = "quiz.tsv", {source} }}]',
        "CR/custrev.pos": "a wonderful phone\n" * 50,
        "CR/custrev.neg": "a broken phone\n" * 50,
        "SNLI/s1.test": "A small boy is playing a guitar in the park.\n",
        "SNLI/s2.test": "A small boy is playing a guitar.\n",
    }
    for part in ("train", "trial", "test_annotated"):
        files[f"SICK/SICK_{part}.txt"] = "1\tA dog runs.\tA dog sleeps.\t2.0\tNEUTRAL\n" * 20
    for part in ("train", "test"):
        files[f"MRPC/msr_paraphrase_{part}.txt"] = "1\t1\t2\tHe said that it is growing.\tOh.\n" * 20
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder


def test_every_verb_leaves_nothing_but_the_cache(
    work, shared_downloads, lend_passage_models, server, tmp_path
):
    home = tmp_path / "home"
    (home / ".cache/nsqa").mkdir(parents=True)
    for path in shared_downloads:
        (home / ".cache/nsqa" / path.name).symlink_to(path)
    lend_passage_models(home / ".cache/nsqa")
    run(home, DRIVER, *COMMANDS)
    assert [*home.glob("*"), *home.glob("*/*")] == [home / ".cache", home / ".cache/nsqa"]
    assert [path for _, path, _ in server.requests if not re.search("nsqa-tests/tiny|facts.tsv", path)] == []


def test_a_picture_leaves_a_users_own_matplotlib_settings_in_force(tmp_path):
    (tmp_path / ".config/matplotlib").mkdir(parents=True)
    (tmp_path / ".config/matplotlib/matplotlibrc").write_text("font.size: 31")
    script = "import nsqa.render.proofs.picture, matplotlib; print(matplotlib.rcParams['font.size'])"
    assert run(tmp_path, script) == "31.0\n"
