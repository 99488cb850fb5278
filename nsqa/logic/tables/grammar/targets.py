"""Which column a question asks for."""

from nsqa.logic.tables.grammar.conditions import heading_of, only
from nsqa.logic.tables.grammar.patterns import need, refuse
from nsqa.logic.tables.grammar.reader import COLUMNS, CutReader
from nsqa.logic.tables.lexicon import KINDS, stems_of
from nsqa.logic.tables.mentions import Mention
from nsqa.logic.tables.schema import Heading
from nsqa.logic.tables.values import Period


def target_of(reader: CutReader, tag: str) -> tuple[Heading, bool]:
    """The column that is asked for, and whether in the plural."""
    mentions, schema = reader.mentions, reader.schema
    is_many = bool({"are", "were"} & reader.fillers)
    names = mentions.taken("NAME")
    is_many |= any(one.is_plural for one in names)
    said = mentions.tagged(*COLUMNS, "ROWS")
    if tag in ("WHEN", "HOW", "MUCH"):
        kind = "DATES" if tag == "WHEN" else "AMOUNTS"
        own = [one for one in said if one.tag == kind][:1]
        need(tag != "HOW" or (own and own[0].sign))
        mentions.take(*own)
        heading = only([one.heading for one in own] or (schema.dates[:1] if tag == "WHEN" else schema.money))
        asks_year = any(one.tag == "WHEN" and one.words[-1].startswith("year") for one in mentions.all)
        need(not (asks_year and isinstance(heading.column.sample, Period)))
        return heading, is_many or mentions.all[0].is_plural
    if tag == "WHERE":
        near, far = schema.about(KINDS.places, kind="TEXTS"), schema.about(KINDS.regions, kind="TEXTS")
        return only(far if "from" in mentions.all[-1].lead else near or far), is_many
    if tag == "WHO":
        is_keyed_by_name = schema.key and not schema.key.is_identifier
        said = [
            one
            for one in said
            if (one.tag == "ROWS" and is_keyed_by_name) or (one.tag == "TEXTS" and _may_be_who(reader, one))
        ]
    else:
        said = [one for one in said if not _is_verb_of_subject(reader, one)]
    said = [
        one for one in said if not (one.is_verb and (one.tag == "ROWS" or reader.is_filtered(one.heading)))
    ]
    if not said:
        first = mentions.beside(mentions.all[0], 1)
        if tag == "WHICH" and first.tag in ("AMOUNTS", "DATES") and not first.is_verb and first.heading:
            return first.heading, first.is_plural  # "Which prices are over $5?"
        return _unnamed(reader, tag, is_named=bool(names)), is_many
    head = said[0]
    following = mentions.beside(head, 1)
    is_compound = said[1:2] == [following] and not (following.lead or following.is_verb)
    if is_compound and following.is_plural and not (head.is_plural or head.heading is following.heading):
        need(not (head.heading and head.heading.is_about(KINDS.agents)) and head.tag != "DATES")
        if head.heading and (head.heading.is_mostly_unique or following.tag == head.tag == "TEXTS"):
            mentions.take(head)
        head = following  # "the venue capacities"
    elif said[1:] and (
        following.tag == "OWN" or (is_compound and "the" in head.lead and reader.names_rows(head))
    ):
        head = said[1]  # "the players' heights", "the game date"
    mentions.take(head)
    heading = head.heading or schema.key or refuse()
    need(head.heading or not schema.implied(stems_of(head.words)))  # a game has no name
    if heading.is_serial and schema.name and "numbers" not in head.words:
        heading = schema.name
    need(not (names and heading.kind == "AMOUNTS"))
    if head.tag == "ROWS" or (heading.is_identifier and len(head.words) < len(heading.words)):
        need(head.lead or head.is_plural or mentions.beside(head, -1).tag != "CELL")  # "What did Acme order?"
        heading = (
            schema.key if schema.key and schema.key.words == ("name",) and heading.is_unique else heading
        )
    return heading, is_many or head.is_plural


def _unnamed(reader: CutReader, tag: str, *, is_named: bool) -> Heading:
    """Whom "who" asks for, or what "what" does."""
    schema = reader.schema
    cells = [one.heading for one in reader.mentions.all if one.tag == "CELL"]
    if tag != "WHO":
        head = reader.mentions.beside(reader.mentions.all[0], 1)
        is_named |= (
            head.tag == "CELL" and head.is_plural and head.heading is not schema.key
        )  # "which contractors"
        need(not (head.tag == "TEXTS" and not head.is_verb and reader.is_filtered(head.heading)))
        need(is_named or any(one.is_named for one in reader.conditions) or reader.has("MOST", "FEWEST"))
        if is_named and schema.name:
            return schema.name
        return schema.key or only(schema.about(KINDS.names, kind="TEXTS"))
    if schema.person:
        return schema.person
    parties = [one for one in schema.about(KINDS.parties, kind="TEXTS") if not one.is_about(["opponent"])]
    if customers := [one for one in parties if one.is_about(["customer"])]:
        need(
            not schema.about(KINDS.agents)
            or any(
                one.is_verb and one.heading and one.heading.is_about(["item", "amount"])
                for one in reader.mentions.all
            )
        )
        return only(customers)
    need(schema.key not in cells and not schema.about(KINDS.agents))
    return (
        schema.key
        if schema.key
        and not schema.key.is_identifier
        and not schema.key.is_about(["item", "title", "opponent"])
        else refuse()
    )


def _may_be_who(reader: CutReader, mention: Mention) -> bool:
    heading = heading_of(mention)
    is_thing = (
        (heading.topics or heading.is_identifier)
        and not heading.is_of_parties
        and not heading.is_about(["country"])
    )
    return not is_thing and (not mention.is_verb or heading.is_agent)


def _is_verb_of_subject(reader: CutReader, mention: Mention) -> bool:
    """As in "What costs $5?", where "What does it cost?" asks for the verb's column."""
    is_of_things = mention.tag == "TEXTS" or (
        mention.heading and mention.heading.is_about(["price", "salary", "weight"])
    )
    return mention.is_verb and not (is_of_things and {"do", "does", "did"} & reader.fillers)
