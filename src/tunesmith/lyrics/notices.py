"""What the writer is told about the parts of a lyric that are not sung as typed."""

_SHOWN = 3
_QUOTED_LENGTH = 40


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= _QUOTED_LENGTH else f'"{text[:_QUOTED_LENGTH]}…"'


class Notices:
    """Gathers one short message a topic, however often the topic comes up."""

    def __init__(self) -> None:
        self._topics: dict[str, dict[str, None]] = {}

    def say(self, message: str) -> None:
        self._topics[message] = {}

    def add(self, topic: str, line: int, text: str = "") -> None:
        place = f"{quoted(text)} (line {line})" if text else f"line {line}"
        self._topics.setdefault(topic, {})[place] = None

    def messages(self) -> tuple[str, ...]:
        return tuple(_message(topic, list(places)) for topic, places in self._topics.items())


def _message(topic: str, places: list[str]) -> str:
    if not places:
        return topic
    more = f" and {len(places) - _SHOWN} more" if len(places) > _SHOWN else ""
    return f"{topic}: {', '.join(places[:_SHOWN])}{more}."
