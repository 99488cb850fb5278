import pytest

from nsqa.documents.structure.phrases import completed


@pytest.mark.parametrize(
    ("lead_in", "item", "sentence"),
    [
        ("Anna Berg", "manages the Kestrel project", "Anna Berg manages the Kestrel project"),
        ("Anna Berg", "Reports to Tom", "Anna Berg reports to Tom"),
        ("Anna Berg", "joined the firm in 2019", "Anna Berg joined the firm in 2019"),
        ("Anna Berg", "Tom is her deputy", ""),
        ("Anna Berg", "Works Council", ""),
        ("Groceries", "leaves of mint", ""),
        ("The kit contains none of the following:", "latex", "The kit contains no latex"),
        ("The kit has neither of these parts:", "A pump;", "The kit has no pump"),
        ("The kit contains the following items:", "A pump", "The kit contains a pump"),
        ("The kit does not contain any of the following:", "latex", "The kit does not contain latex"),
        ("The kit doesn’t:", "float", "The kit doesn’t float"),
        ("The kit does not contain all of the following:", "latex", ""),
        ("The kit contains one of the following:", "latex", ""),
        ("The kit contains at least one of:", "latex", ""),
        ("The kit contains none of:", "latex", "The kit contains no latex"),
        ("You may choose any of the following:", "tea", ""),
        ("The following people signed the lease:", "Mira Voss", "Mira Voss signed the lease"),
        ("The following metals are magnetic:", "Iron", "Iron is magnetic"),
        ("The papers on these rules are:", "the code", "The papers on these rules are the code"),
        ("Note the following:", "Iron rusts.", ""),
        ("Never:", "Share your password", "Never share your password"),
        ("What do owls eat?", "mice", ""),
    ],
)
def test_an_item_is_completed_only_where_the_lead_in_says_so_of_each(lead_in, item, sentence):
    assert completed(lead_in, item) == sentence
