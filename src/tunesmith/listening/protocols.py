"""What each paper asks its listeners."""

from tunesmith.frozen import Frozen


class Question(Frozen, frozen=True):
    """`name` heads its column in the results."""

    name: str
    text: str


class Protocol(Frozen, frozen=True):
    """`labels` describe the scores, from `lowest` up. A passage is so many `lines` of lyrics."""

    questions: tuple[Question, ...]
    lowest: int
    labels: tuple[str, ...]
    passages: int
    lines: int

    @property
    def scores(self) -> range:
        return range(self.lowest, self.lowest + len(self.labels))


PROTOCOLS = {
    "thesis": Protocol(
        (
            Question("melody", "How about the entire melody?"),
            Question("rhythm", "How about the rhythm?"),
            Question("fit", "Does the melody fit the lyrics well?"),
        ),
        lowest=1,
        labels=("Very bad", "Bad", "OK", "Good", "Very good"),
        passages=3,
        lines=3,
    ),
    "dmg": Protocol(
        (
            Question("tonality", "Does the melody stick to the key?"),
            Question("coherency", "Is the melody smooth?"),
            Question("melodiousness", "Is the melody pleasing?"),
            Question("fitness", "Does the melody fit the lyrics?"),
        ),
        lowest=0,
        labels=("Bad", "", "", "", "", "Good"),
        passages=20,
        lines=2,
    ),
}
