"""Whether a classifier can tell sets of melodies apart."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import StratifiedGroupKFold, cross_val_predict

from tunesmith.corpus.record import Record
from tunesmith.evaluation.songcraft.excerpts import Floats, Notes, excerpts, feature_matrix
from tunesmith.theory import METERS

FOLDS = 5
LEAST_EXCERPTS = 400


class Side(NamedTuple):
    """Excerpts, and the song that each is from."""

    parts: Sequence[Notes]
    songs: Sequence[str]


def side_of(records: Sequence[Record]) -> Side:
    """Excerpts in 4/4, overlapping no more than it takes to get enough of them."""
    for hop in (8, 4, 2, 1):
        found = [(part, r.song) for r in records if r.meter == METERS[0] for part in excerpts(r, METERS[0], hop)]
        if len(found) >= LEAST_EXCERPTS:
            break
    return Side([part for part, _ in found], [song for _, song in found])


def tell_apart(*sides: Side) -> float | None:
    return balanced_accuracy([feature_matrix(side.parts, METERS[0]) for side in sides], [side.songs for side in sides])


def balanced_accuracy(sets: Sequence[Floats], songs: Sequence[Sequence[str]]) -> float | None:
    """Over five folds, with all of a song's rows in one. None where a set has fewer songs than there are folds."""
    if min(len(set(each)) for each in songs) < FOLDS:
        return None
    labels = np.repeat(np.arange(len(sets)), list(map(len, sets)))
    classifier = HistGradientBoostingClassifier(class_weight="balanced", random_state=0)
    groups = [song for each in songs for song in each]
    guesses = cross_val_predict(classifier, np.concatenate(sets), labels, groups=groups, cv=StratifiedGroupKFold(FOLDS))
    return float(balanced_accuracy_score(labels, guesses))
