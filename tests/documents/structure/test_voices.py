import pytest

from nsqa.documents import text_document
from nsqa.reasoning.reading.excerpts import Excerpt

REPLY, QUOTED = "No, it is on Tuesday.", "It is on Monday."


@pytest.mark.parametrize(
    ("name", "mail"),
    [
        ("a.txt", f"Ana wrote:\n> {QUOTED}\n{REPLY}"),
        ("a.txt", f"{REPLY}\n\nOn 3 May at 10:02, Ana <a@b.org>\nwrote:\n>Hello\n>\n>- {QUOTED}"),
        ("a.txt", f"On 3 May at 10:02, Ana wrote:\n\n> Hi.\n\n{REPLY}\n\n> | {QUOTED} | Oslo |"),
        ("a.txt", f"{REPLY}\n-----Original Message-----\n{QUOTED}"),
        ("a.txt", f"{REPLY}\n\n----- Original Message -----\nFrom: Ana\n\nTeam Lunch\n\n{QUOTED}"),
        ("a.txt", f"{REPLY}\n\nFrom: Ana Berg\nSent: 3 May\nSubject: Lunch\n\n{QUOTED}"),
        ("a.txt", f"{REPLY}\n\nOn 3 May at 10:02, Ana wrote:\n{QUOTED}"),
        ("a.md", f"Subject: Re: Lunch\n\n{REPLY}\n\nOn Mon, 7 Sep 2026, Ana wrote:\n\n{QUOTED}"),
        ("a.md", f"Ana wrote:\n> # Lunch\n> {QUOTED}\n\n{REPLY}"),
        ("a.html", f"<p>{REPLY}<div>On 3 May, Ana wrote:</div><blockquote><p>{QUOTED}</blockquote>"),
    ],
)
def test_a_reply_is_asserted_and_what_it_quotes_is_not(passages, name, mail):
    found = passages(name, mail)
    stances = [next(one.stance for one in found if text in one.text) for text in (REPLY, QUOTED)]
    assert stances == ["asserted", "not asserted"]


@pytest.mark.parametrize(
    "text",
    [
        f"> {QUOTED}",
        f"On 3 May 1863, Lee wrote:\n\n{QUOTED}",
        f"Ana wrote:\n> Hi.\n\n# Lunch\n> {QUOTED}",
        f"From: Ana Berg\nSent: 3 May\nSubject: Lunch\n\n{QUOTED}",
        f"See below.\n\n---------- Forwarded message ---------\nFrom: Ana\nSent: 3 May\n\n{QUOTED}",
        f"Subject: FW: Lunch\n\nSee below.\n\n-----Original Message-----\n{QUOTED}",
    ],
)
def test_a_first_mail_a_forwarded_one_and_a_note_in_a_box_are_asserted(text):
    assert text_document(text).passages[-1].stance == "asserted"


def read(text):
    return [quote.text for one in text_document(text).passages for quote in Excerpt.of(one).quotes]


@pytest.mark.parametrize(
    "turn",
    ["Ana: ", "[10:02] Ana: ", "12/03/2024, 10:02 - Ana: ", "<Ana> ", "Ana (10:02): ", "Ana  10:02 AM\n"],
)
def test_the_speaker_is_named_in_what_is_read(turn):
    assert read(f"{turn}I owe Ben 20 euros")[-1] == "Ana owes Ben 20 euros"


@pytest.mark.parametrize(
    ("said", "named"),
    [
        ("I don't have my key.", "Ana doesn't have Ana's key."),
        ("Hello there. I'm late.", "Ana is late."),
        ("You still owe me 5 euros.", "Ben still owes Ana 5 euros."),
        ("I gave you my key.", "Ana gave Ben Ana's key."),
        ("Tom said: I quit.", "Ana: Tom said: I quit."),
        ("I got 'Sorry, I quit' from Tom.", "Ana got 'Sorry, I quit' from Tom."),
        ("Tom and I are late.", "Tom and Ana are late."),
        ('I saw "I, Robot" in Hall I.', 'Ana saw "I, Robot" in Hall I.'),
        ("Tom, you are late.", "Ana: Tom, you are late."),
    ],
)
def test_between_two_speakers_you_is_the_other(said, named):
    assert read(f"Ben: Hello.\n\nAna: {said}")[-1] == named


def test_among_three_speakers_you_stays():
    assert read("Ben: Hi.\nTom: Hi.\nAna: I paid you.")[-1] == "Ana paid you."


@pytest.mark.parametrize("line", ["Note: I am away.", "Warning: you must stop.", "Problem: I cannot log in."])
def test_a_label_is_no_speaker(line):
    assert read(f"Ana: Hello there.\n\n{line}")[-1] == line


@pytest.mark.parametrize(
    "text", ["If it rains:\n\nAna: I stay.", "If it rains:\n| A | B |\n|-|-|\n| x | ❌ |"]
)
def test_a_lead_in_is_still_read_before_what_was_put_in_other_words(text):
    assert Excerpt.of(text_document(text).passages[-1]).lead_in == ("If it rains:",)
