import numpy as np
import pytest
from nltk.translate.bleu_score import SmoothingFunction, corpus_bleu

from tunesmith.metrics.copying import Passages
from tunesmith.metrics.distances import mmd, summed_mmd, transition_kl
from tunesmith.metrics.self_bleu import self_bleu
from tunesmith.metrics.statistics import repetitions, statistics, table_error, without_drones


def melodies(seed, count=60):
    rng = np.random.default_rng(seed)
    columns = [
        60 + rng.integers(-2, 3, (count, 20)).cumsum(1),
        rng.choice([0.5, 1], (count, 20)),
        rng.choice([0, 0, 2], (count, 20)),
    ]
    return np.stack(columns, -1).astype(float)


def test_the_statistics_of_a_melody_worked_by_hand():
    melody = np.array([[[60, 1, 0], [62, 1, 0], [60, 0.5, 2], [62, 0.5, 0], [67, 2, 1]]], float)
    assert statistics(melody).tolist() == [1, 0, 7, 3, 0.6, 3, 8]


@pytest.mark.parametrize("size", [2, 3])
def test_repetitions_follow_their_definition(size):
    for tune in melodies(size)[..., 0]:
        pairs = [(i, j) for i in range(20 - 2 * size) for j in range(i + size, 20 - size)]
        assert repetitions(tune[None], size) == sum((tune[i : i + size] == tune[j : j + size]).all() for i, j in pairs)


@pytest.mark.parametrize("order", [2, 3, 4, 5])
@pytest.mark.parametrize("seed", range(3))
def test_self_bleu_agrees_with_nltk(order, seed):
    rng = np.random.default_rng(seed)
    texts = [rng.integers(4 + 6 * seed, size=rng.integers(6, 14)).tolist() for _ in range(25)]
    references = [texts[:at] + texts[at + 1 :] for at in range(10)]
    wanted = corpus_bleu(references, texts[:10], [1 / order] * order, SmoothingFunction().method1)
    assert self_bleu(texts, order, 10) == pytest.approx(wanted)


def test_distances_are_small_between_like_sets_and_large_between_unlike():
    one, other = melodies(0, 300), melodies(1, 300)
    assert abs(summed_mmd(one, other)) < 0.01 < 0.1 < summed_mmd(one + np.array([7, 0, 0]), other)
    assert transition_kl(one, other) < 0.01 < 0.5 < transition_kl(one * (2, 1, 1), other)
    assert mmd(np.ones((3, 2)), np.ones((3, 2))) == 0


def test_a_copy_is_found_in_any_key_but_not_in_another_rhythm():
    song = melodies(0, 2).reshape(40, 3)
    tries = np.stack([song[7:27] + np.array([5, 0, 1]), song[7:27] * (1, 2, 1), melodies(1)[0], song[20:]])
    assert Passages([song], 20).copy_rate(tries) == 0.5


def test_the_official_matrix_and_the_published_samples_give_the_known_rows(unpacked):
    matrix = np.load(unpacked("yu-canales-split") / "data/skipgram/dataset_matrices/test_data_matrix.npy")
    truth = matrix[:, :60].reshape(-1, 20, 3)
    assert statistics(truth) == pytest.approx([13.54, 5.82, 10.78, 5.88, 0.78, 15.59, 43.25], abs=0.006)
    assert table_error(statistics(without_drones(truth)), statistics(truth)) == pytest.approx(0.061, abs=0.001)
    found = []
    for path in unpacked("published-samples").rglob("*.npy"):
        samples = np.load(path).reshape(-1, 20, 3).astype(float)
        error = table_error(statistics(samples), statistics(truth))
        found.append((error, summed_mmd(samples, truth), transition_kl(samples, truth)))
    assert pytest.approx((0.24, 0.481, 0.223), rel=0.02) in found
    assert pytest.approx((0.071, 0.0057, 0.026), rel=0.02) in found
