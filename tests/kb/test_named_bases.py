import hashlib
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from nsqa.assets.cache import cache_folder
from nsqa.errors import InputError
from nsqa.kb import KnowledgeBase, named_bases


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """An empty cache, but for the word vectors."""
    (tmp_path / "cache/nsqa").mkdir(parents=True)
    KnowledgeBase.open("starter").search("ice")
    for shared in ("spacy", "word-vectors"):
        if (cache_folder() / shared).exists():
            (tmp_path / "cache/nsqa" / shared).symlink_to(cache_folder() / shared)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def recipe(write, tmp_path, monkeypatch):
    """A recipe for a file that a server on loopback holds."""
    digest = hashlib.sha256(Path(write("site/birds.tsv", "a wren\tis\ta bird\n")).read_bytes()).hexdigest()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        url = f"http://127.0.0.1:{server.server_port}/site/birds.tsv"
        part = f'name = "field-guide"\nurl = "{url}"\nsha256 = "{digest}"\nlicence = "CC BY 4.0"\n'
        yield write("birds.toml", f'description = "Garden birds"\n[[parts]]\n{part}')
        server.shutdown()


def test_the_starter_base_cites_short_names_and_cannot_be_changed(write):
    kb = KnowledgeBase.open("starter")
    assert len(kb) > 900
    assert all(source.file.startswith("starter/") for source in kb.info().sources)
    with pytest.raises(InputError, match="Copy the folder"):
        kb.add(write("more.tsv", "zorbles\teat\tflimps\n"))
    assert KnowledgeBase.open(shutil.copytree(kb.folder, "mine")).add("more.tsv").facts == len(kb) + 1


def test_the_starter_base_follows_its_files_and_keeps_its_encoder(own_cache, write, letters, monkeypatch):
    monkeypatch.setattr(named_bases, "KNOWLEDGE", Path("knowledge"))
    for text in ("cold", "solid"):
        write("knowledge/starter/ice.tsv", f"ice\tis\t{text}\n")
        assert KnowledgeBase.open("starter", encoder=letters()).search("ice")[0].fact.object == text
    assert KnowledgeBase.open("starter").info().encoder == "word-average"
    next(KnowledgeBase.open("starter").folder.rglob("dense.faiss")).unlink()
    assert len(KnowledgeBase.open("starter")) == 1


def test_a_warm_search_imports_no_heavy_library():
    KnowledgeBase.open("starter").search("ice")
    code = "import sys, nsqa; nsqa.KnowledgeBase.open('starter').search('ice'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {
        "torch",
        "spacy",
        "transformers",
        "scipy",
        "networkx",
        "onnxruntime",
        "nsqa.kb.sources",
    } & set(modules.split())


def test_a_fetched_base_shows_its_licence_and_opens_by_name(own_cache, recipe, nsqa_command):
    code, out, err = nsqa_command("kb", "fetch", recipe)
    assert (code, out.split(":")[0]) == (0, "birds has 1 fact")
    assert "licence: CC BY 4.0" in err
    assert "a wren is a bird  field-guide" in nsqa_command("kb", "search", "wren", "--kb", "birds")[1]
    assert len(KnowledgeBase.fetch(recipe, "elsewhere")) == len(KnowledgeBase.open("elsewhere")) == 1


def test_a_name_that_is_no_base_says_what_to_do(own_cache, write):
    write("science/notes.txt", "A folder of that name, but no base.")
    for name, message in [
        ("science", "Run: nsqa kb fetch science"),
        ("startr", "Did you mean 'starter'"),
        ("", "unknown knowledge base"),
        ("no/such", "no such knowledge base"),
        (Path("starter"), "no such knowledge base"),
    ]:
        with pytest.raises(InputError, match=message):
            KnowledgeBase.open(name)


def test_a_base_in_the_working_folder_wins_over_a_name(write):
    KnowledgeBase.build(write("a.tsv", "ice\tis\tcold\n"), "science")
    assert len(KnowledgeBase.open("science")) == 1
