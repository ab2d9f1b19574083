"""Speaking a line with Kokoro, which also tells when each sound comes and at what pitch."""

import json
import os
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import helper

from tunesmith.audio.singing.downloads import damaged, voice_file
from tunesmith.audio.singing.phonemes import sounds_of
from tunesmith.words import Syllable

Floats = NDArray[np.float64]

RATE = 24_000
AT_ONCE = 2
"""Lines to speak side by side. That wastes less time than threads within one do, but each takes some 300 MB."""

_UNIT = 0.025
# Sounds are heard this long before the time that the model gives them.
_EARLY = 0.055
_SPEED = {"en": 0.9, "zh": 0.8}
_LEAST_VOWEL = 5
# After a full stop, the last word sinks into a creak.
_END = "!"
_STYLE_SIZE = 256
_LENGTHS, _PITCHES = "/encoder/Gather_output_0", "/encoder/F0_proj/Conv_output_0"


class Speech(NamedTuple):
    """A spoken line. Times are in seconds.

    Attributes:
        samples: Its sound.
        pitch_times: When `pitches` were taken.
        pitches: In hertz, and near 0 where there is no voice.
        marks: For each syllable, roughly when its onset, vowel and coda begin, and when it ends.
    """

    samples: Floats
    pitch_times: Floats
    pitches: Floats
    marks: Floats


class Speaker:
    """One of Kokoro's voices. Safe to share between threads."""

    def __init__(self, voice: str) -> None:
        path = voice_file(f"voices/{voice}.bin")
        try:
            # A style for each length of text.
            self._styles = np.fromfile(path, np.float32).reshape(510, 1, _STYLE_SIZE)
        except ValueError as error:
            raise damaged(path) from error
        self._numbers, self._session = _vocabulary(), _session()

    def speak(self, syllables: Sequence[Syllable], pauses: Sequence[bool]) -> Speech:
        """`pauses` says which syllables have a rest after them."""
        text, places = "", []
        for syllable, pause in zip(syllables, pauses, strict=True):
            onset, vowel, coda = sounds_of(syllable)
            places.append(np.cumsum([len(text), len(onset), len(vowel), len(coda)]))
            text += onset + vowel + coda + (", " if pause else " " * syllable.ends_word)
        text = text.rstrip(", ") + _END
        # Speech swallows some vowels, and each has a note to fill.
        least = np.ones(len(text) + 2, np.float32)
        for _, vowel, coda, _ in places:
            least[1 + vowel : 1 + coda] = -(-_LEAST_VOWEL // (coda - vowel))
        inputs = {
            "input_ids": np.array([[0, *(self._numbers[letter] for letter in text), 0]]),
            "style": self._styles[min(len(text), len(self._styles)) - 1],
            "speed": np.array([_SPEED[syllables[0].language]], np.float32),
            "least": least,
        }
        samples, lengths, pitches = (each.ravel() for each in self._session.run(None, inputs))
        times = (np.arange(len(pitches)) + 0.5) * _UNIT / 2
        marks = _UNIT * lengths.cumsum()[places] - _EARLY
        return Speech(samples.astype(np.float64), times, pitches.astype(np.float64), marks)


@cache
def _vocabulary() -> dict[str, int]:
    path = voice_file("tokenizer.json")
    try:
        return json.loads(path.read_bytes())["model"]["vocab"]
    except (ValueError, LookupError, TypeError) as error:
        raise damaged(path) from error


@cache
def _session() -> onnxruntime.InferenceSession:
    path, options = voice_file("onnx/model_quantized.onnx"), onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(max((os.cpu_count() or 1) // AT_ONCE, 1), 4)
    # No two lines are the same size, and a plan of the memory for each would double the peak.
    options.enable_mem_pattern, options.log_severity_level = False, 4
    try:
        model = onnx.load(path)
        _open_up(model.graph)
        return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    except Exception as error:  # the errors of Protocol Buffers and ONNX Runtime share no base class
        raise damaged(path) from error


def _open_up(graph: onnx.GraphProto) -> None:
    """Let the caller give each sound a least length, and see the lengths and pitches."""
    clip = next(node for node in graph.node if node.op_type == "Clip")
    graph.input.append(helper.make_tensor_value_info("least", onnx.TensorProto.FLOAT, ["sounds"]))
    clip.CopyFrom(helper.make_node("Max", [clip.input[0], "least"], clip.output))
    graph.output.extend(onnx.ValueInfoProto(name=name) for name in (_LENGTHS, _PITCHES))
