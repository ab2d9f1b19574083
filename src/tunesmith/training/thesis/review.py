"""How a model's samples on the validation lyrics are judged during training."""

from tunesmith.composing.thesis.attributes import Melodies
from tunesmith.metrics.distances import summed_mmd, transition_kl
from tunesmith.metrics.self_bleu import melody_self_bleus
from tunesmith.metrics.statistics import statistics, table_error
from tunesmith.training.loop import Figures


def closeness(samples: Melodies, truth: Melodies) -> Figures:
    """The three distances, and the `score` that picks a checkpoint or a temperature.

    The table's means alone could be met by a model that has collapsed onto one typical melody, which the other two
    catch. Their weights make all three about the same size for a good model.
    """
    error = table_error(statistics(samples), statistics(truth))
    mmd, kl = summed_mmd(samples, truth), transition_kl(samples, truth)
    return {"table_error": error, "mmd": mmd, "kl": kl, "score": error + 10 * mmd + 3 * kl}


def curves(samples: Melodies, truth: Melodies) -> Figures:
    """`closeness`, and the Self-BLEU that the thesis's Figure 4.3 draws."""
    bleus = {f"self_bleu_{order}": value for order, value in melody_self_bleus(samples).items()}
    return closeness(samples, truth) | bleus
