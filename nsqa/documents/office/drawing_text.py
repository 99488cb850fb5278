"""The text of a paragraph on a slide, in a chart or in a diagram (DrawingML)."""

from collections.abc import Sequence

from nsqa.documents.office.equations import equation_text
from nsqa.documents.office.package import Element, setting, value
from nsqa.documents.typeset.runs import Run, joined
from nsqa.documents.typeset.symbol_fonts import as_drawn


def drawing_text(paragraph: Element, inherited: Sequence[Element] = ()) -> str:
    """`inherited` holds the formats that its runs fall back on, nearest first."""
    runs = []
    for child in paragraph:
        if child.tag == "br":
            runs.append(Run("\n"))
        elif child.tag == "m":
            runs.append(Run(equation_text(child, lambda run: _run(run, inherited).text)))
        elif child.tag in ("r", "fld"):
            runs.append(_run(child, inherited))
    return joined(runs)


def _run(run: Element, inherited: Sequence[Element]) -> Run:
    formats = [*run.iterfind("rPr"), *inherited]
    is_clear = run.find("rPr/noFill") is not None or value(run, "rPr/solidFill/*/alpha") == "0"
    if setting(formats, ".", "strike") not in (None, "noStrike") or (
        is_clear and run.find("rPr/ln/solidFill") is None
    ):
        return Run("")
    text = as_drawn(run.findtext("t", "").replace("_x000B_", "\n"), setting(formats, "latin", "typeface"))
    rise = float((setting(formats, ".", "baseline") or "0").rstrip("%"))
    script = "superscript" if rise > 0 else "subscript" if rise < 0 else ""
    return Run(as_drawn(text, setting(formats, "sym", "typeface"), private_only=True), script)
