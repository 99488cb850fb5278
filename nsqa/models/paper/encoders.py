"""A sub-fact as one vector, for NSnet's hybrid layer."""

from torch import Tensor, arange, nn

from nsqa.models.paper import glove


class AveragingEncoder(nn.Module):
    size = glove.SIZE

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        """(texts, size), from (texts, words, glove.SIZE) that are padded with zeros."""
        return vectors.sum(1) / lengths.unsqueeze(1)


class LstmEncoder(nn.Module):
    size = 100

    def __init__(self) -> None:
        super().__init__()
        self.lstm = nn.LSTM(glove.SIZE, self.size, batch_first=True)

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        states: Tensor = self.lstm(vectors)[0]
        return states[arange(len(states)), lengths - 1]


ENCODERS: dict[str, type[AveragingEncoder | LstmEncoder]] = {"average": AveragingEncoder, "lstm": LstmEncoder}
