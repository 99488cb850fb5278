import io
import zipfile
from pathlib import Path

import pytest

from nsqa.documents.blocks import Heading, Paragraph, Table
from nsqa.documents.office import docx
from nsqa.errors import InputError
from nsqa.formats.text import open_text

FILES = Path(__file__).parent / "files"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
NAMES = f"""xmlns:w="{WORD}" xmlns:r="{RELATIONS}"
    xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"
    xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" """


def blocks_of(path):
    with open_text(path) as text:
        return list(docx.read(text))


def texts_of(blocks):
    return [" ".join(text for _, text in block.lines) for block in blocks if isinstance(block, Paragraph)]


def package(body, **parts):
    def links(targets):
        return (
            "<Relationships>"
            + "".join(
                f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{name}"/>'
                for kind, name in targets
            )
            + "</Relationships>"
        )

    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("_rels/.rels", links([("officeDocument", "/word/document2.xml")]))
        archive.writestr("word/document2.xml", f"<w:document {NAMES}><w:body>{body}</w:body></w:document>")
        archive.writestr("word/_rels/document2.xml.rels", links((kind, f"{kind}.xml") for kind in parts))
        for kind, xml in parts.items():
            archive.writestr(f"word/{kind}.xml", f"<w:{kind} {NAMES}>{xml}</w:{kind}>")
    return content.getvalue()


@pytest.fixture
def blocks(tmp_path):
    def read(*body, **parts):
        (path := tmp_path / "notes.docx").write_bytes(package("".join(body), **parts))
        return blocks_of(path)

    return read


def r(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def p(*runs, look="", style=""):
    look = f'<w:pStyle w:val="{style}"/>{look}' if style else look
    return (
        f"<w:p><w:pPr>{look}</w:pPr>{''.join(run if run.startswith('<') else r(run) for run in runs)}</w:p>"
    )


def tc(content, look=""):
    return f"<w:tc><w:tcPr>{look}</w:tcPr>{content if content.startswith('<') else p(content)}</w:tc>"


def tr(*cells, look=""):
    content = "".join(cell if cell.startswith("<") else tc(cell) for cell in cells)
    return f"<w:tr><w:trPr>{look}</w:trPr>{content}</w:tr>"


def tbl(*rows):
    return f"<w:tbl>{''.join(rows)}</w:tbl>"


def sdt(content, look=""):
    return f"<w:sdt><w:sdtPr>{look}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def style(key, name, look="", base=""):
    return f'<w:style w:styleId="{key}"><w:name w:val="{name}"/><w:basedOn w:val="{base}"/>{look}</w:style>'


def field(code, result="", data="", inner=""):
    def mark(kind, content=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{content}</w:fldChar></w:r>'

    shown = mark("separate") + r(result) if result else ""
    return f"{mark('begin', data)}<w:r><w:instrText>{code}</w:instrText></w:r>{inner}{shown}{mark('end')}"


def test_signs_and_raised_numbers_are_kept_and_hidden_words_are_not():
    assert texts_of(blocks_of(FILES / "symbols.docx"))[1:13] == [
        "The area is 10³ square metres.",
        "The sample held 5 x 10⁶ cells.",
        "The trial enrolled 240¹² patients.",
        "The plant opened in 1998.",
        "The price is 60 euros.",
        "The code is secret.",
        "The fee is not refundable.",
        "The owner is Tom Novak.",
        "The model X-200 is sold out.",
        "The dose is 50 µg a day.",
        "The patch releases 25 µg an hour.",
        "The tank holds ½ litre.",
    ]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("text-box.docx", ["Owls hunt at night.", "Fun fact", "Cows eat grass"]),
        ("double-strike.docx", ["Whales are mammals."]),
        ("equation.docx", ["The pump stops when the pressure exceeds 12 bar."]),
    ],
)
def test_boxes_strikes_and_equations(name, expected):
    assert texts_of(blocks_of(FILES / name)) == expected


@pytest.mark.parametrize(
    ("before", "raised", "expected"),
    [
        ("5 m", "2", "5 m²"),
        ("5 metres", "2", "5 metres²"),
        ("2", "10", "2¹⁰"),
        ("10", "-3", "10⁻³"),
        ("2", "nd", "2nd"),
        ("It works.", "1,2", "It works."),
        ("patients", "12", "patients"),
    ],
)
def test_a_raised_number_is_a_power_or_marks_a_note(blocks, before, raised, expected):
    assert texts_of(blocks(p(before, r(raised, '<w:vertAlign w:val="superscript"/>')))) == [expected]


@pytest.mark.parametrize("name", ["vanish", "strike", "dstrike"])
def test_a_style_hides_text_unless_the_run_says_otherwise(blocks, name):
    styles = style("Gone", "Gone", f"<w:rPr><w:{name}/></w:rPr>") + style("Old", "Old", base="Gone")
    by_character = p("Owls ", r("never ", '<w:rStyle w:val="Old"/>'), "hunt.")
    by_paragraph = p("Bats are blind.", r("Bats fly.", f'<w:{name} w:val="false"/>'), style="Old")
    assert texts_of(blocks(by_character, by_paragraph, styles=styles)) == ["Owls hunt.", "Bats fly."]


def test_white_text_is_read_only_where_it_may_have_a_ground(blocks):
    white = '<w:color w:val="FFFFFF"/>'
    found = blocks(
        p(r("Hidden.", white)),
        p(r("Shaded.", white), look='<w:shd w:fill="000080"/>'),
        tbl(tr(tc(p(r("Boxed.", white))))),
    )
    assert texts_of(found) == ["Shaded.", "Boxed."]


def test_tracked_changes_are_accepted(blocks):
    moved = f"<w:moveFrom>{r('never ')}</w:moveFrom><w:del><w:r><w:delText>not </w:delText></w:r></w:del>"
    first = p("Owls ", moved, f"<w:ins>{r('hunt ')}</w:ins>", look="<w:rPr><w:del/></w:rPr>")
    table = tbl(tr("Bird", "Food"), tr("Emu", "fish", look="<w:del/>"), tr("Owl", "mice"))
    assert blocks(first, p(f"<w:moveTo>{r('at night.')}</w:moveTo>"), table) == [
        Paragraph([(2, "Owls hunt at night.")]),
        Table([(3, ["Bird", "Food"]), (5, ["Owl", "mice"])]),
    ]


def test_a_field_gives_its_result_and_a_link_its_words(blocks):
    nested = field("IF ", "Anna", inner=field("MERGEFIELD sex", "female"))
    entries = '<w:result w:val="1"/><w:listEntry w:val="Rome"/><w:listEntry w:val="Oslo"/>'
    choice = f"<w:ffData><w:ddList>{entries}</w:ddList></w:ffData>"
    link = f"<w:hyperlink>{r(' lives')}</w:hyperlink><w:fldSimple w:instr='REF x'>{r(' in ')}</w:fldSimple>"
    prompt = sdt(r("Click here"), "<w:showingPlcHdr/>")
    assert texts_of(blocks(p(nested, link, field("FORMDROPDOWN", data=choice), prompt))) == [
        "Anna lives in Oslo"
    ]


def test_headings_come_from_styles_and_outline_levels(blocks):
    styles = (
        style("berschrift1", "heading 1")
        + style("Mine", "Kapitel", base="berschrift1")
        + style("T2", "Titre 2")
    )
    styles += style("Title", "Title") + style(
        "Body", "Body", '<w:pPr><w:outlineLvl w:val="9"/></w:pPr>', "Mine"
    )
    body = [
        p("A", style="Title"),
        p("B", style="Mine"),
        p("C", style="T2"),
        p("D", look='<w:outlineLvl w:val="2"/>'),
        p("E", style="Body"),
    ]
    assert blocks(*body, styles=styles) == [
        Heading(1, "A", 0),
        Heading(2, "B", 1),
        Heading(3, "C", 2),
        Heading(4, "D", 3),
        Paragraph([(5, "E")]),
    ]


def test_a_paragraph_that_is_all_bold_says_so(blocks):
    found = blocks(p(r("Myths", "<w:b/>"), " "), p(r("Bats ", "<w:b/>"), "fly"))
    assert [block.is_bold for block in found] == [True, False]


def test_lists_and_check_boxes(blocks):
    def item(text, number, level=0):
        return p(text, look=f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>')

    numbering = """<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:lvlText w:val="\uf0a8"/>
        <w:rPr><w:rFonts w:ascii="Wingdings"/></w:rPr></w:lvl></w:abstractNum>
        <w:num w:numId="2"><w:abstractNumId w:val="0"/></w:num>"""
    old_box = field(
        "FORMCHECKBOX", data='<w:ffData><w:checkBox><w:default w:val="0"/></w:checkBox></w:ffData>'
    )
    body = [
        item("a", 1),
        item("b", 1, 1),
        item("c", 0),
        item("d", 2),
        p(sdt(r("☐")), " e"),
        p("☒ f"),
        p(old_box, "g"),
        p("• h"),
    ]
    found = blocks(*body, numbering=numbering)
    assert texts_of(found) == ["a", "b", "c", "☐ d", "☐ e", "☒ f", "☐g", "h"]
    assert [block.depth for block in found] == [1, 2, 0, 1, 0, 0, 0, 1]


def counted(text, number, level=0, look=""):
    return p(text, look=f'{look}<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>')


def definition(*levels):
    parts = (
        f'<w:lvl w:ilvl="{at}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for at, (start, form, text) in enumerate(levels)
    )
    anew = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    lists = (
        f'<w:num w:numId="{key}"><w:abstractNumId w:val="0"/>{own}</w:num>'
        for key, own in [(1, ""), (2, ""), (3, anew)]
    )
    return f'<w:abstractNum w:abstractNumId="0">{"".join(parts)}</w:abstractNum>{"".join(lists)}'


def test_a_clause_is_cited_by_the_number_that_word_shows(passages):
    numbering = definition((4, "decimal", "%1"), (1, "decimal", "%1.%2"), (1, "lowerRoman", "(%3)"))
    heading = '<w:outlineLvl w:val="0"/>'
    body = [
        counted("Rent", 1, 0, heading),
        counted("Rent is monthly.", 1, 1),
        counted("The tenant pays:", 1, 1),
        counted("water", 1, 2),
        counted("power", 1, 2),
        counted("Rejected proposals", 1, 0, heading),
        counted("Pets are allowed.", 1, 1),
    ]
    found = passages("a.docx", package("".join(body), numbering=numbering))
    assert [(one.source.section, one.text, one.stance) for one in found] == [
        (("4 Rent", "4.1"), "4.1 Rent is monthly.", "asserted"),
        (("4 Rent", "4.2"), "4.2 The tenant pays:", "asserted"),
        (("4 Rent", "4.2"), "(i) water", "asserted"),
        (("4 Rent", "4.2"), "(ii) power", "asserted"),
        (("5 Rejected proposals", "5.1"), "5.1 Pets are allowed.", "not asserted"),
    ]
    assert (found[3].quote(item := found[3].sentences[0]), item.completed) == (
        "power",
        "The tenant pays power",
    )


def test_lists_count_on_through_empty_items_and_tables_until_one_starts_anew(blocks):
    table = tbl(tr(tc(counted("", 2)), "Ida"))
    body = [counted("a", 1), counted("", 1), table, counted("b", 2), counted("c", 3), counted("d", 3)]
    first, table, *rest = blocks(*body, numbering=definition((1, "upperLetter", "%1.")))
    assert [first.number, table.rows[0][1][0], *(one.number for one in rest)] == [
        "A.",
        "C.",
        "D.",
        "A.",
        "B.",
    ]


def test_rows_and_cells_in_content_controls_keep_their_columns(blocks):
    rows = (
        tr("Name", "City", "Age"),
        sdt(tr("Ida", sdt(tc("Oslo")), "30")),
        tr("Rome", "40", look='<w:gridBefore w:val="1"/>'),
    )
    assert blocks(sdt(tbl(*rows))) == [
        Table([(1, ["Name", "City", "Age"]), (2, ["Ida", "Oslo", "30"]), (3, ["", "Rome", "40"])])
    ]


def test_a_header_of_two_merged_rows():
    table = next(block for block in blocks_of(FILES / "symbols.docx") if isinstance(block, Table))
    assert table.header_rows == 2
    assert table.rows[:3] == [
        (18, ["Name", "Sales", "Sales"]),
        (19, ["Name", "2022", "2023"]),
        (20, ["Ida", "10", "20"]),
    ]


def test_a_nested_table_follows_under_the_name_of_its_row(blocks):
    inner = tbl(tr("Day", "Hours"), tr("Monday", "8"))
    outer, nested, after = blocks(tbl(tr("Name", "Shifts"), tr("Ida", tc(inner + p()))), p("Done."))
    assert outer.rows == [(1, ["Name", "Shifts"]), (2, ["Ida", ""])]
    assert nested == Table([(2, ["Day", "Hours"]), (2, ["Monday", "8"])], caption="Ida")
    assert after.lines == [(3, "Done.")]


def test_a_text_box_that_is_stored_twice_is_read_once(blocks):
    box = f"<w:txbxContent>{p('Cows eat grass.')}</w:txbxContent>"
    both = f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>"
    both += f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    found = blocks(p("Owls ", f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>", "hunt."))
    assert texts_of(found) == ["Owls hunt.", "Cows eat grass."]


@pytest.mark.parametrize("kind", ["footnote", "endnote"])
def test_a_note_follows_the_list_that_its_paragraph_opens(blocks, kind):
    notes = "".join(
        f'<w:{kind} w:id="{key}">{p(f"<w:r><w:{kind}Ref/></w:r>", text)}</w:{kind}>'
        for key, text in enumerate(["Unused.", " Since 1998.", "Deleted."])
    )
    marks = f'<w:r><w:{kind}Reference w:id="1"/></w:r><w:del><w:r><w:{kind}Reference w:id="2"/></w:r></w:del>'
    found = blocks(p("The kit has", marks, ":"), p("• gloves"), p("It is free."), **{f"{kind}s": notes})
    assert [block.lines[0] for block in found] == [
        (1, "The kit has:"),
        (2, "gloves"),
        (1, "Since 1998."),
        (3, "It is free."),
    ]


def test_headers_and_footers_are_read_once_without_page_numbers(blocks):
    section = '<w:sectPr><w:headerReference w:type="default" r:id="header"/>'
    section += '<w:footerReference w:type="default" r:id="footer"/></w:sectPr>'
    footer = p("Kestrel Ltd\tPage ", field("PAGE", "1"), " of ", field("NUMPAGES", "9"))
    found = blocks(p("Owls hunt.", look=section), section, header=p("Valid from 2024."), footer=footer)
    assert texts_of(found) == ["Valid from 2024.", "Kestrel Ltd", "Owls hunt."]


def test_smartart_is_a_nested_list(blocks):
    points = "".join(f"<pt modelId='{text}'><t>{p(text)}</t></pt>" for text in ("Ida", "Anna", "Tom"))
    links = "<cxn srcId='0' destId='Anna'/><cxn srcId='Anna' destId='Ida' srcOrd='1'/>"
    links += "<cxn srcId='Anna' destId='Tom' srcOrd='0'/><cxn type='presOf' srcId='Tom' destId='Ida'/>"
    model = f"<ptLst><pt modelId='0' type='doc'/>{points}</ptLst><cxnLst>{links}</cxnLst>"
    graphic = "<inline><graphic><graphicData><relIds r:dm='data'/></graphicData></graphic></inline>"
    found = blocks(p(f"<w:r><w:drawing>{graphic}</w:drawing></w:r>"), data=model)
    assert [(block.lines[0][1], block.depth) for block in found] == [("Anna", 1), ("Tom", 2), ("Ida", 2)]


def test_the_strict_form_of_the_standard_reads_alike(blocks, monkeypatch):
    strict = NAMES.replace(WORD, "http://purl.oclc.org/ooxml/wordprocessingml/main")
    monkeypatch.setitem(
        globals(),
        "NAMES",
        strict.replace(RELATIONS, "http://purl.oclc.org/ooxml/officeDocument/relationships"),
    )
    section = '<w:sectPr><w:headerReference r:id="header"/></w:sectPr>'
    assert texts_of(blocks(p("Owls hunt."), section, header=p("Notes"))) == ["Notes", "Owls hunt."]


def m(tag, *parts):
    content = "".join(part if part.startswith("<") else f"<m:r><m:t>{part}</m:t></m:r>" for part in parts)
    return f"<m:{tag}>{content}</m:{tag}>"


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([m("f", m("num", "a+b"), m("den", "2"))], "(a+b)/2"),
        (["2", m("f", m("num", "3"), m("den", "16"))], "2 3/16"),
        ([m("sSup", m("e", "10"), m("sup", "6"))], "10⁶"),
        ([m("sSub", m("e", "x"), m("sub", "max"))], "x_(max)"),
        ([m("rad", m("deg"), m("e", "x+1"))], "√(x+1)"),
        (["2", m("d", m("e", "x-1"))], "2(x-1)"),
        (["1", "<m:r><w:rPr><w:strike/></w:rPr><m:t>5</m:t></m:r>", "2"], "12"),
    ],
)
def test_an_equation_is_written_on_one_line(blocks, parts, expected):
    assert texts_of(blocks(p(m("oMath", *parts)))) == [expected]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        *((content, "cannot be read as DOCX") for content in (b"", b"Owls eat mice.", b"PK\x03\x04")),
        (package(p("Owls hunt."))[:-40], "cannot be read as DOCX"),
        (package('<w:altChunk r:id="page"/>'), "holds another file.*Save it again from Word"),
        (package("<w:p>"), "cannot be read as DOCX"),
        (package(tbl(tr(tc("a", '<w:gridSpan w:val="999999999"/>')))), "over 1000 columns"),
        (
            b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
            "locked with a password, or is in Word's old format",
        ),
    ],
    ids=["empty", "text", "signature", "cut short", "unmerged", "bad XML", "wide table", "password"],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(tmp_path, content, cause):
    (path := tmp_path / "notes.docx").write_bytes(content)
    with pytest.raises(InputError, match=rf"notes\.docx: .*{cause}"):
        blocks_of(path)


def test_a_file_written_by_word(data):
    found = blocks_of(data / "documents" / "word_sample.docx")
    assert [block.level for block in found if isinstance(block, Heading)] == [0, 1, 2]
    assert sum(isinstance(block, Paragraph) and block.depth == 1 for block in found) == 9
    (table,) = (block for block in found if isinstance(block, Table))
    assert [cells[2] for _, cells in table.rows[1:]] == ["50", "150", "200"]
