import pytest

from nsqa.parsing import SpacyParser
from nsqa.reasoning.alignment import misreadings


def misreading(statement, *sentences):
    return misreadings([(statement, sentences)], SpacyParser())[0]


# A source, a statement that it does not support, a word of the reason, and a twin that it does support.
FAULTS = """
If the board approves, Acme will buy Initech. | Acme will buy Initech. | condition | Acme will buy Initech if the board agrees.
You pay a fee if you cancel late. | You pay a fee. | condition | Do I pay a fee?
Ask Tom if the lab has closed. | The lab has closed. | "if" | Ask Tom about the lab.
If the dam leaks, the town floods. | The dam leaks. | "if" | The town floods when the dam leaks.
Nobody knows whether Ada signed the lease. | Ada signed the lease. | whether | It is not known whether Ada signed.
Did Ada sign the lease? | Ada signed the lease. | asks | Someone asks about the lease.
Acme may close the plant. | Acme will close the plant. | may | Acme could close the plant.
Staff may work from home. | Staff work from home. | may | Staff can work from home.
Acme might sell the mill and close the plant. | Acme closed the plant. | might | Acme may close the plant.
Acme plans to buy Initech. | Acme bought Initech. | plans | Acme intends to buy Initech.
Tom claims that the dam leaked. | The dam leaked. | claims | According to Tom, the dam leaked.
Tom believes the dam leaked. | The dam leaked. | believes | Tom thinks that the dam leaked.
Ada failed to pay the rent. | Ada paid the rent. | failed | Ada did not pay the rent.
Ada denied taking the money. | Ada took the money. | denied | Ada says that she did not take the money.
There is a rumour that Ada resigned. | Ada resigned. | rumour | Ada is rumoured to have resigned.
It is false that bats are blind. | Bats are blind. | false | Bats are not blind.
It is a myth that bats are blind. | Bats are blind. | myth | Bats are not blind.
That the dam leaked was denied by the engineers. | The dam leaked. | denied | The engineers denied that the dam leaked.
Tom allegedly stole the car. | Tom stole the car. | allegedly | Tom is alleged to have stolen the car.
Ada almost won the race. | Ada won the race. | almost | Ada nearly won the race.
Mark Ellis, the former CFO, spoke. | Mark Ellis is the CFO. | ended | Mark Ellis was the CFO.
Ada used to work at Bosch. | Ada works at Bosch. | ended | Ada worked at Bosch.
Ada worked at Bosch until 2020. | Ada works at Bosch. | ended | Ada no longer works at Bosch.
Igor took metformin but stopped in June. | Igor takes metformin. | ended | Igor took metformin.
The shop will open in May. | The shop opened in May. | future | The shop opens in May.
The shop opened in May. | The shop will open in May. | past | The shop has opened.
All staff except interns get a bonus. | All staff get a bonus. | exception | All staff but interns get a bonus.
Every clerk except Tom signed the letter. | Tom signed the letter. | clerk | Tom did not sign the letter.
Idea: Move to Hamburg; Owner: Ada; Status: Rejected | The firm moves to Hamburg. | Rejected | Ada is the owner of the move.
The sister of Julia Roth works at Bosch. | Julia Roth works at Bosch. | sister | Julia Roth's sister works at Bosch.
Julia's sister works at Bosch. | Julia works at Bosch. | sister | A sister of Julia works at Bosch.
The doctor near the actor danced. | The actor danced. | doctor | The doctor danced.
Tom hired the brother of Ada. | Tom hired Ada. | brother | Tom hired Ada's brother.
Bleach and ammonia produce a toxic gas. | Bleach produces a toxic gas. | together | Bleach with ammonia produces a gas.
Acme bought Initech. | Initech bought Acme. | other way | Initech was bought by Acme.
Tom Berg was hired by Anna Berg. | Tom Berg hired Anna Berg. | other way | Anna Berg hired Tom Berg.
Ada is the teacher of Ben. | Ben is the teacher of Ada. | other way | Ada is Ben's teacher.
The firm moved from Leeds to York. | The firm moved from York to Leeds. | other way | The firm moved to York from Leeds.
If the board approves, Acme will acquire Initech. | Acme will buy Initech. | condition | Acme may buy Initech if it is approved.
Acme hopes to acquire Initech. | Acme buys Initech. | hopes | Acme wants to buy Initech.
Tom claims that Acme acquired Initech. | Acme bought Initech. | claims | Tom says that Acme bought Initech.
The sister of Julia is employed by Bosch. | Julia works at Bosch. | sister | Julia's sister works at Bosch.
The frame of the painting is a replica. | The painting is a replica. | frame | The painting's frame is a replica.
The painting is old, but the frame is a replica. | The painting is a replica. | frame | The painting is old.
The buyer of the house is a trust. | The house is a trust. | buyer | The buyer is a trust.
Tom and Ann weigh 150 kg. | Tom weighs 150 kg. | together | Ann and Tom weigh 150 kg.
Tom and Ann paid a total of $500. | Ann paid $500. | together | Tom and Ann paid $500.
Some birds swim. Some birds dive. | Some birds swim and dive. | same each time | Some birds dive.
A guest sang. A guest paid. | A guest sang and paid. | same each time | A guest paid.
She keeps a guinea pig. | She keeps a pig. | guinea pig | She has a guinea pig.
He bought two toy guns. | He bought a gun. | toy guns | He bought a toy.
Bracken is a fern. Bracken makes resin. | Resin is made by ferns. | only of | Resin is made by a fern.
Oaks are trees. Oaks bear acorns. | Trees bear acorns. | only of | Some trees bear acorns.
"""  # noqa: E501


@pytest.mark.parametrize("row", FAULTS.strip().splitlines())
def test_a_misreading_is_named_and_its_true_twin_passes(row):
    source, statement, reason, twin = row.split(" | ")
    assert reason in misreading(statement, source).reason
    assert misreading(twin, source) is None


@pytest.mark.parametrize(
    ("source", "statement"),
    [
        ("Tom said that the dam leaked.", "The dam leaked."),
        ("Ada managed to pay the rent.", "Ada paid the rent."),
        ("Ada never failed to pay the rent.", "Ada paid the rent."),
        ("Acme, which bought Initech, may close the plant.", "Acme bought Initech."),
        ("The shop opens at nine, and if it rains, we will stay in.", "The shop opens at nine."),
        ("The match will go ahead even if it rains.", "The match will go ahead."),
        ("Ada planned to resign, and she resigned in May.", "Ada resigned."),
        ("Ada works at Bosch until June.", "Ada works at Bosch."),
        ("A lever is used to lift loads.", "A lever lifts loads."),
        ("Tom's sister, Julia, works at Bosch.", "Julia works at Bosch."),
        ("The city of Oslo built a bridge.", "Oslo built a bridge."),
        ("The leaves of plants absorb light.", "Plants absorb light."),
        ("Ravi will hire Ada if the grant comes, and today it did.", "Ravi will hire Ada."),
        ("If the backup had not run, we would have lost the orders.", "The backup ran."),
        ("Ada lived in Oslo until 2018, when she moved to Porto.", "Ada lives in Porto."),
        ("Acme sold the plant to Initech.", "Initech bought the plant from Acme."),
        ("Acme announced its purchase of Initech.", "Acme will buy Initech."),
        ("Tom and Ann each paid $500.", "Tom paid $500."),
        ("Tom and Ann lifted the piano.", "Tom lifted the piano."),
        ("Some birds swim and dive. Some birds sing.", "Some birds dive and swim."),
        ("She keeps a guinea pig and a pig.", "She keeps a pig."),
        ("Ada married Tom.", "Tom married Ada."),
    ],
)
def test_a_harmless_cue_is_no_fault(source, statement):
    assert misreading(statement, source) is None


@pytest.mark.parametrize(
    ("source", "condition"),
    [
        ("If the board approves, Acme will buy Initech.", "the board approves"),
        ("Acme will buy Initech unless the vote fails.", "it is not so that the vote fails"),
        ("Acme will buy Initech, provided that the board approves.", "the board approves"),
        ("Subject to board approval, Acme will buy Initech.", "board approval"),
        ("Acme will buy Initech, subject to board approval.", "board approval"),
        ("Should the board approve, Acme will buy Initech.", "the board approve"),
        ("Once the board approves, Acme will buy Initech.", "the board approves"),
        ("Acme will buy Initech as long as the board approves.", "the board approves"),
    ],
)
@pytest.mark.parametrize("statement", ["Acme will buy Initech.", "Who will Acme buy?"])
def test_an_open_condition_is_given_in_the_words_of_the_source(source, condition, statement):
    assert misreading(statement, source).condition == condition


def test_only_a_sentence_that_states_the_condition_meets_it():
    statement, rule = "Acme will buy Initech.", "If the board approves, Acme will buy Initech."
    assert misreading(statement, rule, "The board approved on Monday.") is None
    assert misreading(statement, f"{rule} The board approved on Monday.") is None
    for other in ("The board meets on Monday.", "The board has not approved.", "The board may approve."):
        assert misreading(statement, rule, other).condition


@pytest.mark.parametrize("kind", ["moss", "mosses"])
def test_one_sort_does_not_stand_for_its_kind_in_bare_facts(kind):
    facts = "wugs are a kind of moss", "wugs make amber"
    assert "only of" in misreading(f"Amber is made by {kind}.", *facts).reason
    assert misreading("Amber is made by a moss.", *facts) is None


def test_nothing_is_parsed_where_no_rule_could_fire():
    class Recorder:
        def parse(self, texts):
            assert not list(texts)
            return iter(())

    pairs = [("Plants absorb water.", ["Green plants absorb water quickly."]), ("Ice melts.", [])]
    assert misreadings(pairs, Recorder()) == [None, None]


@pytest.mark.parametrize(
    ("fact", "unmet"),
    [
        ("Cy Marsh is a contractor with 4 years of service.", "Full-time"),
        ("Cy Marsh is a full-time employee with 1 year of service.", "at least 2 years"),
        ("Cy Marsh is a full-time employee with 5 years of service.", None),
    ],
)
def test_a_rule_applies_only_to_someone_who_is_said_to_meet_its_limits(fact, unmet):
    rule = "Full-time employees with at least 2 years of service are eligible."
    found = misreading("Cy Marsh is eligible.", rule, fact)
    assert unmet in found.reason if unmet else found is None


def test_what_must_hold_under_unless_is_the_opposite():
    found = misreading("The match will go ahead.", "The match will go ahead unless it rains.")
    assert found.condition == "it is not so that it rains"
