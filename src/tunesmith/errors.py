"""The one exception that users are meant to see."""


class TunesmithError(ValueError):
    """A refusal: its message is one line that names the cause and, where there is one, the fix."""
