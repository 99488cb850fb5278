import os
from pathlib import Path

import pytest

from nsqa.kb.watching import stamps
from nsqa.kb.watching.stamps import Stamps


@pytest.fixture
def settled(write):
    def settled():
        first = Stamps(Path("stamps.json"))
        assert first.look([write("a.md", "ice")]) == {"a.md"}
        first.settle("read")
        return Stamps(Path("stamps.json"))

    return settled


def test_an_edit_within_one_tick_of_a_coarse_clock_is_seen(settled, write, monkeypatch):
    later, frozen, stat = settled(), Path("a.md").stat(), os.stat
    monkeypatch.setattr(os, "stat", lambda path, **how: frozen if path == "a.md" else stat(path, **how))
    assert later.look(["a.md"]) == set()
    write("a.md", "wax")
    monkeypatch.setattr(stamps, "_TICK_NS", 0)  # and the next look comes much later
    assert later.look(["a.md"]) == {"a.md"}


def test_a_file_at_rest_is_not_read(settled, monkeypatch):
    later = settled()
    monkeypatch.setattr(stamps, "_TICK_NS", 0)
    later.look(["a.md"]), later.settle("read")
    monkeypatch.setattr(stamps, "file_digest", pytest.fail)
    again = Stamps(Path("stamps.json"))
    assert (again.look(["a.md"]), again.outcome, again.look([])) == (set(), "read", {"a.md"})


@pytest.mark.parametrize("damage", ["", "[1, 2]", '[{"a.md": 1}, 2]', "null"])
def test_damaged_stamps_make_every_file_new(settled, write, damage):
    settled()
    write("stamps.json", damage)
    assert Stamps(Path("stamps.json")).look(["a.md"]) == {"a.md"}
