from nsqa.reasoning.alignment.joins import false_join
from nsqa.reasoning.reading.selection import select
from nsqa.reasoning.reading.shelves import TextShelf
from nsqa.records.passages import PASSAGE_BREAK

SECTIONS = "# Kestrel\n\nThe project is led by Anna Berg.\n\n# Falcon\n\nThe project was cancelled in May."
TABLE = (
    "| Name | Team | Boss |\n|---|---|---|\n| Ada | Tools | Cy |\n| Bo | Sales | Cy |\n| Cy | Board | Di |"
)


def selected(statement, source):
    return select(statement, TextShelf(source, is_given=True).search([statement], 10)[0], is_ranked=False)


def test_the_core_covers_the_statement_and_the_rest_is_context():
    filler = "\n\n".join(f"Room {number} has a blue door." for number in range(50))
    source = f"# Mill\n\nIt rained. Ada Quill runs the mill.\n\n# Rooms\n\n{filler}"
    source += "\n\n# Wheel\n\nThe wheel is oak."
    core, wide, rival = selected("Ada Quill runs a mill with an oak wheel.", source)
    assert core.text == "Mill: Ada Quill runs the mill. Wheel: The wheel is oak."
    assert (wide.text, rival) == ("Mill: It rained. Ada Quill runs the mill. Wheel: The wheel is oak.", None)
    assert [one.text for one in core.smaller()] == [
        "Mill: Ada Quill runs the mill.",
        "Wheel: The wheel is oak.",
    ]


def test_another_passage_that_differs_only_in_an_amount_is_a_rival():
    assert (
        selected("The fee is 10 euros.", "The fee is 10 euros.\n\nThe fee is 20 euros.").rival.text
        == "The fee is 20 euros."
    )
    assert (
        selected(
            "The fee was 10 euros in 2019.", "The fee was 10 euros in 2019.\n\nThe fee was 20 euros in 2020."
        ).rival
        is None
    )


def test_another_row_is_a_rival_only_if_it_has_the_same_key():
    rota = "| Week | Primary | Backup |\n|-|-|-|\n| 14 | Ada Quill | Bo Lind |\n| {} | Bo Lind | Ada Quill |"
    claim = "Ada Quill is primary in week 14."
    assert [selected(claim, rota.format(week)).rival is None for week in (16, 14)] == [True, False]


def test_another_file_is_read_only_if_it_is_on_the_same_subject():
    files = [
        "Orla Venn sold 60 million records.",
        "Jo Pike sold 55 million records.",
        "Venn sold no records.",
    ]
    wide = selected("Orla Venn sold over 50 million records.", PASSAGE_BREAK.join(files)).wide
    assert wide.text == f"{files[0]} {files[2]}"


def test_a_correction_brings_the_sentence_that_it_goes_on_with():
    source = "The trip costs £18.\n\nBring lunch.\n\nP.S. That was last year's price. It is £21. See you."
    assert "It is £21." in selected("The trip costs £18.", source).wide.text


def joins(statement, source):
    return false_join(statement, selected(statement, source).core.excerpts) is None


def test_sections_join_on_a_name_and_not_on_the_project():
    claim = "The project led by Anna Berg was cancelled in May."
    assert not joins(claim, SECTIONS)
    assert not joins(claim, SECTIONS.replace("# ", "# Project "))
    assert joins(claim, SECTIONS.replace("# Falcon", "# News of Kestrel"))


def test_rows_join_where_both_are_meant():
    assert not joins("Ada of Tools is in Sales.", TABLE)
    assert joins("Ada is in Tools and Bo in Sales.", TABLE)
    assert joins("Ada of Tools has a boss on the Board.", TABLE)


def test_a_name_in_a_heading_does_not_reach_into_the_section_beside_it():
    assert not joins("Kestrel was cancelled in May.", SECTIONS)
    assert joins("Kestrel was cancelled in May.", SECTIONS.replace("# Falcon", "## Status"))
