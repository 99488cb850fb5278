import sqlite3
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from nsqa.kb import KnowledgeBase
from nsqa.kb.store.facts import file_uri


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\my kb\f"), "file:////server/share/my%20kb/f"),
        (PureWindowsPath(r"\\?\UNC\server\share\f"), "file:////%3F/UNC/server/share/f"),
        (PureWindowsPath(r"C:\100%\#1\é"), "file:///C:/100%25/%231/%C3%A9"),
        (PurePosixPath("/a?mode=rw/b\\c"), "file:///a%3Fmode%3Drw/b%5Cc"),
    ],
)
def test_a_uri_never_names_a_host(path, uri):
    assert file_uri(path) == uri


def test_sqlite_opens_the_uri_of_a_unc_path(tmp_path):
    """Linux reads //tmp/x as /tmp/x, so a local folder can stand for a server and its share."""
    unc = PureWindowsPath(f"/{tmp_path}/facts.sqlite")
    assert unc.drive.startswith("\\\\")
    with closing(sqlite3.connect(file_uri(unc), uri=True)) as connection:
        connection.execute("CREATE TABLE facts (id)")
    assert (tmp_path / "facts.sqlite").stat().st_size


@pytest.mark.parametrize("folder", ["a?mode=memory", "#1", "100%41", "my kb", "file:kb", "é", "/{here}/kb"])
def test_a_base_may_lie_at_any_path(write, contents, tmp_path, folder):
    folder = Path(folder.format(here=tmp_path))
    KnowledgeBase.build(write("a.tsv", "ice\tis\tcold\n"), folder).add(write("b.tsv", "fire\tis\thot\n"))
    assert contents(folder) == {"ice is cold": "a.tsv:1", "fire is hot": "b.tsv:1"}
    assert {path.name for path in tmp_path.iterdir()} == {"a.tsv", "b.tsv", folder.name}
