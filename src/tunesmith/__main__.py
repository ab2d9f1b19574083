"""`python -m tunesmith`."""

import sys

from tunesmith.cli import main

# A worker process imports this module too.
if __name__ == "__main__":
    sys.exit(main())
