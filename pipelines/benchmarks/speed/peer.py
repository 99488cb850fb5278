"""What a user would write in place of nsqa.

python -m pipelines.benchmarks.speed.peer LIBRARY MODEL PAIRS.jsonl

It prints a label for each pair. The model runs in fp32, in batches of 32. Nothing of nsqa is imported.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

BATCH = 32


def with_transformers(folder: str, pairs: list[list[str]]) -> Iterator[str]:
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32).eval()
    with torch.inference_mode():
        for start in range(0, len(pairs), BATCH):
            inputs = tokenizer(pairs[start : start + BATCH], padding=True, return_tensors="pt")
            yield from (model.config.id2label[best] for best in model(**inputs).logits.argmax(-1).tolist())


def with_cross_encoder(folder: str, pairs: list[list[str]]) -> Iterator[str]:
    from sentence_transformers import CrossEncoder

    model = CrossEncoder(folder, device="cpu")
    return (
        model.config.id2label[best] for best in model.predict(pairs, batch_size=BATCH).argmax(-1).tolist()
    )


if __name__ == "__main__":
    library, folder, file = sys.argv[1:]
    rows = map(json.loads, Path(file).read_text("utf-8").splitlines())
    label = {"transformers": with_transformers, "sentence-transformers": with_cross_encoder}[library]
    print(*label(folder, [[row["premise"], row["hypothesis"]] for row in rows]), sep="\n")
