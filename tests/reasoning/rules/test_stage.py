import pytest

from nsqa.logic.checker.proofs import check_steps

NO_MANAGER = [
    "Ada was a manager.",
    "Ada is a nurse married to Bob who is a manager.",
    "Ada will be a manager.",
    "Ada may be a manager.",
    "Ada is a former manager.",
    "Ada is an assistant manager.",
    "Bob says Ada is a manager.",
    "Bob says that Cy is a clerk and Ada is a manager.",
    "Ada plans to be a manager.",
    "Is Ada a manager?",
    "Ada's sister is a manager.",
    "The sister of Ada is a manager.",
    "Ada is a manager or a clerk.",
    "Ada is the daughter of a clerk and a manager.",
    "Ada is married to a clerk and a manager.",
    "If Bob leaves, Ada is a manager.",
    "Ada is a manager if Bob leaves.",
    "Ada is a manager in name only.",
    "Ada is a manager. That is not true.",
    "Ada is a manager. Actually, she is a clerk.",
    "Ada is no longer a manager.",
    "Ada is supposedly a manager.",
    "Ada is almost a manager.",
    "Ada is a manager until June.",
    "Ada is a manager, according to Bob.",
    "Reportedly, Ada is a manager.",
    "Perhaps Ada is a manager.",
    "Ada met Eve. She is a manager.",
    "Ada Berg is a manager. Ada Lund is a clerk.",
    "Adam is a manager.",
    "Ada is a manager, Bob claims.",
    "Ada is a manager and a clerk, Bob claims.",
    "Ada is a manager and a clerk in her dreams.",
    "Ada is a manager and Bob is a clerk, or so Cy thinks.",
    "Ada is a failed manager.",
    "Ada is a trainee manager.",
    "Ada is a manager-in-training.",
    "Either Ada or Bob is a manager.",
    "It is false that Bob is a clerk and Ada is a manager.",
    "Bob denied Cy is a clerk and Ada is a manager.",
    "Suppose Ada is a manager.",
    "Rumor: Ada is a manager.",
    '"Ada is a manager," Bob lied.',
    "Ada is not a clerk or a manager.",
    "Ada is a manager; or so they say.",
    "Ada is a manager but only on paper.",
    "Ada is a manager (allegedly).",
    "It is possible that Bob is a clerk and Ada is a manager.",
    "Ada is a manager who retired in 2019.",
    "Ada is neither a clerk nor a nurse and a manager.",
]
NO_RULE_FOR_ADA = [
    "Some managers get a car.",
    "Most managers get a car.",
    "Managers may get a car.",
    "Managers will get a car.",
    "Managers used to get a car.",
    "Managers got a car.",
    "Only managers get a car.",
    "Managers get a car unless they are remote.",
    "Managers get a car, except interns.",
    "Managers get a car after five years.",
    "Senior managers get a car.",
    "Managers in Berlin get a car.",
    "Managers get a car only if they drive.",
    "Managers get a car or a bike.",
    "Managers get a car when they are promoted.",
    "Managers get a car, subject to approval.",
    "Managers get a car, provided that they drive.",
    "Bob thinks managers get a car.",
    "Bob proposed that all managers get a car.",
    "Not all managers get a car.",
    "A manager gets a car today.",
    "Managers get a car. This applies only in Berlin.",
    "Managers get a car. However, remote staff are excluded.",
    "In Berlin, managers get a car.",
    "Managers get a car and a phone if they travel.",
    "Managers get a car and they get a phone if they travel.",
    "Managers often get a car.",
    "Managers get a car, but only in Berlin.",
    "Managers get a car and a phone, but only in Berlin.",
    "Two managers get a car.",
    "The managers get a car.",
    "Managers get a car (pending approval).",
    "Managers who travel get a car.",
    "Managers, if they travel, get a car.",
    "If all managers agree, they get a car.",
    "# Myths\n\nManagers get a car.\n\n# Facts\n\n",
    "# Berlin office\n\nManagers get a car.\n\n# People\n\n",
    "Until 2019, managers get a car.",
    "Managers get a car and get a phone, subject to approval.",
    "Managers get a car; this is a myth.",
    "Managers get a car, although this was repealed.",
    "Managers get a car but this ended in 2019.",
]
IS_A = [
    "All wumpuses are tumpuses.",
    "Each wumpus is a tumpus.",
    "Any wumpus is a tumpus.",
    "A wumpus is a tumpus.",
    "Wumpuses are tumpuses.",
    "Wumpi are tumpi.",
    "Anything that is a wumpus is a tumpus.",
    "If something is a wumpus then it is a tumpus.",
    "Every wumpus is also a tumpus.",
    "A wumpus is a kind of tumpus.",
    "Wumpuses are a type of tumpus.",
    "Whatever is a wumpus is a tumpus.",
    "Every wumpus is a shy tumpus.",
    "Wumpuses and zumpuses are tumpuses.",
    "Every wumpus is both a zumpus and a tumpus.",
    "Everything that is a zumpus, a lorpus, or a wumpus is a tumpus.",
    "Only tumpuses are wumpuses.",
    "All wumpuses are always tumpuses.",
    "Something is a tumpus if it is a wumpus.",
    "All of the wumpuses are tumpuses.",
    "Every wumpus is a zumpus, and every zumpus is a tumpus.",
    "every wumpus is a tumpus.",
    "Every wumpus is a zumpus or a tumpus. Max is not a zumpus.",
    "If Max is a wumpus, he is a tumpus.",
    "Wumpuses are all tumpuses.",
    "Every single wumpus is a tumpus.",
    "Wumpuses are tumpuses too.",
    "- Every wumpus is a tumpus.\n-",
    "Rules:\n- Every wumpus is a tumpus.\nFacts:\n-",
]
TWO_YEARS = "Al is an employee. Al has 1 year of service. Employees"
CASES = [
    (
        f"{TWO_YEARS} must have at least 2 years of service to be eligible.",
        "Al is eligible.",
        "contradiction",
    ),
    (
        f"{TWO_YEARS} get a car only if they have at least 2 years of service.",
        "Al gets a car.",
        "contradiction",
    ),
    (f"{TWO_YEARS} must have at least 6 months of service to qualify.", "Al qualifies.", "neutral"),
    ("Even though Al is big, he is kind. Big, kind people are red.", "Al is red.", "entailment"),
    ("Al is known for being kind. Kind people are red.", "Al is red.", "entailment"),
    (
        "Blickies are daxes. Each dax is a fep. Feps are not hot. Sam is a blicky.",
        "Sam is not hot.",
        "entailment",
    ),
    ("Impuses are sterpuses. Sterpuses are mean. Wren is an impus.", "Wren is mean.", "entailment"),
    ("Glives are zorbs. Zorbs can fly. Fae is a glife.", "Fae can fly.", "entailment"),
    ("Wumpa are tovices. Every tovix is shy. Pip is a wumpum.", "Pip is shy.", "entailment"),
    ("Glorice are daxes. Each daxis is shy. Pip is a glorouse.", "Pip is shy.", "entailment"),
    ("Nurses must wear a badge. Al is a nurse.", "Al should wear a badge.", "entailment"),
    ("Nurses get a car, and they get a phone. Al is a clerk.", "Al gets a phone.", "neutral"),
    ("Nurses get a car, and they get a phone. Al is a nurse.", "Al gets a phone.", "entailment"),
    ("Even though young people are shy, they are bold. Al is old.", "Al is bold.", "neutral"),
    ("Anyone who is kind will be calm. Al is kind.", "Al is calm.", "entailment"),
    ("Things that are red in colour are hot. The pan is red.", "The pan is hot.", "entailment"),
    ("Zorbs eat flim. Pip is a zorb.", "Pip eats flim.", "entailment"),
    ("Zorbs have tails. Pip is a zorb.", "Pip has a tail.", "entailment"),
    ("No zorb is blue. Pip is a zorb.", "Pip is blue.", "contradiction"),
    ("Zorbs aren't shy. Pip is a zorb. Zorbs aren't red.", "Pip is shy.", "contradiction"),
    ("Zorbs do not glow. Pip is a zorb.", "Pip glows.", "contradiction"),
    (
        "Real numbers are not imaginary. Every prime number is a real number. 7 is a prime number.",
        "7 is not imaginary.",
        "entailment",
    ),
    (
        "Cats are felines. Every feline is a carnivore. Carnivores are not herbivorous. Fae is a cat.",
        "Fae is herbivorous.",
        "contradiction",
    ),
    (
        "Every wumpus is small. Each small thing is a zumpus. Max is a wumpus.",
        "Max is a zumpus.",
        "entailment",
    ),
    ("Every wumpus is a tumpus. Max is a tumpus.", "Max is a wumpus.", "neutral"),
    ("Each wumpus is a tumpus. Max is a wumpus and Sam is a zumpus.", "Sam is a tumpus.", "neutral"),
    ("Each wumpus is a tumpus. Tumpuses are shy.", "Wumpuses are shy.", "entailment"),
    ("Each wumpus is a tumpus. Tumpuses are shy.", "A wumpus is shy.", "entailment"),
    ("Each wumpus is a tumpus. Tumpuses are not shy.", "Every wumpus is shy.", "contradiction"),
    ("Each wumpus is a tumpus. Tumpuses are not shy.", "No wumpus is shy.", "entailment"),
    ("Wug are tovs. Max is a wug.", "Max is a tov.", "entailment"),
    ("Every wumpus is a tumpus.\nMax is a wumpus.\nTumpuses are shy", "Max is shy", "entailment"),
    ("Max is a wumpus and every wumpus is shy.", "Max is shy.", "entailment"),
    ("All men are mortal. Socrates is a man.", "Socrates is mortal.", "entailment"),
    (
        "Every zog is a bliss. Blisses are glasses. Glasses are red. Iris is a zog.",
        "Iris is red.",
        "entailment",
    ),
    ("Every wumpus is a tumpus. Will is a wumpus. May is a wumpus.", "May is a tumpus.", "entailment"),
    ("Every wumpus is a tumpus. James is a wumpus.", "James is a tumpus.", "entailment"),
    ("Wumpuses like cake. James is a wumpus.", "James likes cake.", "entailment"),
    (
        "Parcels over 5 kg need a signature. Parcel 7 weighs 6000 g.",
        "Parcel 7 needs a signature.",
        "entailment",
    ),
    (
        "Employees may take up to 5 days of leave. Ada is an employee.",
        "Ada may take 3 days of leave.",
        "entailment",
    ),
    (
        "Employees may take up to 5 days of leave. Ada is an employee.",
        "Ada may take 9 days of leave.",
        "neutral",
    ),
    (
        "Nurses with more than 2 years of service get a bonus. Ada is a nurse with 2 years of service.",
        "Ada gets a bonus.",
        "neutral",
    ),
    (
        "Nurses with 2 or more years of service get a bonus. Ada is a nurse with 30 months of service.",
        "Ada gets a bonus.",
        "entailment",
    ),
    ("Visitors must wear a badge. Al is a visitor.", "Al must wear a badge.", "entailment"),
    ("Interns must not sign contracts. Al is an intern.", "Al may sign contracts.", "contradiction"),
    (
        "Contractors are not allowed to enter the lab. Al is a contractor.",
        "Al can enter the lab.",
        "contradiction",
    ),
    (
        "All staff except interns get a laptop. Al is an intern. Al is staff.",
        "Al gets a laptop.",
        "contradiction",
    ),
    (
        "Nurses who are over 50 or who have a disability get a parking space. Al is a nurse. Al is 55.",
        "Al gets a parking space.",
        "entailment",
    ),
    ("If it rains, the game is cancelled. It rains.", "The game is cancelled.", "entailment"),
    ("If Tom studies, he will pass. Tom will not pass.", "Tom does not study.", "entailment"),
    (
        "An order qualifies for free shipping if its total is at least $50. Order 9 is $60.",
        "Order 9 qualifies for free shipping.",
        "entailment",
    ),
    ("Ada is a nurse. She is 40. Nurses over 30 get a bonus.", "Ada gets a bonus.", "entailment"),
    (
        "You are eligible for leave once you have worked for 6 months. Al has worked for 8 months.",
        "Al is eligible for leave.",
        "entailment",
    ),
    (
        "Any expense over $500 must be approved by a director. Expense 12 is $700.",
        "Expense 12 must be approved by a director.",
        "entailment",
    ),
    (
        "Members who have paid their dues may vote. Al is a member. Al has paid his dues.",
        "Al may vote.",
        "entailment",
    ),
    ("Children under 12 ride free. Sam is a child. Sam is 9 years old.", "Sam rides free.", "entailment"),
    (
        "If X is a parent of Y and Y is a parent of Z, then X is a grandparent of Z. "
        "Ann is a parent of Bo. Bo is a parent of Cy.",
        "Ann is a grandparent of Cy.",
        "entailment",
    ),
]
PEOPLE = "\n\nMia is 25. Mia lives in Leeds. Noah is 17. Omar is 30."
SHEET = """Full-time employees with at least 2 years of service are eligible for profit sharing.
Employees hired before 1 January 2020 get a bonus. Employees get a desk unless they work in Sales.

| Name | Department | Employment type | Years of service | Manager | Start date |
|---|---|---|---|---|---|
| Ada Lopez | Design | Full-time | 3 | Grace Liu | 2019-03-04 |
| Ben Okafor | Design | Contractor | 5 | Grace Liu | 2017-06-01 |
| Cleo Park | Sales | Full-time | 1 | Grace Liu | 2023-01-15 |
| Grace Liu | Legal | Full-time | 9 | Ada Lopez | 2014-09-01 |
"""


def label(found):
    """Of a derivation whose proof, if it has one, the checker accepts."""
    for row in found.rows:
        check_steps(row, None)
    return found.label


@pytest.mark.parametrize("fact", NO_MANAGER)
def test_a_fact_keeps_its_scope(by_rules, fact):
    assert label(by_rules(f"Managers get a car. {fact}", "Ada gets a car.")) == "neutral"


@pytest.mark.parametrize("rule", NO_RULE_FOR_ADA)
def test_no_part_of_a_rule_is_dropped(by_rules, rule):
    assert label(by_rules(f"{rule} Ada is a manager.", "Ada gets a car.")) == "neutral"


@pytest.mark.parametrize("rule", IS_A)
def test_is_a_rules_are_read_in_any_wording(by_rules, rule):
    assert label(by_rules(f"{rule} Max is a wumpus.", "Max is a tumpus.")) == "entailment"


@pytest.mark.parametrize(("premise", "statement", "right"), CASES)
def test_rules_are_applied(by_rules, premise, statement, right):
    assert label(by_rules(premise, statement)) == right


@pytest.mark.parametrize(
    ("rule", "of_mia", "of_noah"),
    [
        ("You can claim if:\n\n- you are over 18\n- you live in Leeds", "entailment", "neutral"),
        (
            "You can claim if any of these apply:\n\n- you are under 18\n- you live in York",
            "neutral",
            "entailment",
        ),
        ("You can claim if you:\n\n- are over 18, or\n- live in York", "entailment", "neutral"),
        ("To claim, you must:\n\n1. Be over 18.\n2. Live in Leeds.", "neutral", "contradiction"),
    ],
)
def test_a_lead_in_takes_its_list_of_conditions(by_rules, rule, of_mia, of_noah):
    found = [label(by_rules(rule + PEOPLE, f"{name} can claim.")) for name in ("Mia", "Noah")]
    assert found == [of_mia, of_noah]


@pytest.mark.parametrize(
    ("premise", "statement", "conditions"),
    [
        (
            "You can claim if you are over 18 and live in Leeds." + PEOPLE,
            "Omar can claim.",
            ["Omar lives in Leeds"],
        ),
        (
            "Orders ship free unless they go to Alaska. Order 7 is $5.",
            "Order 7 ships free.",
            ["Order 7 does not go to Alaska"],
        ),
        (
            "Members vote. This does not apply to students. Al is a member.",
            "Al votes.",
            ["Al is not a student"],
        ),
        ("Birds usually fly. Tweety is a bird.", "Tweety flies.", ["Tweety is not an exception"]),
    ],
)
def test_what_nobody_stated_is_a_condition(by_rules, premise, statement, conditions):
    found = by_rules(premise, statement)
    assert (found.label, list(found.open_conditions)) == ("neutral", conditions)


@pytest.mark.parametrize(
    ("statement", "right"),
    [
        ("Ada Lopez is eligible for profit sharing.", "entailment"),
        ("Ada is eligible.", "entailment"),
        ("Ben Okafor is eligible for profit sharing.", "neutral"),
        ("Cleo Park is eligible for profit sharing.", "neutral"),
        ("Grace Liu gets a bonus.", "entailment"),
        ("Ben Okafor gets a bonus.", "neutral"),
        ("Cleo Park gets a bonus.", "neutral"),
        ("Ada Lopez gets a desk.", "entailment"),
        ("Cleo Park gets a desk.", "neutral"),
    ],
)
def test_a_row_meets_conditions_for_its_own_subject_alone(by_rules, statement, right):
    assert label(by_rules(SHEET, statement)) == right


TABLES = """Orders from gold customers ship free. Employees who are certified get a key.
Only certified employees may drive.

# Orders

| Order ID | Customer | Total |
|---|---|---|
| 17 | Acme | $40 |
| 18 | Birch | $90 |

# Customers

| Customer | Tier |
|---|---|
| Acme | Gold |
| Birch | Silver |

# Staff

| Employee ID | Name |
|---|---|
| 17 | Ada Lopez |
| 18 | Ben Okafor |

# Training

| Employee ID | Certified |
|---|---|
| 17 | no |
| 18 | yes |
"""


@pytest.mark.parametrize(
    ("statement", "right"),
    [
        ("Order 17 ships free.", "entailment"),
        ("Order 18 ships free.", "neutral"),
        ("Ben Okafor gets a key.", "entailment"),
        ("Ada Lopez gets a key.", "neutral"),
        ("Ada Lopez may drive.", "contradiction"),
    ],
)
def test_a_condition_is_followed_into_another_table(by_rules, statement, right):
    assert label(by_rules(TABLES, statement)) == right


def test_a_conflict_cites_both_sides(by_rules):
    found = by_rules("Birds fly. Penguins do not fly. Penguins are birds. Pip is a penguin.", "Pip flies.")
    assert found.label == "neutral"
    assert '"Birds fly."' in found.note and '"Penguins do not fly."' in found.note


def test_a_rule_of_several_conditions_is_not_run_backwards(by_rules):
    rules = "Red things are big. Big, cold things are nice. Al is not nice. Al is cold. Bo is not big."
    assert [label(by_rules(rules, one)) for one in ("Bo is red.", "Al is big.")] == [
        "contradiction",
        "neutral",
    ]


def test_the_project_of_one_section_is_not_that_of_another(by_rules):
    rule, fact = "If the project is late, Ada is worried.", "The project is late."
    assert label(by_rules(f"# One\n\n{rule} {fact}", "Ada is worried.")) == "entailment"
    assert label(by_rules(f"# One\n\n{rule}\n\n# Two\n\n{fact}", "Ada is worried.")) == "neutral"


def test_a_limit_is_named(by_rules, monkeypatch):
    monkeypatch.setattr("nsqa.logic.theory.MAX_DEPTH", 1)
    found = by_rules("Wugs are daxes. Daxes are feps. Max is a wug.", "Max is a fep.")
    assert found.label == "neutral" and "more than 1 rules in a row" in found.note


@pytest.mark.parametrize(
    ("premise", "statement", "label"),
    [
        ("Pupils under 16 may not swim. Leo is a pupil. Leo is 13.", "Leo may swim.", "contradiction"),
        ("Interns need not wear a tie. Ada is an intern.", "Ada must wear a tie.", "contradiction"),
        ("Residents of Texas or Ohio pay tax. Ada is a resident of Ohio.", "Ada pays tax.", "entailment"),
        ("Senior nurses and doctors get a car. Ada is a doctor.", "Ada gets a car.", "neutral"),
        ("Senior nurses and doctors get a car. Ada is a senior doctor.", "Ada gets a car.", "entailment"),
        ("Project managers and directors get a car. Ada is a director.", "Ada gets a car.", "entailment"),
        ("# Section 4b Cars\n\nNurses get a car. Ada is a nurse.", "Ada gets a car.", "entailment"),
        ("Members may vote. Ada is a lapsed member.", "Ada may vote.", "neutral"),
        ("Nurses get a car. Approval is required. Ada is a nurse.", "Ada gets a car.", "neutral"),
    ],
)
def test_the_wording_of_bylaws_is_read_as_it_is_meant(by_rules, premise, statement, label):
    assert by_rules(premise, statement).label == label


@pytest.mark.parametrize(
    ("rule", "sheet", "label"),
    [
        ("Pupils with no detentions", "Pupil,Year,Detentions\nAda Roy,8,0\nBo Fox,9,2", "entailment"),
        ("Pupils with no detentions", "Pupil,Year,Detentions\nAda Roy,8,1\nBo Fox,9,0", "neutral"),
        ("Members", "Name,Type,Status\nAda Roy,Member,Active\nBo Fox,Member,Expired", "entailment"),
        ("Members", "Name,Type,Status\nAda Roy,Member,Expired\nBo Fox,Member,Active", "neutral"),
        ("Members", "Name,Type,Status\nAda Roy,Member,Pending\nBo Fox,Member,Active", "neutral"),
        ("Members", "Name,Type,Membership status\nAda Roy,Member,Pending\nBo Fox,Member,Active", "neutral"),
        ("Members", "Name,Type,Payment status\nAda Roy,Member,Pending\nBo Fox,Member,Paid", "entailment"),
        ("Managers", "Name,Role applied for,Age\nAda Roy,Manager,30\nBo Fox,Clerk,40", "neutral"),
        ("Customers who spend less than $100", "Customer,Spend\nAda Roy,$80\nBo Fox,$90", "entailment"),
        ("Customers who spend less than $100", "Customer,Spend\nAda Roy,$80\nAda Roy,$90", "neutral"),
    ],
)
def test_a_row_meets_a_condition_only_with_what_holds_of_its_subject(by_rules, rule, sheet, label):
    assert by_rules(f"{rule} get a badge.\n\n{sheet}", "Ada Roy gets a badge.").label == label
