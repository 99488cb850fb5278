"""The data that flows between layers: frozen records whose fields are the keys of the JSON output."""

from nsqa.records.facts import MAX_SUB_FACTS as MAX_SUB_FACTS
from nsqa.records.facts import ClauseType as ClauseType
from nsqa.records.facts import Fact as Fact
from nsqa.records.facts import Hit as Hit
from nsqa.records.facts import SubFact as SubFact
from nsqa.records.passages import Passage as Passage
from nsqa.records.passages import PassageSentence as PassageSentence
from nsqa.records.passages import Stance as Stance
from nsqa.records.results import Answer as Answer
from nsqa.records.results import Evidence as Evidence
from nsqa.records.results import Explained as Explained
from nsqa.records.results import Label as Label
from nsqa.records.results import ScoredChoice as ScoredChoice
from nsqa.records.results import ScoredSubFact as ScoredSubFact
from nsqa.records.results import Scores as Scores
from nsqa.records.results import Support as Support
from nsqa.records.results import Verdict as Verdict
from nsqa.records.text import Choice as Choice
from nsqa.records.text import Claim as Claim
from nsqa.records.text import Pair as Pair
from nsqa.records.text import Question as Question
from nsqa.records.text import Record as Record
from nsqa.records.text import Source as Source
from nsqa.records.text import Span as Span
from nsqa.records.text import overlap as overlap
