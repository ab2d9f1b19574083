"""The `tunesmith` command."""

import io
import sys
from collections.abc import Sequence

import click

from tunesmith.cli.research import data, evaluate, reproduce, train
from tunesmith.cli.songs import compose, export, lyrics, revise
from tunesmith.errors import TunesmithError

_TRAIN_EXTRA = {"gensim", "matplotlib", "onnx", "rich", "safetensors", "scipy", "sklearn", "torch"}
_INTERRUPTED = 130


@click.group(
    commands=[compose, lyrics, revise, export, data, train, evaluate, reproduce],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="tunesmith")
def tunesmith() -> None:
    """Turn English, Mandarin or Cantonese lyrics into songs."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status. Every refusal is one line on stderr."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return int(tunesmith.main(arguments, "tunesmith", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        return _refuse(error.format_message(), error.exit_code)
    except click.Abort:
        return _refuse("interrupted", _INTERRUPTED)
    except (TunesmithError, OSError) as error:
        return _refuse(str(error))
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] not in _TRAIN_EXTRA:
            raise
        return _refuse('this command needs the train extra: run `pip install ".[train]"` in a clone of Tunesmith')


def _refuse(message: str, status: int = 1) -> int:
    click.echo(f"tunesmith: {' '.join(line.strip() for line in message.splitlines())}", err=True)
    return status
