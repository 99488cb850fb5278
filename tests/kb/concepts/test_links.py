import pytest

from nsqa.kb.concepts.links import in_fact, in_sentence
from nsqa.records import Fact, Source


def said(triple, negated=False, sentence=None):
    text = triple.replace("|", " ")
    fact = Fact(text, *triple.split("|"), negated, sentence or text, Source("facts.tsv", 1))
    return {f"{start.name()} {relation} {end.name()}" for start, end, relation in in_fact(fact)}


@pytest.mark.parametrize(
    ("triple", "expected"),
    [
        ("A parrot|is|a bird", ["parrot is-a bird"]),
        ("parrot|is a|bird", ["parrot is-a bird"]),
        ("parrot|is a kind of|bird", ["parrot is-a bird"]),
        ("Wolves|are|a type of carnivore", ["wolf is-a carnivore"]),
        ("All red blood cells|are|living things", ["red blood cell is-a living thing"]),
        ("a predator|is|an animal that hunts", ["predator is-a animal"]),
        ("volts|are|units of voltage", ["volt is-a unit of voltage"]),
        ("CO|is|a gas", ["CO is-a gas"]),
        ("the aorta|is|part of the heart", ["aorta part-of heart"]),
        ("birds|have|feathers", ["feather held-by bird"]),
        ("an insect|has|six legs", ["leg held-by insect"]),
        ("glass|is made of|sand", ["sand held-by glass"]),
        ("a moth|is similar to|a butterfly", ["moth similar butterfly"]),
    ],
)
def test_a_relation_is_read_however_it_is_phrased(triple, expected):
    assert said(triple) == set(expected)


@pytest.mark.parametrize(
    "triple",
    [
        "ice|is|cold",
        "mammals|are|warm-blooded",
        "worms|are|eaten by birds",
        "worms|are|good for gardens",
        "Some birds|are|predators",
        "most enzymes|are|proteins",
        "It|is|a bird",
        "a virus|may be|a living thing",
        "a coin|is|a head or a tail",
        "water|is|a solid if it freezes",
        "plants|have|to grow",
        "the Moon|has|moved closer",
        "the Moon|has|an effect on tides",
        "dogs|chase|cats",
    ],
)
def test_other_facts_give_no_edge(triple):
    assert said(triple) == set()


def test_a_negated_fact_gives_no_edge():
    assert said("a whale|is|a fish", negated=True) == set()


def test_dictionary_headwords_are_not_folded_into_other_words():
    assert said("bifocals|is a kind of|glasses", sentence="bifocals: lenses") == {"bifocals is-a glasses"}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Blickets are a type of wug.", "blicket<wug"),
        ("Every dax is a small wug that glows.", "dax<small wug"),
        ("Glorps are small, furry snarfs.", "glorp<furry snarf"),
        ("Zibs are all crandles.", "zib<crandle"),
        ("Daxes are wugs too.", "dax<wug"),
        ("Daxes, like all wugs, glow.", "dax<wug"),
        ("Some wugs are called daxes.", "dax<wug"),
        ("Quibs are fish.", "quib<fish"),
        ("Mabes are considered to be jexes.", "mabe<jex"),
        ("A mabe is one kind of skorn.", "mabe<skorn"),
        ("Quaxes are a rare variety of frell.", "quax<frell"),
        ("A gorp is a wug living in rivers.", "gorp<wug"),
        ("The dax belongs to the wug family.", "dax<wug"),
        ("Lorbs fall under the category of feps.", "lorb<fep"),
        ("Grobs and trells are kinds of nizz.", "grob<nizz trell<nizz"),
        ("Tomas include kikis and boubas.", "kiki<toma bouba<toma"),
        ("Kinds of dax include the zub and the norl.", "zub<dax norl<dax"),
        ("There are two kinds of pome: tarns and velks.", "tarn<pome velk<pome"),
        ("Frells, such as vorps, eat moss.", "vorp<frell"),
        ("Tarns and other droves are green.", "tarn<drove"),
        ("If something is a thrum, then it is a sprock.", "thrum<sprock"),
        ("Anything that is a blorf is a thrum.", "blorf<thrum"),
        ("A BLICKET IS A WUG.", "blicket<wug"),
        ("A fep is not a snarf.", ""),
        ("Some feps are mips.", ""),
        ("Is a fep a mip?", ""),
        ("Tom thinks a dax is a wug.", ""),
        ("Salt and water are a mixture.", ""),
        ("Wugs are dangerous.", ""),
        ("The toys belong to Tom.", ""),
    ],
)
def test_a_sentence_about_invented_kinds_is_read_however_it_is_worded(sentence, expected):
    assert " ".join(f"{low.name()}<{high.name()}" for low, high, _ in in_sentence(sentence)) == expected
