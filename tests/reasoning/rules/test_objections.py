import time

import pytest

from nsqa.logic.english.caveats import amendment_in

CARS = (
    "# Cars\n\nManagers get a company car.\n\n# People\n\nAda is a manager. Ben is a manager.\n\n# {}\n\n{}"
)
SHEET = """# Bonus

Full-time employees get a bonus.

# Staff

| Name | Department | Employment type | Status |
|---|---|---|---|
| Ada Lopez | Design | Full-time | Active |
| Ben Okafor | Sales | Full-time | Active |
| Cleo Park | Design | Full-time | Resigned |

# Exceptions

Employees in Sales are excluded from the bonus scheme.
"""


def labels(by_rules, note, heading="Notes"):
    premise = CARS.format(heading, note)
    return [by_rules(premise, f"{name} gets a company car.").label for name in ("Ada", "Ben")]


@pytest.mark.parametrize(
    "note",
    [
        "Ada left in May.",
        "Ada has left the company.",
        "Ada resigned last week.",
        "Ada was demoted.",
        "Ada is suspended.",
        "Ada is now suspended.",
        "Ada was suspended and has not been reinstated.",
        "Ada was fired and was never rehired.",
        "Notwithstanding the above Ada is excluded from the car scheme.",
        "Notwithstanding section 2: Ada is excluded from the car scheme.",
        "Ada is banned from the car scheme.",
        "Ada has a warning. No car is given to managers with a warning.",
        "Ada has a warning. Managers with a warning forfeit the car.",
        "Ada is on probation. Notwithstanding the above, staff on probation get nothing.",
        "Ada declined the company car.",
        "Ada is a director. Directors get a driver instead of a company car.",
        "Ben is a director. From June, only directors get a company car.",
        "Ada is no longer a manager.",
        "Ada no longer works here.",
        "Ada is a former manager.",
        "Ada's contract ended in June.",
        "In May, Ada left the company.",
        "Ada's last day was 3 March.",
        "Everyone except Ada gets a car.",
        "Ada is not covered.",
        "Cy and Ada are exempt from the car policy.",
        "The company car policy does not apply to Ada.",
        "Ada is an intern. Interns are not eligible for a company car.",
        "Ada is excluded from the new company car.",
        "Ada is on probation. Staff on probation do not get a car.",
    ],
)
def test_a_sentence_elsewhere_takes_a_rule_back_for_one_case(by_rules, note):
    assert labels(by_rules, note) == ["neutral", "entailment"]


@pytest.mark.parametrize(
    "note",
    [
        "The company car scheme was discontinued in 2024.",
        "Company cars are no longer offered.",
        "We no longer offer company cars.",
        "The board voted to abolish company cars.",
        "The company car is replaced by a travel card.",
        "The company car scheme ends on 1 June 2025.",
        "The minimum service for a company car is now 2 years.",
    ],
)
def test_a_repeal_elsewhere_takes_a_rule_back_for_all_and_is_cited(by_rules, note):
    found = by_rules(CARS.format("Notes", note), "Ben gets a company car.")
    assert found.label == "neutral" and note in found.note


@pytest.mark.parametrize(
    ("heading", "note"),
    [
        ("Notes", "Ada left her badge at the desk."),
        ("Notes", "Ada left early on Friday."),
        ("Notes", "Ada's sister resigned."),
        ("Notes", "Ada fired Cy."),
        ("Notes", "Ada will leave in May."),
        ("Notes", "Ada quit smoking."),
        ("Notes", "Ada is not covered by the dental plan."),
        ("Notes", "Interns are excluded from the car park."),
        ("Notes", "Fuel is not covered by the car policy."),
        ("Notes", "The gym scheme was discontinued."),
        ("Notes", "The car park was replaced by a garden."),
        ("Notes", "From June, directors get a company car."),
        ("Notes", "Ada declined the invitation."),
        ("Notes", "Ada was suspended and then reinstated."),
        ("Notes", "Ada is fired up about the launch."),
        ("Gym", "Staff may use the gym. Interns are excluded from this."),
    ],
)
def test_a_sentence_on_another_matter_takes_nothing_back(by_rules, heading, note):
    assert labels(by_rules, note, heading) == ["entailment", "entailment"]


def test_a_group_that_is_left_out_must_be_ruled_out(by_rules):
    premise = CARS.format("Notes", "Interns are excluded from this. Ada is not an intern.")
    ada, ben = (by_rules(premise, f"{name} gets a company car.") for name in ("Ada", "Ben"))
    assert (ada.label, ben.label, ben.open_conditions) == ("entailment", "neutral", ("Ben is not an intern",))


def test_a_rule_that_is_kept_for_some_needs_the_case_to_be_one_of_them(by_rules):
    premise = CARS.format("Notes", "The car scheme is only for staff in Berlin. Ada is in Berlin.")
    ada, ben = (by_rules(premise, f"{name} gets a company car.") for name in ("Ada", "Ben"))
    assert (ada.label, ben.label, ben.open_conditions) == ("entailment", "neutral", ("Ben is in Berlin",))


def test_a_row_rules_an_exclusion_out_or_says_that_its_subject_left(by_rules):
    found = [
        by_rules(SHEET, f"{name} gets a bonus.").label for name in ("Ada Lopez", "Ben Okafor", "Cleo Park")
    ]
    assert found == ["entailment", "neutral", "neutral"]


@pytest.mark.parametrize(
    ("premise", "statement"),
    [
        ("Residents may vote. Ada is a resident. Ada retired in May.", "Ada may vote."),
        ("Nurses who retired get a pension. Ada is a nurse. Ada retired.", "Ada gets a pension."),
        ("# Proposals\n\nProposals must be signed. Plan 7 is a proposal.", "Plan 7 must be signed."),
    ],
)
def test_what_a_rule_expects_is_no_objection(by_rules, premise, statement):
    assert by_rules(premise, statement).label == "entailment"


@pytest.mark.parametrize("heading", ["Proposals, not yet approved", "Draft", "Under discussion"])
def test_a_rule_that_is_not_in_force_is_not_applied(by_rules, heading):
    found = by_rules(f"Ada is a manager.\n\n# {heading}\n\nManagers get a car.", "Ada gets a car.")
    assert found.label == "neutral" and heading in found.open_conditions[0]


def test_an_archived_rule_is_not_read(by_rules):
    premise = "Ada is a manager.\n\n# Archive\n\nManagers get a car."
    assert by_rules(premise, "Ada gets a car.").label == "neutral"


SABBATICALS = """# Sabbatical

Employees with at least 5 years of service get a sabbatical.

# People

Ada is an employee with 6 years of service. Ben is an employee with 9 years of service.

# Amendments

"""


@pytest.mark.parametrize(
    ("note", "of_ada"),
    [
        ("From 1 March 2025, the service requirement for a sabbatical is raised to 7 years.", "neutral"),
        ("The board raised the sabbatical threshold from 5 to 7 years.", "neutral"),
        ("From 2025, employees with at least 7 years of service get a sabbatical.", "neutral"),
        ("Employees now need 7 years to get a sabbatical.", "neutral"),
        ("Instead of 5 years, employees now need 7 years to get a sabbatical.", "neutral"),
        ("The service requirement for a sabbatical is now seven years.", "neutral"),
        ("The service requirement for a sabbatical has now been raised to 7 years.", "neutral"),
        ("The service requirement for a sabbatical, formerly 5 years, is now 7 years.", "neutral"),
        ("The sabbatical is now open to two more teams.", "entailment"),
        ("In 2020, the service requirement for a sabbatical was raised to 5 years.", "entailment"),
        ("The service requirement for a pension was raised to 7 years.", "entailment"),
    ],
)
def test_an_amended_threshold_takes_back_only_the_cases_that_fail_it(by_rules, note, of_ada):
    found = [by_rules(SABBATICALS + note, f"{name} gets a sabbatical.").label for name in ("Ada", "Ben")]
    assert found == [of_ada, "entailment"]


def test_one_who_meets_a_new_threshold_does_not_carry_another(by_rules):
    premise = SABBATICALS + "The service requirement for a sabbatical is raised to 7 years."
    assert by_rules(premise, "Ada gets a sabbatical and Ben gets a sabbatical.").label == "neutral"


def test_a_long_sentence_with_a_line_break_is_read_quickly():
    start = time.process_time()
    assert amendment_in("it is now 1 " * 1000 + "day\nlong").what == "it"
    assert time.process_time() - start < 2


@pytest.mark.parametrize(
    "note", ["From 2025, employees get 28 days of leave.", "Annual leave was increased to 28 days in March."]
)
def test_an_amended_amount_is_not_proved_from_the_old_rule(by_rules, note):
    premise = f"# Leave\n\nEmployees get 25 days of leave. Ada is an employee.\n\n# Update\n\n{note}"
    found = by_rules(premise, "Ada gets 25 days of leave.")
    assert found.label == "neutral" and note in found.note


@pytest.mark.parametrize(("number", "label"), [(4, "neutral"), (5, "entailment")])
def test_a_repeal_may_name_a_rule_by_its_number(by_rules, number, label):
    premise = "# Article 4. Officers\n\nOfficers get a key. Ada is an officer.\n\n# Amendments\n\n"
    assert by_rules(f"{premise}Article {number} is deleted.", "Ada gets a key.").label == label


@pytest.mark.parametrize(
    ("note", "of_ada"),
    [
        ("Members over 65 pay half.", "neutral"),
        ("For members over 65, the fee is $60.", "neutral"),
        ("For members over 65, the gym opens early.", "entailment"),
    ],
)
def test_a_special_rate_takes_the_general_amount_back_for_its_group(by_rules, note, of_ada):
    premise = (
        f"# Fees\n\nMembers pay $100. {note}\n\n# People\n\nAda is a member. Ada is 70. Ben is a member."
    )
    assert [by_rules(premise, f"{name} pays $100.").label for name in ("Ada", "Ben")] == [
        of_ada,
        "entailment",
    ]
