"""The headings and tables of a statement, as a language model writes them. They are read as a document's."""

import re
from bisect import bisect

from nsqa.documents import text_document
from nsqa.language.words import all_words, content_words
from nsqa.reasoning.asides import is_aside, narrows
from nsqa.reasoning.sentences import ENDED_LINE
from nsqa.records import Passage, Span

_BOLD_LINE = re.compile(r"^\*\*([^*]*[^*.:!])\*\*\s*$")


class Layout:
    def __init__(self, text: str, source: str) -> None:
        self.rows: dict[Span, str] = {}
        """What each says, with its header."""
        self.headings: list[Span] = []
        """With the headers of tables. One that is a sentence, or has nothing under it, stays in the prose."""
        self.prose = text
        """The text with those blanked out."""
        self._sections: dict[int, tuple[str, ...]] = {0: ()}
        lines = list(ENDED_LINE.finditer(text)) if "\n" in text else []
        self._known = frozenset(content_words(source) if lines else ())
        plain = [_BOLD_LINE.sub(r"###### \1", one[1]).replace("**", "") for one in lines]
        opened, titles, columns = dict[int, list[Passage]](), set[str](), set[str]()
        for passage in text_document("\n".join(plain)).passages if lines else ():
            opened.setdefault(passage.source.line, []).append(passage)
            titles.update(passage.source.section)
            columns.update(all_words(" ".join(passage.columns)))
        for number, (line, words) in enumerate(zip(lines, plain, strict=True), 1):
            if own := opened.get(number):
                self._sections[line.start()] = own[0].source.section
                if not own[0].columns:
                    continue
                cells = "; ".join(one.body for one in own).removesuffix(".")
                lead_in = (one for one in own[0].lead_in if not is_aside(one, source))
                self.rows[line.span(1)] = " ".join([*lead_in, f"{cells}."])
            elif words.strip("# ") in titles or ("|" in words and columns.issuperset(all_words(words))):
                self.headings += [line.span(1)] * bool(all_words(words))
            else:
                continue
            self.prose = self.prose[: line.start()] + " " * len(line[1]) + self.prose[line.end(1) :]

    def setting(self, start: int, sentence: str) -> str:
        """The headings over the sentence that starts there, as far as they add to it."""
        starts = list(self._sections)
        section = self._sections[starts[bisect(starts, start) - 1]]
        return "".join(f"{one.rstrip(':')}: " for one in section if narrows(one, sentence, self._known))
