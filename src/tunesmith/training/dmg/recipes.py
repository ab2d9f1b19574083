"""DMG, its baselines and its ablations, as settings of one model."""

from typing import Literal

from msgspec.structs import replace

from tunesmith.composing.dmg.tokens import Spec
from tunesmith.frozen import Frozen


class Recipe(Frozen, frozen=True, omit_defaults=False):
    """A network and how it is trained.

    Attributes:
        balance: The λ of Eq. 4. At 0 there is no mutual-information term.
        mu: The μ of Eq. 5. None is teacher forcing alone.
        likelihood_style: The style that the likelihood term is given, since songs have no style labels.
        drawn: Whether each P of Eq. 3 is one drawn token, with the gradient of the whole distribution.
        centred: Whether the posterior hears each melody moved to one register.
        cantonese: Whether iComposer's Cantonese songs are trained on too, read as pinyin.
    """

    spec: Spec = Spec()
    balance: float = 0.95
    mu: float | None = 20.0
    likelihood_style: Literal["zero", "random", "inferred"] = "inferred"
    drawn: bool = True
    centred: bool = True
    cantonese: bool = False
    dropout: float = 0.3
    rate: float = 1e-2
    half_life: float = 12.0
    weight_decay: float = 0.05
    batch: int = 128
    rollouts: int = 32
    seed: int = 0

    def for_durations(self) -> "Recipe":
        """Styles belong to the pitch network, so models that differ only in them share one duration recipe."""
        spec = replace(self.spec, styles=0, posterior="linear")
        return Recipe(spec, balance=0.0, likelihood_style="zero", mu=self.mu, seed=self.seed)


_PRINTED = Recipe(likelihood_style="zero", drawn=False, centred=False)

RECIPES = {
    "dmg": Recipe(),
    "dmg-lp": Recipe(Spec(posterior="linear")),
    "icomposer": Recipe(
        Spec(styles=0, forced=False, reads="characters", lines=1), balance=0.0, mu=None, likelihood_style="zero"
    ),
    "dmg-no-mi": Recipe(balance=0.0, likelihood_style="zero"),
    "dmg-no-sampling": Recipe(mu=None),
    "dmg-no-forcing": Recipe(Spec(forced=False)),
    "dmg-k4": Recipe(Spec(styles=4)),
    "dmg-printed": _PRINTED,
    "dmg-lp-printed": replace(_PRINTED, spec=Spec(posterior="linear")),
    "dmg-all-songs": Recipe(cantonese=True),
}
