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
        ("It is a Second-World-War tank.", "It is a WW2 tank."),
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
        ("Sprout has 500 GB.", "Sprout has 50 GB.", "Oak has 500 GB."),
        ("Sara Johnston avoids nuts.", "Sara avoids nuts.", "Sara Johnson is new."),
    ],
)
def test_a_neighbouring_quote_cannot_lend_a_name_that_has_a_rival(statement, main, rest):
    assert fault(statement, main, rest)


def test_a_neighbouring_quote_can_say_who_is_meant():
    assert fault("Anna Berg lives in Oslo.", "She lives in Oslo.", "Anna Berg leads the team.") is None


@pytest.mark.parametrize(
    ("quote", "true", "false"),
    [
        ("Freezer B (-20 C) holds primers.", "Primers are at -20 C.", "Primers are at 20 C."),
        ("The balance is 20.", "The balance is 20 today.", "The balance is -20."),
        ("Sales changed by -3%.", "Sales fell 3%.", "Sales grew 3%."),
        ("Claim within 30 days.", "Claim within 30 calendar days.", "Claim within 30 working days."),
        ("Claim within 30 business days.", "Claim within 30 working days.", "Claim within 30 days."),
        ("Leave is 25 working days.", "Leave is 25 days.", "Leave is 20 days."),
        ("He fought in the Second World War.", "He fought in World War II.", "He fought in World War I."),
        ("He fought in World War I.", "He fought in the First World War.", "He fought in WWII."),
        ("The Heron II has four rotors.", "The Heron 2 has four rotors.", "The Heron has four rotors."),
        ("The Heron has four rotors.", "The Heron has rotors.", "The Heron II has four rotors."),
        ("The iPhone 14 Pro Max is big.", "An iPhone 14 Pro Max is big.", "The iPhone 14 Pro is big."),
        ("The iPhone 14 Pro is big.", "An iPhone 14 Pro is big.", "The iPhone 14 Pro Max is big."),
        ("Delta Air Lines grew.", "Delta grew.", "United grew, as did Lufthansa."),
        ("Al Reed won.", "Reed won.", "Al Reed Jr. won."),
        ("It is open Monday to Friday.", "It is open on Wednesdays.", "It is open on Saturday."),
        ("It is open Fri-Mon.", "It is open on Sunday.", "It is open on Tuesday."),
        ("It is open on weekdays.", "It is open on Tuesday.", "It is open on Sunday."),
        ("It runs on Monday and Friday.", "It runs on Friday.", "It runs on Tuesday."),
        ("It runs from May to Sept.", "It runs in July.", "It runs in October."),
        ("Signed: 2021-09-03", "It was signed on 3 September 2021.", "It was signed on 9 March 2021."),
        ("It was signed on Sept. 3, 2021.", "It was signed on 2021-09-03.", "It was signed on 2021-09-04."),
        ("It was signed on 25/12/2021.", "It was signed in December.", "It was signed in November."),
        ("On 4 May, 3 people came.", "People came on May 4th.", "People came on May 3rd."),
        ("Ada was CFO from 2014 to 2021.", "Ada was CFO in 2018.", "Ada was CFO in 2022."),
        ("Ada toured in 1982.", "Ada toured in the 1980s.", "Ada toured in the 1990s."),
        ("Ada toured in the 1980s.", "Ada toured in the 1980s too.", "Ada toured in 1982."),
        ('"Monday": "9:0-21:0"', "It closes at 9:00 PM.", "It closes at 8:00 PM."),
        ("The doors lock at 21:00.", "The doors lock at 9 pm.", "The doors lock at 9 am."),
        ("Lunch is at noon.", "Lunch is at 12:00.", "Lunch is at 12:30."),
        ('"stars": 3.5', "It has a 3.5-star rating.", "It has a 4.5-star rating."),
        ('"stars": 5.0', "It has five stars, or 5 out of 5.", "It has 4 stars."),
        ("Stir the soup.", "2. Stir the soup.", "Stir the soup 2 times."),
        ("It uses port 8080.", "The port is 8080.", "It uses port about 8000."),
        ("It needs version 2.1.", "Version 2.1 is needed.", "It needs version 2.10."),
        ("It scored 3.4/10.", "It scored less than 3.5.", "It scored more than 3.5 points in 2 games."),
        ("Sales rose for 12 firms.", "Sales rose for twelve firms.", "Sales rose 12%."),
        ("Call us on 555-0142.", "Call 555-0142.", "Call us on 555-0199."),
        ("Seats are outside.", "Outdoor Seating: Seats are outside.", "Seats are outside in Lisbon."),
        ("It is in Goleta, CA.", "It is in Goleta, California.", "It is in Goleta, Colorado."),
        ("The United States signed.", "Therefore, the U.S signed.", "The U.K. signed."),
        ("It has WiFi and a TV.", "It has Wi-Fi and TVs.", "It has Bluetooth."),
        ("Bowls cost $ 69.", "Bowls cost over $ 68.", "Bowls cost under $ 68."),
        ("In 2018 it was worth $69.", "It was worth less than $70.", "It was worth over $100."),
        ("They won the eight-hour day.", "They won a day of 8 hours.", "They won a day of 9 hours."),
        ("Orders over $50 ship free.", "A $70 order ships free.", "A $30 order ships free."),
        ("The fee is over $50.", "The fee is more than $40.", "The fee is $70."),
        ("The file has 100 Mb.", "The file has 100 megabits.", "The file has 100 MB."),
        ("The line has 100 Mbps.", "The line has 100 Mb/s.", "The line has 100 MBps."),
        ("The laser draws 1 mW.", "The laser draws 0.001 watts.", "The laser draws 1 MW."),
        ("The disk holds 2,000 MB.", "The disk holds 2 GB.", "The disk holds 2 TB."),
        ("Sales rose in the third quarter.", "Sales rose in Q3.", "Sales rose in Q2."),
        ("It was built in 1183.", "It was built in the 12th century.", "It was built in the 11th century."),
        ("It blocks CTLA4.", "It blocks CTLA-4.", "It blocks CTLA-5."),
        ("It blocks Bcl-2.", "It blocks BCL2.", "It blocks BCL6."),
        ("Gross domestic product fell.", "The GDP fell.", "The GNP fell."),
        ("Mice have kidney disease.", "Mice have kidney disease (KD).", "Mice have kidney disease (HIV)."),
        ("Ubiquitin tags the protein.", "The protein is ubiquitinated.", "The protein is zorbled."),
        ("Algeria won.", "The Algerian team won.", "The Albanian team won."),
        ("Ada pays $5.", "Name: Ada; Fee paid: $5", "Name: Ada; Fee paid: $5; Home town: Oslo"),
        ("She keeps a dramim.", "She has a dramim.", "She keeps a blicket."),
    ],
)
def test_another_notation_aligns_and_another_value_does_not(quote, true, false):
    assert fault(true, quote) is None
    assert fault(false, quote)


@pytest.mark.parametrize(
    ("statement", "quote", "is_same"),
    [
        ("Does Anna work in Oslo?", "Anna works in Leeds.", True),
        ("Does Tom work in Leeds?", "Anna works in Leeds.", False),
        ("Anna was born in Paris in 1990.", "Anna was born in Lyon in 1991.", True),
        ("The office is in Paris.", "The office is in Lyon.", True),
        ("Is the office in Paris?", "The office is in Lyon.", True),
        ("The CFO is Tom Berg.", "The CFO is Anna Berg.", True),
        ("In Paris, the office has a lift.", "In Lyon, the office has no lift.", True),
        ("The gateway listens on port 8000.", "The gateway listens on port 8080.", True),
        ("The iPhone 15 Pro has a zoom.", "The iPhone 14 Pro has no zoom.", False),
        ("The Acme office in Paris has a lift.", "The Acme office in Lyon has no lift.", False),
        ("Staff get 30 days of leave.", "Staff get 25 days of leave.", True),
        ("Tickets cost 30 euros.", "Tickets cost 25 euros.", True),
        ("Purchase order 30 ships today.", "Purchase order 25 ships later.", False),
        ("Invoice 10453 is open.", "Invoice 10452 is paid.", False),
        ("The 2019 budget was large.", "The 2021 budget was small.", False),
    ],
)
def test_a_denial_needs_the_same_subject(statement, quote, is_same):
    assert align(statement, quote, quote).has_subject == is_same


@pytest.mark.parametrize(
    ("statement", "quote", "is_rival"),
    [
        ("The gateway listens on port 8000.", "The gateway listens on port 8080.", True),
        ("The port is 8000.", "Port: 8080", True),
        ("The port is 8080.", "It uses port 8080 and port 22.", False),
        ("The talk starts at 9 am.", "The talk starts at 10:30.", True),
        ("Tom visited Spain in 2021.", "Tom visited Spain in 2019.", False),
    ],
)
def test_another_identifier_or_hour_is_a_rival_amount(statement, quote, is_rival):
    assert align(statement, quote, quote).has_rival_amount == is_rival


@pytest.mark.parametrize(
    ("statement", "gaps"),
    [
        ("The tank holds over 70 litres at 7%.", []),
        ("The tank holds over 50 litres at 5%.", ["5"]),
        ("The tank has 2 valves.", []),
        ("The tank has 200 valves.", ["200"]),
    ],
)
def test_a_paraphrase_leaves_open_only_its_bounds_and_small_counts(statement, gaps):
    source = "The tank holds 60 litres at 7%."
    assert align(statement, source, source, is_paraphrase=True).amounts == gaps
