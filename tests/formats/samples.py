"""Two pairs, and ways to save them."""

import io
import json

PAIRS = [("Ice melts at 0 °C.", "Ice melts."), ("Owls hunt at night.", "Owls hunt.")]
OBJECTS = [{"premise": premise, "hypothesis": hypothesis} for premise, hypothesis in PAIRS]
ROWS = "".join(f"{premise},{hypothesis}\n" for premise, hypothesis in PAIRS)
CSV = "premise,hypothesis\n" + ROWS


def jsonl(objects):
    return "".join(json.dumps(item) + "\n" for item in objects)


def xlsx(rows):
    from openpyxl import Workbook

    book, content = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def parquet(objects, metadata=None):
    from pyarrow import Table
    from pyarrow.parquet import write_table

    content = io.BytesIO()
    write_table(Table.from_pylist(objects, metadata=metadata), content)
    return content.getvalue()


def texts(pairs):
    return [(pair.premise, pair.hypothesis) for pair in pairs]
