"""The baseline that a network must beat: an interpolated Kneser–Ney n-gram model."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from random import Random

Context = tuple[Hashable, ...]

_DISCOUNT = 0.85


class KneserNey:
    """Fitted on (context, outcome) pairs. A context lists what matters most first, and backs off from its end."""

    def __init__(self, observations: Iterable[tuple[Context, Hashable]], outcomes: int) -> None:
        self._outcomes = outcomes
        counts: defaultdict[Context, Counter[Hashable]] = defaultdict(Counter)
        for context, outcome in observations:
            # A shorter context counts the longer ones in which the outcome was seen, not the times.
            for length in range(len(context), -1, -1):
                counts[context[:length]][outcome] += 1
                if counts[context[:length]][outcome] > 1:
                    break
        self._counts = {context: (seen, seen.total()) for context, seen in counts.items()}

    def draw(self, context: Context, rng: Random) -> Hashable:
        """An outcome that was seen: from the longest known context, less the share that it passes to shorter ones."""
        for length in range(len(context), 0, -1):
            seen, total = self._counts.get(context[:length], (Counter(), 0))
            if rng.random() * total > _DISCOUNT * len(seen):
                return rng.choices(list(seen), [count - _DISCOUNT for count in seen.values()])[0]
        seen, _ = self._counts[()]
        return rng.choices(list(seen), list(seen.values()))[0]

    def nats(self, context: Context, outcome: Hashable) -> float:
        probability = 1 / self._outcomes
        for length in range(len(context) + 1):
            if context[:length] not in self._counts:
                break
            seen, total = self._counts[context[:length]]
            probability = (max(seen[outcome] - _DISCOUNT, 0) + _DISCOUNT * len(seen) * probability) / total
        return -math.log(probability)
