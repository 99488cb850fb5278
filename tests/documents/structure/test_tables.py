import pytest

from nsqa.documents.blocks import Table
from nsqa.documents.structure.outline import passages_of


def read(rows, header_rows=None):
    cells = [row.split("|") for row in rows.split(" / ")]
    return passages_of([Table(list(enumerate(cells, 1)), header_rows)], "a", "")


@pytest.mark.parametrize(
    ("rows", "bodies"),
    [
        ("Animal|Eats / owl|mice", ["Animal: owl; Eats: mice"]),
        ("City|2019|2020 / Oslo|1,200|1,300", ["City: Oslo; 2019: 1,200; 2020: 1,300"]),
        ("|Q1|Q2 / Oslo|12|", ["Oslo; Q1: 12"]),
        (
            "City|2020||2021| / |In|Out|In|Out / Oslo|1|2|3|4",
            ["City: Oslo; 2020 In: 1; 2020 Out: 2; 2021 In: 3; 2021 Out: 4"],
        ),
        ("Oslo|1950|434,000 / Bergen|1960|116,000", ["Oslo; 1950; 434,000", "Bergen; 1960; 116,000"]),
        ("Oslo|Norway|1950 / Bern|Switzerland|1960", ["Oslo; Norway; 1950", "Bern; Switzerland; 1960"]),
        ("New Year|January 1 / May Day|May 1", ["New Year: January 1\nMay Day: May 1"]),
        ("Owner|Anna Berg / Customer|Siemens", ["Owner: Anna Berg\nCustomer: Siemens"]),
        ("Tenant|Ilse Okonjo / Floor|Third / Pets|Cat", ["Tenant: Ilse Okonjo\nFloor: Third\nPets: Cat"]),
        ("Fruit|Home Country / Kiwi|China", ["Fruit: Kiwi; Home Country: China"]),
        ("Kingdom:|Animalia / Class:|Aves", ["Kingdom: Animalia\nClass: Aves"]),
        ("Owls hunt. They nap.|Cows graze.", ["Owls hunt. They nap.", "Cows graze."]),
        ("Name|Mass|Age / |(kg)|- / Al|70|30", ["Name: Al; Mass (kg): 70; Age: 30"]),
        ("Who||Where / Name|Role|City / Al|cook|Oslo", ["Who Name: Al; Who Role: cook; Where City: Oslo"]),
        ("Ilse|Sales|Oslo / Tomas|Legal|York", ["Ilse; Sales; Oslo", "Tomas; Legal; York"]),
        ("owl|bird / cow|mammal / hen|bird", ["owl: bird\ncow: mammal\nhen: bird"]),
        ("Firstname|Lastname / Ilse|Novak", ["Firstname: Ilse; Lastname: Novak"]),
        ("Stadt|Land / Oslo|Norwegen", ["Stadt: Oslo; Land: Norwegen"]),
        ("Name|Role / Al|cook / Bo|", ["Name: Al; Role: cook", "Name: Bo"]),
    ],
)
def test_a_header_is_told_from_data_and_no_row_is_lost(rows, bodies):
    assert [passage.body for passage in read(rows)] == bodies


def test_a_header_with_no_rows_is_kept():
    assert [passage.body for passage in read("Name|Role|Site", 1)] == ["Name; Role; Site"]


def test_a_row_across_the_table_leads_into_its_part():
    found = read("Plan|Cost / Approved|Approved / Move|5 / Rejected| / Merge|9", 1)
    assert [(one.lead_in, one.text, one.stance) for one in found if one.columns] == [
        (("Approved",), "Move | 5", "asserted"),
        (("Rejected",), "Merge | 9", "not asserted"),
    ]


def test_one_column_is_a_list_under_its_name():
    assert [(one.lead_in, one.text) for one in read("Guests / Al / Bo")][1:] == [
        (("Guests",), "Al"),
        (("Guests",), "Bo"),
    ]
