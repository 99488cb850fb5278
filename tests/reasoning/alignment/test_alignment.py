import pytest

from nsqa.reasoning.alignment import align


def fault(statement, main, rest=""):
    return align(statement, main, f"{main} {rest}").fault


@pytest.mark.parametrize(
    ("statement", "quote"),
    [
        ("Sara Johnson is allergic to nuts.", "SARA JOHNSON is allergic to nuts."),
        ("José Núñez signed.", "Jose Nunez signed."),
        ("Dr. Anna Berg leads it.", "Berg leads it."),
        ("Anna Berg leads it.", "Prof. Anna M. Berg leads it."),
        ("Anna Berg's team won.", "The team of A. Berg won."),
        ("The Egyptian army left.", "The army of Egypt left."),
        ("The UN met.", "The United Nations met."),
        ("The World Health Organization met.", "The WHO met."),
        ("Apple Talk is old.", "AppleTalk is old."),
        ("Where is the Harvard medical school?", "Harvard's school is in the Longwood Medical Area."),
        ("What do I get after I leave?", "Parent Leave: You get a gift."),
        ("Zorbles eat flim.", "A zorble eats flim."),
        ("Despite the rain, three teams came.", "Three teams came in the rain."),
        ("The goverment resigned.", "The government resigned."),
        ("The fee is $5,000.", "The fee is 5000 dollars."),
        ("The fee is about 10,000 euros.", "The fee is 10,080 euros."),
        ("The fee is over 300 euros.", "The fee is 400 euros."),
        ("It holds 12 eggs.", "It holds twelve eggs."),
        ("There is a season 4.", "The fourth season aired."),
        ("The track is 8 km long.", "The track is 8,000 metres long."),
        ("Its two moons are small.", "Phobos and Deimos are small."),
    ],
)
def test_the_same_thing_in_other_letters_aligns(statement, quote):
    assert fault(statement, quote) is None


@pytest.mark.parametrize(
    ("statement", "quote", "named"),
    [
        ("Sara Johnston is allergic to nuts.", "Sara Johnson is allergic to nuts.", "Johnston"),
        ("is sara johnston allergic to nuts?", "Sara Johnson is allergic to nuts.", "johnston"),
        ("Hanson signed.", "Hansen signed.", "Hanson"),
        ("Tom Berg leads it.", "Anna Berg leads it.", "Tom Berg"),
        ("Al Reed Jr. won.", "Al Reed Sr. won.", "Jr"),
        ("Invoice 10453 was paid.", "Invoice 10452 was paid.", "10453"),
        ("Part AX-200 is sold out.", "Part AX-210 is sold out.", "200"),
        ("Carrots have vitamin C.", "Carrots have vitamin A.", "C"),
        ("Anna leads Project Falcon.", "Project Kestrel: The project is led by Anna.", "Falcon"),
        ("Anna leads the Falcon Project.", "Project Kestrel: It is led by Anna.", "Falcon"),
        ("Mark works in Oslo.", "Tom works in Oslo.", "Mark"),
        ("The fair is on Tuesday.", "The fair is on Thursday.", "Tuesday"),
        ("Zorbles eat tarsk.", "Zorbles eat flim.", "tarsk"),
        ("It listens on port 8000.", "It listens on port 8080.", "8000"),
        ("The total is 10,000 euros.", "The total is 10,080 euros.", "10,000"),
        ("The tank holds 103 litres.", "The tank holds 10³ litres.", "103"),
        ("Mars has three moons.", "Mars has two moons.", "three"),
        ("The track is 8 km long.", "The track is 8 miles long.", "8 km"),
        ("Who won the $5 million grant?", "Ada won the $5 billion grant.", "5 million"),
        ("John William wrote it.", "John Williams wrote it.", "William"),
        ("Mr Berg signed.", "Mrs Berg signed.", "Mr Berg"),
        ("The US signed it.", "Uganda and Spain signed it.", "US"),
        ("Sales rose 12%.", "Sales rose.", "12"),
    ],
)
def test_another_entity_or_amount_does_not(statement, quote, named):
    assert named in fault(statement, quote)


@pytest.mark.parametrize(
    ("statement", "main", "rest"),
    [
        ("Sara Johnston avoids nuts.", "Sara Johnson avoids nuts.", "Sara Johnston avoids fish."),
        ("Invoice 10453 was paid.", "Invoice 10452 was paid.", "Invoice 10453 is open."),
        ("Sara Johnston avoids nuts.", "Sara avoids nuts.", "Sara Johnson is new."),
    ],
)
def test_a_neighbouring_quote_cannot_lend_a_name_that_has_a_rival(statement, main, rest):
    assert fault(statement, main, rest)


def test_a_neighbouring_quote_can_say_who_is_meant():
    assert fault("Anna Berg lives in Oslo.", "She lives in Oslo.", "Anna Berg leads the team.") is None


def test_a_denial_needs_the_same_subject():
    quote = "Anna works in Leeds."
    assert align("Does Anna work in Oslo?", quote, quote).has_subject
    assert not align("Does Tom work in Leeds?", quote, quote).has_subject
