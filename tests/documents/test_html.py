import pytest


@pytest.mark.parametrize(
    "unseen",
    [
        "<span hidden>not</span>",
        '<span style="color: red;\n DISPLAY : none">not</span>',
        '<span style="visibility:hidden">not</span>',
        '<span style="text-decoration: line-through">not</span>',
        '<style>/* x */ .a, p .old { display: none }</style><span class="old">not</span>',
        "<script>x = '<p>not</p>'\n</script>",
        "<template><b>not</b></template>",
        "<!-- not\n-->",
        "<s>not</s><del>not</del><strike>not</strike>",
        '<sup class="reference"><a href="#cite-1">[1]</a></sup>',
        '<a href="#fn1"><sup>1</sup></a>',
        "<sup>[citation needed]</sup>",
    ],
)
def test_what_is_hidden_struck_out_or_a_footnotes_mark_is_not_read(bodies, unseen):
    assert bodies("a.html", f"<p>It is {unseen} safe.</p>") == ["It is safe."]


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (
            "10<sup>3</sup> m<sup>-2</sup> CO<sub>2</sub> 2<sup>nd</sup> x<sup>k</sup>",
            ["10³ m⁻² CO₂ 2nd x^(k)"],
        ),
        ("<p>5&nbsp;&micro;g is &frac12; <b>d</b>ose<p>It is&shy;n’t", ["5 µg is ½ dose", "It isn’t"]),
        ("<div>Eve likes tea</div><div>Max likes jam</div>", ["Eve likes tea", "Max likes jam"]),
        ("Eve likes tea<br>Max likes jam<br><br>Al naps", ["Eve likes tea\nMax likes jam", "Al naps"]),
        ("<s><p>It is on Friday.</p></s><p>It is on.</p></body></html>Come.", ["It is on.", "Come."]),
        ("<style>@media print { p { display: none } } p:bad( { display: none }</style><p>Hi.", ["Hi."]),
        ("<nav><a>Home</a></nav><details><summary>More</summary>It rains.</details>", ["More", "It rains."]),
        ("<dl><dt>Owner<dd>Anna Berg<dt>Site:</dt>\n<dd>Oslo</dl>", ["Owner: Anna Berg\nSite: Oslo"]),
        ("<style>.c3{vertical-align:super}</style>10<span class=c3>3 </span>litres", ["10³ litres"]),
        ("<math><mfrac><mn>1</mn><mn>2</mn></mfrac><msup><mi>x</mi><mn>2</mn></msup></math>", ["1/2x²"]),
        ("<h2><button>Is it free?</button></h2>", ["Is it free?"]),
        ("<div>" * 5000 + "It is deep.", ["It is deep."]),
    ],
    ids=range(12),
)
def test_text_is_what_a_browser_shows(bodies, source, shown):
    assert bodies("a.htm", source) == shown


def test_each_sentence_has_its_line_in_the_file(passages):
    source = (
        '<title>Owls\n</title>\n<p\nclass="a>b">Owls hunt at\nnight.\nThey <i\n>nap</i> by day.\n<p>They fly.'
    )
    found = passages("a.html", source)
    assert [(one.line, passage.quote(one)) for passage in found for one in passage.sentences] == [
        (4, "Owls hunt at night."),
        (6, "They nap by day."),
        (8, "They fly."),
    ]


@pytest.mark.parametrize(("title", "section"), [("Owls - Wiki", ("Owls",)), ("Birds", ("Birds", "Owls"))])
def test_the_title_heads_the_page_unless_it_repeats_the_first_heading(passages, title, section):
    [passage] = passages("a.html", f"<title>{title}</title><h1>Owls</h1><p>They fly.")
    assert passage.headings == section


def test_lists_nest_and_keep_their_check_boxes(passages):
    source = "<ul><li>Anna Berg<ul><li>lives in Oslo</ul><li><input type=checkbox> Lisa signs</ul>"
    assert [(one.lead_in, one.text, one.stance) for one in passages("a.html", source)] == [
        ((), "Anna Berg", "asserted"),
        (("Anna Berg",), "lives in Oslo", "asserted"),
        ((), "Lisa signs", "not asserted"),
    ]


def test_every_cell_stands_under_its_own_header(passages):
    source = """<table><caption>Sales by shop</caption>
        <tr><th rowspan=2>City<th rowspan=2>Shop<th colspan=2>2020
        <tr><th>Spring<th>Autumn
        <tr><td rowspan=2>Oslo<td>North<td>1<td><ul><li>2<li>3</ul>
        <tr><td>South<td style="text-decoration:line-through">9<td>4
        <tr hidden><td>Bergen<td>West<td>5<td>6
        <tr><td colspan=4>All sums are in euros.</table>"""
    assert [(one.source.line, one.lead_in, one.body) for one in passages("a.html", source)] == [
        (2, (), "Sales by shop"),
        (4, ("Sales by shop",), "City: Oslo; Shop: North; 2020 Spring: 1; 2020 Autumn: 2; 3"),
        (5, ("Sales by shop",), "City: Oslo; Shop: South; 2020 Autumn: 4"),
        (7, (), "All sums are in euros."),
    ]


def test_an_infobox_is_fields_and_a_layout_table_is_prose(passages):
    box = "<table><tr><th colspan=2>Varn<tr><th>Mayor<td>Ada Quill<tr><th>River<td>Tarn</table>"
    found = passages("a.html", f"<table><tr><td><h2>Town</h2><p>It is old.<td>{box}</table>")
    assert [(one.source.section, one.text, one.columns) for one in found] == [
        (("Town",), "It is old.", ()),
        (("Town",), "Varn", ()),
        (("Town",), "Mayor: Ada Quill\nRiver: Tarn", ()),
    ]


@pytest.mark.parametrize(
    "tasks",
    [
        '<ul class="inline-task-list"><li><span>Al signs</span></li><li class="checked">Bo paid</li></ul>',
        '<ul><li><div class="checkbox checkbox-off"></div> <span>Al signs</span></li>'
        '<li><div class="checkbox checkbox-on"></div> <span>Bo paid</span></li></ul>',
    ],
)
def test_an_open_task_of_a_wiki_is_not_asserted(passages, tasks):
    found = [(one.text, one.stance) for one in passages("a.html", tasks)]
    assert found == [("Al signs", "not asserted"), ("Bo paid", "asserted")]


def test_a_section_goes_on_after_an_aside(passages):
    found = passages("a.html", "<h2>Myths</h2><aside><h2>Shop</h2>It is open.</aside><p>Bats are blind.</p>")
    assert (found[-1].source.section, found[-1].stance) == (("Myths",), "denied")


@pytest.mark.parametrize("tag", ["section", "article"])
def test_a_heading_ends_with_its_section_unless_it_is_the_title_or_stands_alone(passages, tag):
    parts = [
        "<h1>Zoo</h1>It is big.",
        "<h2>Myths</h2>Bats are blind.",
        "It is open.",
        "<h2>Fees</h2>",
        "None.",
    ]
    found = passages("a.html", "".join(f"<{tag}>{part}</{tag}>" for part in parts))
    assert [one.source.section for one in found] == [("Zoo",), ("Zoo", "Myths"), ("Zoo",), ("Zoo", "Fees")]


@pytest.mark.parametrize(
    ("name", "source", "shown"),
    [
        (
            "a.html",
            "<ol type=I start=9><li>a<li hidden>b<li><p>c<li value=49>d",
            ["IX. a", "X. c", "XLIX. d"],
        ),
        ("a.html", "<ol reversed><li>a<ul><li>b</ul><li>c</ol>d", ["2. a", "b", "1. c", "d"]),
        ("a.md", "4. a\n4. b", ["4. a", "5. b"]),
    ],
)
def test_an_ordered_list_keeps_its_numbers(bodies, name, source, shown):
    assert bodies(name, source) == shown


def test_a_form_with_two_fields_in_a_row_has_no_header(bodies):
    form = "<table><tr><td>Name:<td>Al<td>Site:<td>York<tr><td>Team:<td>Ops<td>Role:<td>cook</table>"
    assert bodies("a.html", form) == ["Name: Al\nSite: York\nTeam: Ops\nRole: cook"]
