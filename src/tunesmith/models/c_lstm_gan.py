"""C-LSTM-GAN (Yu, Srivastava and Canales 2019): LSTMs that emit and judge continuous, standardised triplets."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from tunesmith.composing.thesis.encoder import DIMENSIONS
from tunesmith.composing.thesis.spec import ContinuousSpec
from tunesmith.models.lstm_gan import Noise, Relaxed, Soft


class ContinuousGenerator(nn.Module):
    """Lyrics are (note, feature, window), and triplets (note, window, 3)."""

    def __init__(self, spec: ContinuousSpec) -> None:
        super().__init__()
        self.noise = spec.noise
        self.intake = nn.Linear(2 * DIMENSIONS + spec.noise, spec.width)
        self.lstm = nn.LSTM(spec.width, spec.width, 2)
        self.output = nn.Linear(spec.width, 3)

    def forward(self, lyrics: Tensor, uniform: Tensor) -> Tensor:
        inputs = torch.cat([lyrics.transpose(1, 2), uniform], dim=2)
        return self.output(self.lstm(self.intake(inputs).relu())[0])

    def loss(self, lyrics: Tensor, truth: Tensor) -> Tensor:
        """The squared error that it is pre-trained on. `truth` is (attribute, note, window)."""
        return nn.functional.mse_loss(self._draw(lyrics).float(), truth.permute(1, 2, 0))

    def relax(self, lyrics: Tensor, _beta: float, _noise: Noise) -> Relaxed:
        """Its output is continuous already."""
        return [[Soft(note) for note in self._draw(lyrics)]]

    def _draw(self, lyrics: Tensor) -> Tensor:
        return self(lyrics, torch.rand(len(lyrics), lyrics.shape[2], self.noise, device=lyrics.device))


class ContinuousDiscriminator(nn.Module):
    """As `lstm_gan.Discriminator`, but it reads the triplets themselves."""

    def __init__(self, spec: ContinuousSpec) -> None:
        super().__init__()
        self.lstm = nn.LSTM(3 + 2 * DIMENSIONS, spec.width, 2)
        self.output = nn.Linear(spec.width, 1)

    def tables(self) -> list[Tensor]:
        return [torch.eye(3, device=self.output.weight.device)]

    def embed(self, truth: Tensor, _tables: Sequence[Tensor]) -> Tensor:
        return truth.transpose(0, 1)

    def forward(self, melodies: Tensor, lyrics: Tensor) -> Tensor:
        inputs = torch.cat([melodies, lyrics], dim=1).transpose(1, 2)
        return self.output(self.lstm(inputs)[0].mean(0))[:, 0].float()
