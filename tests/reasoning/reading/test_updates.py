import pytest

from nsqa.reasoning.reading.shelves import TextShelf

QUIZ, TRAILER, ANN = "The quiz is on Friday.", "The trailer is kept at Holt Farm.", "Ann is the treasurer."
ASKED = "Ivy asked president Al Roe to chair the meeting."


def overtaker(earlier, later, statement):
    excerpts = TextShelf(f"{earlier} {later}", is_given=True).search([earlier], 3)[0]
    excerpt = next(one for one in excerpts if one.passage.text.startswith(earlier))
    return excerpt.overtaker(0, statement or earlier)


@pytest.mark.parametrize(
    ("earlier", "later", "statement"),
    [
        (TRAILER, "It was moved to Dyer's Yard last week.", ""),
        ("The fee is £40.", "It has been raised from £40 to £55.", ""),
        (QUIZ, "Bring a pen. The quiz has been cancelled.", ""),
        (QUIZ, "\n\nThe quiz was postponed until Monday.", ""),
        (ANN, "She resigned last week.", "The treasurer is Ann."),
        (ANN, "Bob has taken over from Ann.", ""),
        ("Greg Sutton coaches the juniors.", "They train hard. Greg has since left the club.", ""),
        (ASKED, "He declined.", "Al Roe chaired the meeting."),
        ("Ivy offered Al the job of boatman.", "He turned it down.", "The boatman is Al."),
    ],
)
def test_a_later_sentence_overtakes_an_earlier_one(earlier, later, statement):
    assert later.endswith(overtaker(earlier, later, statement))


@pytest.mark.parametrize(
    ("earlier", "later", "statement"),
    [
        (TRAILER, "It was moved to Holt Farm last week.", ""),
        (TRAILER, "It was moved to Dyer's Yard in 1998.", ""),
        (TRAILER, "It was moved to Dyer's Yard.", "The trailer was kept at Holt Farm."),
        ("The van is blue.", "It was moved to Leeds.", ""),
        ("Mei works in York.", "She moved to Leeds.", ""),
        (QUIZ, "The raffle has been cancelled.", ""),
        (QUIZ, "The raffle is new. It has been cancelled.", ""),
        (QUIZ, "It is cancelled if it snows.", ""),
        (QUIZ, "It has not been cancelled.", ""),
        (QUIZ, "It was moved to 8 pm.", ""),
        (ANN, "Bob resigned.", ""),
        (ASKED, "He declined.", "Al Roe was asked to chair the meeting."),
        (ASKED, "He declined.", "Al Roe is the president."),
    ],
)
def test_a_change_to_something_else_overtakes_nothing(earlier, later, statement):
    assert overtaker(earlier, later, statement) is None
