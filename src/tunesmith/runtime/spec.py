"""The shape of a branching transformer, in terms of the named integer columns that describe a note."""

from tunesmith.frozen import Frozen


class BranchSpec(Frozen, frozen=True):
    """One choice made for every note.

    Attributes:
        name: The column that holds the choice. Its size is the number of classes.
        given: Columns that the branch reads beside the trunk's state, such as the choices before it.
        shifts: Columns that each add a second view of the classes, `(class + shift) % cycle`. They let the
            branch score a duration by where in the bar it ends, or a pitch by its interval from another.
        cycle: The column that holds the views' modulus.
    """

    name: str
    given: tuple[str, ...] = ()
    shifts: tuple[str, ...] = ()
    cycle: str = ""


class NetworkSpec(Frozen, frozen=True):
    """`columns` gives each column's number of values, in order. The trunk reads `inputs`."""

    columns: dict[str, int]
    inputs: tuple[str, ...]
    branches: tuple[BranchSpec, ...]
    width: int
    layers: int
    heads: int
    context: int

    def index(self, names: tuple[str, ...]) -> list[int]:
        order = list(self.columns)
        return [order.index(name) for name in names]
