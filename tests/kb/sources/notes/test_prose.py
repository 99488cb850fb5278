import textwrap

import pytest

SENTENCES = [
    "Barn owls hunt small mammals at night.",
    "The largest moon that circles Saturn is called Titan, and it has lakes of liquid methane.",
    "Bacteria such as E. coli divide in about 20 minutes in a warm broth.",
    "Sound moves faster in steel than in water.",
    "In the winter months Arctic foxes grow a white coat that hides them from Snowy Owls and wolves.",
    "Granite forms when magma cools slowly.",
]


@pytest.mark.parametrize("width", [36, 44, 50, 57, 60, 66, 72, 79, 80, 100, 1000])
def test_a_hard_wrapped_paragraph_gives_its_sentences_and_their_first_lines(read, width):
    text = textwrap.fill(" ".join(SENTENCES), width)
    starts = [text.replace("\n", " ").index(sentence) for sentence in SENTENCES]
    lines = [text.count("\n", 0, start) + 1 for start in starts]
    assert read("notes.txt", text).lines == list(zip(lines, SENTENCES, strict=True))


@pytest.mark.parametrize(
    "lines",
    [
        SENTENCES,
        [sentence.removesuffix(".") for sentence in SENTENCES],
        [sentence.removesuffix(".").lower().replace("e. coli", "these") for sentence in SENTENCES],
        ["ice is cold.", "steam is hot."],
        ["Water boils at 100 C.", "Carrots hold vitamin A.", "Iron rusts."],
        ["Zorbs eat flims", "Flims eat grass.", "Grass needs light"],
        ["Mars has two moons", "ice is cold", "pH measures acidity", "12 eggs make a dozen"],
        ["calcium is what bones are made of", "owls hunt at night"],
        ["a zorb is a small purple animal", "a flim is a large green plant", "zorbs eat flims."],
        [
            "Quartz is a hard mineral that is found in most kinds of sand and granite",
            "Feldspar is the most common mineral in the crust of our planet",
            "Mica splits into thin sheets.",
        ],
    ],
)
def test_one_sentence_a_line_stays_so_with_or_without_full_stops(read, lines):
    assert read("notes.txt", "\n".join(lines)).lines == list(enumerate(lines, 1))


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("Mammals are warm-\nblooded animals.", "Mammals are warm-blooded animals."),
        ("Some metals, e.g.\nIron, rust.", "Some metals, e.g. Iron, rust."),
        ("Plants need light\nand water", "Plants need light and water"),
        ("Owls hunt\nsmall mammals\nat night.", "Owls hunt small mammals at night."),
        ("Titan is a moon of\nSaturn.", "Titan is a moon of Saturn."),
    ],
)
def test_a_sentence_that_plainly_goes_on_is_joined(read, text, sentence):
    assert read("notes.txt", text).lines == [(1, sentence)]


def test_marks_that_people_type_are_understood(read):
    imported = read(
        "notes.txt",
        textwrap.dedent("""\
            Owls
            ====
            # written on the bus.
            Hunting Habits
            Owls hunt at night. Do they sleep?

            - Owls have large eyes
            * owls swallow prey whole
            3) Owls cough up pellets, which hold
               fur and bones.
            •Owls fly silently.
            Hawks hunt by day.
            -----
            ```
            print("Owls are fish.")
            ```
            https://example.org/owls
            """),
    )
    assert imported.lines == [
        (5, "Owls hunt at night."),
        (7, "Owls have large eyes"),
        (8, "owls swallow prey whole"),
        (9, "Owls cough up pellets, which hold fur and bones."),
        (11, "Owls fly silently."),
        (12, "Hawks hunt by day."),
    ]
    assert imported.skipped == {"heading": 1, "question": 1, "code block": 1, "line with no words": 1}


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Birds have:\n- feathers,\n- A beak", ["Birds have feathers", "Birds have a beak"]),
        ("Birds do not have:\n\n- teeth", ["Birds do not have teeth"]),
        ("Whales:\n- breathe air\n- are mammals", ["Whales breathe air", "Whales are mammals"]),
        ("- Owls\n  - eat mice\n- Cows\n  - eat hay", ["Owls eat mice", "Cows eat hay"]),
        ("# Plants\n- leaves absorb light", ["leaves absorb light"]),
        ("My notes:\n- ice is cold\n- sleep is needed", ["ice is cold", "sleep is needed"]),
        ("If a gas is heated:\n- it expands", ["If a gas is heated, it expands"]),
    ],
)
def test_a_list_item_is_completed_by_its_lead_in(read, text, sentences):
    assert read("notes.txt", text).texts == sentences


def test_notes_as_windows_saves_them_give_the_same(read):
    text = "Water boils at 100 °C.\nIce melts at 0 °C.\n"
    for encoding in ("cp1252", "utf-16", "utf-8-sig"):
        assert read("notes.txt", text.replace("\n", "\r\n").encode(encoding)).texts == text.splitlines()


@pytest.mark.parametrize(
    ("line", "triple"),
    [
        ("- Drossite: a black rock found in lava", ("Drossite", "is", "a black rock found in lava")),
        ("Plinth ore - an ore that contains tin", ("Plinth ore", "is", "an ore that contains tin")),
        ("Tarnite = a blue mineral", ("Tarnite", "is", "a blue mineral")),
        ("Pell: The largest moon of Zorath.", ("Pell", "is", "the largest moon of Zorath")),
    ],
)
def test_a_term_and_its_definition_make_a_statement(read, line, triple):
    assert read("notes.txt", line).triples == [triple]


@pytest.mark.parametrize(
    "line",
    [
        "Zorath: the planet has three moons",
        "Zorath: the rings contain ice",
        "Result: the ice melted",
        "Owls have one enemy: the eagle",
        "False teeth are made of resin.",
        "The myth of Orion names a constellation.",
    ],
)
def test_a_line_with_a_clause_of_its_own_is_parsed_as_it_stands(read, line):
    assert read("notes.txt", line).parsed == [line]


def test_labels_are_no_part_of_a_fact_and_tasks_are_no_facts(read):
    imported = read("notes.txt", "A: Owls eat mice.\n\nKey point 2: The sun shines.\n\nHomework: read p. 12")
    assert (imported.texts, imported.skipped) == (["Owls eat mice.", "The sun shines."], {"not asserted": 1})


@pytest.mark.parametrize(
    "notes",
    [
        "Common myths (all false):\n- Bats are blind.\n",
        "# Misconceptions\n- Bats are blind.\n",
        "True or false?\n1. Bats are blind.\n",
        "Myth: Bats are blind.\n",
    ],
)
@pytest.mark.parametrize("name", ["notes.txt", "notes.md"])
def test_what_the_notes_call_untrue_is_not_stored(read, name, notes):
    imported = read(name, f"{notes}\n- Fact: Bats can see.")
    assert imported.texts == ["Bats can see."]
    assert "Bats are blind." in " ".join(passage.text for passage in imported.passages)
