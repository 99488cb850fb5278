"""The numbers that a program puts before headings and list items."""

_ROMAN = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]


def numeral(number: int, form: str) -> str:
    """`form` is how the first is written: 1, 01, a, A, i or I."""
    if form in ("a", "A") and 0 < number < 1000:
        return chr(ord(form) + (number - 1) % 26) * ((number + 25) // 26)
    if form in ("i", "I") and 0 < number < 1000:
        places = zip(f"{number:03}", ("cdm", "xlc", "ivx"), strict=True)
        roman = "".join(_ROMAN[int(digit)].translate(str.maketrans("ivx", signs)) for digit, signs in places)
        return roman.upper() if form == "I" else roman
    return str(number).zfill(len(form))
