"""Recipes and their downloads, against a server on 127.0.0.1. No test reaches a public host."""

import gzip
import hashlib
import io
import tarfile
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from nsqa.assets.downloads import fetch
from nsqa.assets.shipped import recipe_names
from nsqa.errors import DownloadError, InputError
from nsqa.kb.recipes import fetch_sources, load_recipe

TRIPLES = b"owls\teat\tmice\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        content = self.server.files.get(self.path)
        if content is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(content) + self.server.bytes_withheld))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class Server(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.requests, self.bytes_withheld = {}, [], 0

    def offer(self, name, content):
        self.files[f"/{name}"] = content
        return f"http://127.0.0.1:{self.server_port}/{name}"


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("nsqa.assets.downloads._PAUSES", (0, 0))
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def archive(name, files):
    buffer = io.BytesIO()
    if name.endswith(".zip"):
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as zipped:
            for member, content in files.items():
                zipped.writestr(member, content)
    else:
        with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
            for member, content in files.items():
                info = tarfile.TarInfo(member)
                if isinstance(content, bytes):
                    info.size = len(content)
                    tar.addfile(info, io.BytesIO(content))
                else:
                    info.type, info.linkname = tarfile.SYMTYPE, str(content)
                    tar.addfile(info)
    return buffer.getvalue()


def listing(folder):
    files = (path for path in folder.rglob("*") if not path.is_dir() and path.suffix != ".lock")
    return sorted(path.relative_to(folder).as_posix() for path in files)


def test_a_file_is_verified_and_downloaded_once(server):
    url, digest = server.offer("facts.tsv", TRIPLES), hashlib.sha256(TRIPLES).hexdigest()
    assert (fetch(url, digest) / "facts.tsv").read_bytes() == TRIPLES
    assert fetch(url, digest) == fetch(url, digest)
    assert server.requests == ["/facts.tsv"]


@pytest.mark.parametrize("name", ["kb.zip", "kb.tar.gz"])
@pytest.mark.parametrize("top", ["", "release-1/", "a/b/"])
def test_members_are_found_whatever_the_top_folder_is_called(server, name, top):
    files = ["tables/a.tsv", "tables/._a.tsv", "tables/old/b.tsv", "questions/a.tsv", "README"]
    url = server.offer(name, archive(name, {top + file: TRIPLES for file in files}))
    assert listing(fetch(url, None, ["tables/*.tsv"])) == ["tables/a.tsv"]


@pytest.mark.parametrize("name", ["kb.zip", "kb.tar.gz"])
def test_an_archive_unpacks_nothing_outside_its_folder(server, tmp_path, name):
    files = {"../../up.tsv": TRIPLES, f"{tmp_path}/absolute.tsv": TRIPLES, "..\\back.tsv": TRIPLES}
    if name != "kb.zip":
        files |= {"link": tmp_path, "link/through.tsv": TRIPLES}
    folder = fetch(server.offer(name, archive(name, files)))
    unpacked = [name for name in listing(tmp_path) if name.endswith(".tsv")]
    assert len(unpacked) == len(listing(folder)) >= 3
    assert not any(path.is_symlink() for path in folder.rglob("*"))


@pytest.mark.parametrize(
    ("name", "content", "sha256", "members", "message"),
    [
        ("facts.tsv", None, None, [], r"\(HTTP 404\). Check the connection"),
        ("facts.tsv", TRIPLES, "0" * 64, [], "its sha256 is [0-9a-f]{64}, not 0+. Run the command again"),
        ("facts.tsv", b"<!DOCTYPE html><p>Sign in", None, [], "not the kind of file"),
        ("facts.tsv.gz", b"Quota exceeded", None, [], "not the kind of file"),
        ("kb.zip", b"<html>", None, [], "cannot be unpacked"),
        ("kb.tar.gz", archive("kb.tar.gz", {"a.tsv": bytes(range(256)) * 99})[:-90], None, [], "unpacked"),
        ("kb.zip", archive("kb.zip", {"x/a.tsv": TRIPLES}), None, ["*.txt"], r"\*.txt. It holds x/a.tsv"),
        ("kb.zip", archive("kb.zip", {"x/a.tsv": b"", "y/a.tsv": b""}), None, ["a.tsv"], "two members"),
    ],
    ids=["absent", "checksum", "login", "no gzip", "no zip", "cut tar", "no member", "twins"],
)
def test_a_bad_download_says_what_to_do_and_leaves_nothing(
    server, tmp_path, name, content, sha256, members, message
):
    with pytest.raises(DownloadError, match=message):
        fetch(server.offer(name, content), sha256, members)
    assert listing(tmp_path) == []


def test_a_download_that_breaks_off_succeeds_when_run_again(server):
    url, server.bytes_withheld = server.offer("facts.tsv", TRIPLES), 100
    with pytest.raises(DownloadError, match="run the command again"):
        fetch(url)
    server.bytes_withheld = 0
    assert (fetch(url) / "facts.tsv").read_bytes() == TRIPLES


def test_a_users_own_recipe_is_fetched_and_imported(server, write, load):
    url = server.offer("birds.tsv.gz", gzip.compress(TRIPLES))
    write("birds.toml", f'description = "Birds"\n[[parts]]\nname = "birds"\nurl = "{url}"\nlicence = "CC0"')
    recipe = load_recipe(write("all.toml", 'description = "All"\ninclude = ["birds.toml", "birds.toml"]'))
    assert (recipe.name, [part.licence for part in recipe.parts]) == ("all", ["CC0"])
    (source,) = fetch_sources(recipe)
    (fact,) = load(source.path, source.format, source.name).facts
    assert (fact.text, fact.source.file) == ("owls eat mice", "birds/birds.tsv.gz")


ARISTO = b"QStrength\tQuantifier\tArg1\tPred\tArg2\tSentence\n1\tmost\towl\tisa\tbird\tOwl isa bird.\n"
TABLE = b"HYPONYM\t[FILL] is a kind of\tHYPERNYM\t[SKIP] UID\nowl\tis a kind of\tbird\tu1\n"
# The inner paths are those that public loaders of each archive open.
RELEASES = {
    "aristo": {"aristo-tuple-kb-v5-mar2017/COMBINED-KB.tsv": ARISTO, "kb-components/isa.tsv": ARISTO},
    "worldtree": {"WorldtreeExplanationCorpusV2.1_Feb2020/tablestore/v2.1/tables/KINDOF.tsv": TABLE},
    "tupleinf": {"TupleInfKB/4thGradeOpenIE.txt": b"Owls are birds.\n0.9 (owl; is; a kind of bird)\n"},
    "openbookqa": {"OpenBookQA-V1-Sep2018/Data/Main/openbook.txt": b'"owl is a kind of bird"\n'},
    "wordnet": {
        "WordNet-3.0/dict/data.noun": b"1 05 n 01 bird 0 000 | a\n2 05 n 01 owl 0 001 @ 1 n 0000 | b\n",
        "WordNet-3.0/dict/index.noun": b"bird n 1 0 1 0 1\nowl n 1 1 @ 1 0 2\n",
        "WordNet-3.0/dict/data.adj": b"1 00 a 01 wise 0 000 | c\n",
    },
    "conceptnet": b"/a/[/r/IsA/,/c/en/owl/,/c/en/bird/]\t/r/IsA\t/c/en/owl\t/c/en/bird\t{}\n",
    "genericskb": b"SOURCE\tTERM\tQUANTIFIER\tGENERIC SENTENCE\tSCORE\nTupleKB\towl\t\towl isa bird.\t1.0\n",
}


@pytest.mark.parametrize("name", recipe_names())
def test_a_shipped_recipe_works_on_a_download_with_the_published_layout(server, load, name):
    recipe, parts = load_recipe(name), []
    for part in recipe.parts:
        assert part.url.startswith("https://")
        assert part.citation
        file, release = part.url.rpartition("/")[2], RELEASES[part.name]
        content = gzip.compress(release) if isinstance(release, bytes) else archive(file, release)
        parts.append(part.model_copy(update={"url": server.offer(file, content), "sha256": None}))
    for source in fetch_sources(replace(recipe, parts=tuple(parts))):
        assert load(source.path, source.format, source.name).texts == ["owl is a kind of bird"]


PART = '[[parts]]\nname = "a"\nurl = "http://127.0.0.1/a.tsv"\nlicence = "CC0"\n'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[[parts", "not valid TOML"),
        ("", "names no source"),
        ('include = ["mine.toml"]', "includes itself"),
        (PART + "checksum = 1", "parts.0.checksum: Extra inputs"),
        (PART + 'format = "concept"', "Did you mean 'conceptnet'"),
        (PART.replace("licence", "# licence"), "parts.0.licence: Field required"),
        (PART.replace("http://127.0.0.1/", ""), "parts.0.url"),
        (PART + PART.replace("a.tsv", "b.tsv"), "two parts are called 'a'"),
    ],
)
def test_a_faulty_recipe_is_refused_by_name(write, content, message):
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        load_recipe(write("mine.toml", f'description = "Mine"\n{content}'))


def test_an_unknown_recipe_lists_the_known_ones():
    with pytest.raises(InputError, match=r"Did you mean 'science'.*wordnet"):
        load_recipe("sciense")
