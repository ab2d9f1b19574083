"""The thesis's models, as settings of one training task."""

from msgspec.structs import replace

from tunesmith.composing.thesis.spec import Sizes
from tunesmith.frozen import Frozen
from tunesmith.training.thesis.adversary import Loss


class Recipe(Frozen, frozen=True, omit_defaults=False):
    """Sizes and schedule.

    Attributes:
        attributes: For each branch, which of pitch (0), duration (1) and rest (2) it chooses. C-LSTM-GAN has none.
        branches: Each branch's sizes. The discriminator embeds each branch's choice at the same size.
        judge: The discriminator's projection and LSTM width.
    """

    attributes: tuple[tuple[int, ...], ...]
    branches: tuple[Sizes, ...]
    judge: tuple[int, int]
    likelihood_epochs: int = 40
    adversarial_epochs: int = 120
    likelihood_rate: float = 1e-2
    generator_rate: float = 1e-5
    discriminator_rate: float = 1e-3
    loss: Loss = "relativistic"
    batch: int = 512
    seed: int = 0

    def lasting(self, epochs: int) -> "Recipe":
        """The schedule shrunk or stretched, with its stages in proportion."""
        first = epochs * self.likelihood_epochs // (self.likelihood_epochs + self.adversarial_epochs)
        return replace(self, likelihood_epochs=first, adversarial_epochs=epochs - first)


_TBC = Recipe(((0,), (1,), (2,)), (Sizes(128, 32, 64), Sizes(64, 16, 32), Sizes(32, 8, 16)), (32, 64))
_SBC = Recipe(((0, 1, 2),), (Sizes(128, 64, 32),), (64, 32))

RECIPES = {
    "tbc-gan": _TBC,
    "tbc-mle": replace(_TBC, adversarial_epochs=0),
    "tbc-gan-standard": replace(_TBC, loss="standard"),
    "sbc-gan": _SBC,
    "sbc-mle": replace(_SBC, adversarial_epochs=0),
    "c-lstm-gan": Recipe((), (), (0, 400), 1, 2, 1e-3, 2e-4, 2e-4, "standard", 64),
}
