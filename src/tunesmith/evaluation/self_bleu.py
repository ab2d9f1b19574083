"""Import `tunesmith.metrics.self_bleu` instead: this file is about to go."""

from tunesmith.metrics.self_bleu import self_bleu

__all__ = ["self_bleu"]
