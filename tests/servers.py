"""Running the product's own servers as a user would."""

import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def running(*arguments, port=0):
    """Gives the address. The server is killed at the end, as in a crash."""
    command = [sys.executable, "-m", "tunesmith", *map(str, arguments), "--port", str(port), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(found[0] for line in process.stdout if (found := re.search(r"http://127\S+", line)))
        finally:
            process.kill()
