"""Fonts that draw a sign where others draw a letter: the "m" of Symbol is µ."""

_SYMBOL_ROWS = {
    0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼",
    0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫",
}
_SIGNS = {
    "symbol": {start + at: sign for start, row in _SYMBOL_ROWS.items() for at, sign in enumerate(row)},
    "wingdings": dict(
        zip(b"JKLlnoqvx\xa7\xa8\xd8\xdf\xe0\xe7\xe8\xfb\xfc\xfd\xfe", "☺😐☹●■☐❑❖☒▪☐➢←→←→✗✓☒☑", strict=True)
    ),
    "wingdings 2": dict(zip(b"OPQRST\xa3", "✗✓☒☑☒☒☐", strict=True)),
}
_PRIVATE = 0xF000  # where Windows puts the same signs
_PRIVATE_TABLES = {
    font: {_PRIVATE + at: sign for at, sign in signs.items()} for font, signs in _SIGNS.items()
}
_TABLES = {font: signs | _PRIVATE_TABLES[font] for font, signs in _SIGNS.items()}


def as_drawn(text: str, font: str | None, *, private_only: bool = False) -> str:
    """With `private_only`, the font draws only the characters of Unicode's private area."""
    table = (_PRIVATE_TABLES if private_only else _TABLES).get((font or "").lower())
    return text.translate(table) if table else text
