"""Writing charts."""

import io
from pathlib import Path

from matplotlib.figure import Figure

from tunesmith.files import write_atomically


def save_chart(figure: Figure, path: Path) -> None:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=90)
    write_atomically(path, image.getvalue())
