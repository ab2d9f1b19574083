"""DMG: Yuan et al. 2020, "Diverse Melody Generation from Chinese Lyrics via Mutual Information Maximization"."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from tunesmith.composing.dmg.tokens import START, TAGS, Spec, Vocabulary

Feedback = Callable[[int, Tensor], Tensor]
"""From a step's number and logits to the embedding that the next step reads."""

_POSTERIOR_WIDTH = 32


class Encoder(nn.Module):
    """A bidirectional LSTM. The style joins its summary of the lyrics, v, which starts the decoder."""

    def __init__(self, spec: Spec, words: int, dropout: float) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, spec.embedding)
        nn.init.normal_(self.embedding.weight, std=0.3)
        self.dropout = nn.Dropout(dropout)
        self.lstm = nn.LSTM(spec.embedding, spec.width // 4, batch_first=True, bidirectional=True)
        self.keys = nn.Linear(spec.width // 2, spec.width // 4)
        self.start = nn.Linear(spec.width // 2 + max(spec.styles, 1), spec.width)

    def forward(self, source: Tensor, style: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The memory, its attention keys, and the decoder's first hidden and cell states."""
        memory, (last, _) = self.lstm(self.dropout(self.embedding(source)))
        cell = self.start(torch.cat([last[0], last[1], style], 1))
        return memory, self.keys(memory), cell.tanh(), cell


class Decoder(nn.Module):
    """One step of an LSTM with Bahdanau attention. The style joins the context."""

    def __init__(self, spec: Spec, classes: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(classes, spec.embedding)
        self.query = nn.Linear(spec.width, spec.width // 4, bias=False)
        self.energy = nn.Parameter(torch.randn(spec.width // 4) / 2)
        self.cell = nn.LSTMCell(spec.embedding + spec.width // 2 + max(spec.styles, 1), spec.width)
        self.output = nn.Linear(spec.width, classes)

    def advance(
        self, embedded: Tensor, style: Tensor, memory: Tensor, keys: Tensor, hidden: Tensor, cell: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        attention = ((keys + self.query(hidden)[:, None]).tanh() @ self.energy).softmax(1)
        context = (attention[:, :, None] * memory).sum(1)
        hidden, cell = self.cell(torch.cat([embedded, context, style], 1), (hidden, cell))
        return self.output(hidden), hidden, cell

    def forward(self, previous: Tensor, *rest: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The step as it is exported: from the class last written to the next one's log probabilities."""
        logits, hidden, cell = self.advance(self.embedding(previous), *rest)
        return logits.log_softmax(1), hidden, cell


class Posterior(nn.Module):
    """Q: the style's logits, from a GRU over the melody's embeddings or from their mean over time."""

    def __init__(self, embedding: int, styles: int, *, recurrent: bool = True) -> None:
        super().__init__()
        self.gru = nn.GRU(embedding, _POSTERIOR_WIDTH, batch_first=True) if recurrent else None
        self.output = nn.Linear(_POSTERIOR_WIDTH if recurrent else embedding, styles)

    def forward(self, embedded: Tensor) -> Tensor:
        return self.output((self.gru(embedded)[0] if self.gru else embedded).mean(1))


class Seq2Seq(nn.Module):
    """A pitch or duration network. Every row of a batch has the same length, so nothing is padded."""

    def __init__(self, spec: Spec, vocabulary: Vocabulary, dropout: float = 0.0) -> None:
        super().__init__()
        self.spec, self.vocabulary, self.style_columns = spec, vocabulary, max(spec.styles, 1)
        self.encoder = Encoder(spec, TAGS + len(vocabulary.words), dropout)
        self.decoder = Decoder(spec, vocabulary.classes)
        self.posterior = Posterior(spec.embedding, self.style_columns, recurrent=spec.posterior == "gru")
        # The styles start alike, so that whatever parts them was learnt.
        with torch.no_grad():
            self.encoder.start.weight[:, -self.style_columns :] = 0
            self.decoder.cell.weight_ih[:, -self.style_columns :] = 0

    def forward(self, source: Tensor, style: Tensor, feedback: Feedback) -> Tensor:
        """Logits as (row, step, class), with a step for each word and tag of the source."""
        memory, keys, *state = self.encoder(source, style)
        embedded = self.decoder.embedding.weight[START].expand(len(source), -1)
        steps = []
        for step in range(source.shape[1]):
            logits, *state = self.decoder.advance(embedded, style, memory, keys, *state)
            steps.append(logits)
            embedded = feedback(step, logits)
        return torch.stack(steps, 1)
