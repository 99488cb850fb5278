import textwrap

NOTES = """\
---
title: Owls
---
# Owls

**Barn owls** hunt [small mammals](https://example.org) at `night`.[^1] They
swallow them whole. Owls have ~~gills~~ <del>fins</del> <S>scales</S> lungs &amp; [[air sac|air sacs]].

- [x] Owls lay eggs
- Owlets
  - are blind at birth

> Hawks hunt by day.

```python
claim = "Owls are reptiles."
```

<!-- Owls are
plants. -->

<p>Kites <b>soar</b> on warm air.</p>

![An owl is a photo.](owl.png)

$$
E = m c^2
$$

## Feathers keep birds warm.
"""


def test_only_what_a_reader_sees_as_prose_is_imported(read):
    imported = read("owls.md", NOTES)
    assert imported.lines == [
        (6, "Barn owls hunt small mammals at night."),
        (6, "They swallow them whole."),
        (7, "Owls have lungs & air sacs."),
        (9, "Owls lay eggs"),
        (11, "Owlets are blind at birth"),
        (13, "Hawks hunt by day."),
        (22, "Kites soar on warm air."),
        (30, "Feathers keep birds warm."),
    ]
    assert imported.skipped == {"heading": 1, "code block": 2}


def test_a_table_says_something_of_each_thing_in_its_first_column(read):
    table = """\
        | Animal | Top speed | Eats | Found in | Has fur | Notes |
        |---|---|---|---|---|---|
        | **the cheetah** | 110 km/h | gazelles | Africa | yes | The cheetah purrs. |
        | frogs | - | flies | ponds | no | |
        | the dodo | | | | | |
        """
    imported = read("animals.md", textwrap.dedent(table))
    assert imported.lines == [
        (3, "the top speed of the cheetah is 110 km/h"),
        (3, "the cheetah eats gazelles"),
        (3, "the cheetah is found in Africa"),
        (3, "the cheetah has fur"),
        (3, "The cheetah purrs."),
        (4, "frogs eat flies"),
        (4, "frogs are found in ponds"),
        (4, "it is not true that frogs have fur"),
    ]
    assert [fact.text for fact in imported.facts if fact.negated] == ["it is not true that frogs have fur"]
    assert imported.skipped == {"table row with no value": 1}


def test_tables_of_triples_and_of_terms_are_read_as_such(read):
    triples = "| Subject | Predicate | Object |\n|-|-|-|\n| owls | eat | mice |\n"
    terms = "| Term | Definition |\n|-|-|\n| talon | claw that grips prey |\n"
    expected = [("owls", "eat", "mice"), ("talon", "is", "a claw that grips prey")]
    assert read("tables.md", f"{triples}\n{terms}").triples == expected
    assert read("tables.txt", f"{triples}\n{terms}").triples == expected


def test_a_rule_under_a_list_of_sentences_does_not_make_them_a_heading(read):
    assert read("n.md", "Owls eat mice\nCows eat hay\n---\n").texts == ["Owls eat mice", "Cows eat hay"]
