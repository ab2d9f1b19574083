"""How a model's samples on the validation lyrics are judged during training."""

from tunesmith.composing.thesis.attributes import Melodies
from tunesmith.metrics.distances import summed_mmd, transition_kl
from tunesmith.metrics.self_bleu import melody_self_bleus
from tunesmith.metrics.statistics import statistics, table_error
from tunesmith.training.loop import Figures


def closeness(samples: Melodies, truth: Melodies) -> Figures:
    """The three distances, which the models are judged by."""
    error = table_error(statistics(samples), statistics(truth))
    mmd, kl = summed_mmd(samples, truth), transition_kl(samples, truth)
    return {"table_error": error, "mmd": mmd, "kl": kl}


def curves(samples: Melodies, truth: Melodies) -> Figures:
    """`closeness`, and the Self-BLEU that the thesis's Figure 4.3 draws."""
    bleus = {f"self_bleu_{order}": value for order, value in melody_self_bleus(samples).items()}
    return closeness(samples, truth) | bleus


def score(figures: Figures, *, mmd: float, kl: float) -> float:
    """The table error with the other distances at these weights: a model that has collapsed could meet its means."""
    return figures["table_error"] + mmd * figures["mmd"] + kl * figures["kl"]
