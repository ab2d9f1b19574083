"""The `tunesmith` command."""

import io
import sys
from collections.abc import Sequence

import click

from tunesmith.cli.report import refuse
from tunesmith.cli.research import data, evaluate, reproduce, train
from tunesmith.cli.servers import listen, studio
from tunesmith.cli.songs import compose, export, lyrics, revise
from tunesmith.errors import TunesmithError
from tunesmith.extras import needing

_INTERRUPTED = 130


@click.group(
    commands=[compose, lyrics, revise, export, studio, listen, data, train, evaluate, reproduce],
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
        # The commands of the other extras name their own.
        with needing("train"):
            return int(tunesmith.main(arguments, "tunesmith", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        return refuse(error.format_message(), error.exit_code)
    except click.Abort:
        return refuse("interrupted", _INTERRUPTED)
    except (TunesmithError, OSError) as error:
        return refuse(str(error))
