"""The base of every value that is passed between layers or stored."""

import msgspec


class Frozen(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Immutable, hashable, compared by value, and strictly checked when read from a file."""
