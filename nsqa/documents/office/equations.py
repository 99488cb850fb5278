"""An Office equation (OMML) on one line: ½, x², √(a+b)."""

import re
import unicodedata
from collections.abc import Callable

from nsqa.documents.office.package import Element, switch, value
from nsqa.formats.tables.cells import scripted

_FRACTIONS = {unicodedata.normalize("NFKC", sign): sign for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"}
_MATH_LETTERS = re.compile("[\U0001d400-\U0001d7ff\u210e]+")  # how PowerPoint stores an italic x
_SCRIPTS = {"sup": "superscript", "deg": "superscript", "sub": "subscript", "lim": "subscript"}


def equation_text(element: Element, run_text: Callable[[Element], str]) -> str:
    """`run_text` gives what can be seen of a run."""

    def text(node: Element) -> str:
        if node.tag == "r":
            return _MATH_LETTERS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), run_text(node))
        if node.tag in ("del", "moveFrom") or switch(node, "phantPr/show") is False:
            return ""
        parts = [text(child) for child in node if not str(child.tag).endswith("Pr")]
        if node.tag in _SCRIPTS:
            return scripted("".join(parts), _SCRIPTS[str(node.tag)])
        return _composed(node, parts)

    return text(element)


def _composed(node: Element, parts: list[str]) -> str:
    def sign(name: str, default: str) -> str:
        given = value(node, f"{node.tag!s}Pr/{name}")
        return default if given is None else given

    match node.tag:
        case "f" if any(parts):
            fraction = _FRACTIONS.get("⁄".join(parts)) or "/".join(map(_grouped, parts))
            before = node.getprevious()
            after_digit = before is not None and "".join(map(str, before.itertext()))[-1:].isdigit()
            return f" {fraction}" if after_digit and len(fraction) > 1 else fraction
        case "rad" if any(parts):
            return f"{''.join(parts[:-1])}√{_grouped(parts[-1])}"
        case "d" if any(parts):
            return sign("begChr", "(") + sign("sepChr", "|").join(parts) + sign("endChr", ")")
        case "nary" if any(parts):
            return f"{sign('chr', '∫')}{''.join(parts[:-1])} {parts[-1]}"
        case "acc" if any(parts):
            return "".join(parts) + sign("chr", "\u0302")
    separator = {"func": " ", "mr": ", ", "m": "; ", "eqArr": "; ", "oMathPara": "\n"}.get(str(node.tag), "")
    return separator.join(filter(None, parts))


def _grouped(term: str) -> str:
    return term if re.fullmatch(r"[\w.]+|\([^()]*\)", term) else f"({term})"
