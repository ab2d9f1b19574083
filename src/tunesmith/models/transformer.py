"""A small causal transformer over notes, with a chain of branches that make each note's choices."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from tunesmith.runtime.spec import BranchSpec, NetworkSpec

Attend = Callable[[Tensor, Tensor, Tensor], Tensor]


class Dropout(nn.Module):
    """Dropout from random bytes, which on a CPU costs a fifth of `nn.Dropout`. The rate is rounded to 256ths."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.threshold = round(256 * rate)

    def forward(self, values: Tensor) -> Tensor:
        if not self.training or not self.threshold:
            return values
        words = torch.empty(-(-values.numel() // 8), dtype=torch.int64, device=values.device).random_(-(2**63), None)
        kept = words.view(torch.uint8)[: values.numel()].view(values.shape) >= self.threshold
        return values * (kept.to(values.dtype) * (256 / (256 - self.threshold)))


class Columns(nn.Module):
    """The sum of one learnt vector for the value in each of some columns."""

    columns: Tensor
    offsets: Tensor

    def __init__(self, spec: NetworkSpec, names: tuple[str, ...]) -> None:
        super().__init__()
        sizes = torch.tensor([0, *(spec.columns[name] for name in names)])
        self.register_buffer("columns", torch.tensor(spec.index(names), dtype=torch.long), persistent=False)
        self.register_buffer("offsets", sizes.cumsum(0)[:-1], persistent=False)
        self.table = nn.Parameter(torch.randn(int(sizes.sum()), spec.width) * 0.05)

    def forward(self, rows: Tensor) -> Tensor:
        indexes = rows.index_select(-1, self.columns) + self.offsets
        if torch.jit.is_tracing():  # type: ignore[attr-defined,no-untyped-call]
            return functional.embedding(indexes, self.table).sum(-2)  # a bag would export as a slow loop
        return functional.embedding_bag(indexes.flatten(0, -2), self.table, mode="sum").unflatten(0, rows.shape[:-1])


class Block(nn.Module):
    """Attention with rotary positions, then a feed-forward layer."""

    def __init__(self, spec: NetworkSpec, dropout: float) -> None:
        super().__init__()
        self.head_shape = (3 * spec.heads, spec.width // spec.heads)
        self.attention_norm = nn.LayerNorm(spec.width)
        self.into_heads = nn.Linear(spec.width, 3 * spec.width, bias=False)
        self.from_heads = nn.Linear(spec.width, spec.width, bias=False)
        self.feed_forward = _feed_forward(spec.width, 3 * spec.width, spec.width)
        self.dropout = Dropout(dropout)

    def forward(self, state: Tensor, rotation: Tensor, attend: Attend) -> Tensor:
        """`state` is (batch, note, width). `attend` maps queries, keys and values of (batch, head, note, size)."""
        heads = self.into_heads(self.attention_norm(state)).reshape(*state.shape[:2], *self.head_shape).transpose(1, 2)
        turned, values = heads.split([2 * self.head_shape[0] // 3, self.head_shape[0] // 3], dim=1)
        cosines, sines = rotation.to(heads.dtype)
        half = self.head_shape[1] // 2
        turned = turned * cosines + torch.cat(turned.split([half, half], dim=-1)[::-1], dim=-1) * sines
        queries, keys = turned.split([self.head_shape[0] // 3] * 2, dim=1)
        state = state + self.from_heads(attend(queries, keys, values).transpose(1, 2).flatten(2))
        output: Tensor = state + self.dropout(self.feed_forward(state))
        return output


class Branch(nn.Module):
    """The logits of one choice. See `BranchSpec`."""

    classes: Tensor
    shifts: Tensor
    view_starts: Tensor

    def __init__(self, spec: NetworkSpec, branch: BranchSpec) -> None:
        super().__init__()
        count = spec.columns[branch.name]
        view_size = spec.columns[branch.cycle] if branch.shifts else 0
        self.cycle = spec.index((branch.cycle,))[0] if branch.shifts else None
        self.register_buffer("classes", torch.arange(count), persistent=False)
        self.register_buffer("shifts", torch.tensor(spec.index(branch.shifts), dtype=torch.long), persistent=False)
        self.register_buffer(
            "view_starts", count + view_size * torch.arange(len(branch.shifts))[:, None], persistent=False
        )
        self.count = count
        self.given = Columns(spec, branch.given)
        self.scores = _feed_forward(
            spec.width, 2 * spec.width if count > 2 else 64, count + view_size * len(branch.shifts)
        )

    def forward(self, state: Tensor, rows: Tensor) -> Tensor:
        """`state` is (note, width) and `rows` (note, column)."""
        scores: Tensor = self.scores(state + self.given(rows)).float()
        if self.cycle is None:
            return scores
        places = (self.classes + rows.index_select(1, self.shifts)[:, :, None]) % rows[:, self.cycle, None, None]
        views = scores.gather(1, (places + self.view_starts).flatten(1)).reshape(-1, len(self.shifts), self.count)
        return scores[:, : self.count] + views.sum(1)


class BranchingTransformer(nn.Module):
    """Reads rows of named integer columns, one row a note, and scores each branch's choice."""

    frequencies: Tensor

    def __init__(self, spec: NetworkSpec, dropout: float = 0.0) -> None:
        super().__init__()
        self.spec = spec
        frequencies = 1000 ** -torch.linspace(0, 1, spec.width // spec.heads // 2)
        self.register_buffer("frequencies", torch.cat([-frequencies, frequencies]), persistent=False)
        self.inputs = Columns(spec, spec.inputs)
        self.dropout = Dropout(dropout)
        self.blocks = nn.ModuleList(Block(spec, dropout) for _ in range(spec.layers))
        self.norm = nn.LayerNorm(spec.width)
        self.branches = nn.ModuleDict({branch.name: Branch(spec, branch) for branch in spec.branches})

    def forward(self, rows: Tensor) -> dict[str, Tensor]:
        """Logits of (batch, note, class) for each branch, from rows of (batch, note, column)."""
        state = self.states(rows)
        return {
            name: branch(state.flatten(0, 1), rows.flatten(0, 1)).unflatten(0, rows.shape[:2])
            for name, branch in self.branches.items()
        }

    def states(self, rows: Tensor) -> Tensor:
        positions = torch.arange(rows.shape[1], device=rows.device)
        return self.trunk(rows, positions, [_attend_to_the_past] * len(self.blocks))

    def trunk(self, rows: Tensor, positions: Tensor, attends: list[Attend]) -> Tensor:
        angles = positions[:, None] * self.frequencies
        rotation = torch.stack([angles.cos(), angles.sin()])
        state = self.dropout(self.inputs(rows))
        for block, attend in zip(self.blocks, attends, strict=True):
            state = block(state, rotation, attend)
        normed: Tensor = self.norm(state)
        return normed

    def losses(self, rows: Tensor) -> Tensor:
        """Nats for each note and branch, as (batch, note, branch), whether or not its choice is known."""
        chosen = rows[..., self.spec.index(tuple(self.branches))]
        logits = self(rows).values()
        return torch.stack(
            [-each.log_softmax(-1).gather(-1, chosen[..., i, None])[..., 0] for i, each in enumerate(logits)],
            -1,
        )


class CachedStep(nn.Module):
    """The trunk for one more note of each candidate, with the caches that `runtime.decoder` describes."""

    def __init__(self, network: BranchingTransformer) -> None:
        super().__init__()
        self.network = network

    def forward(self, rows: Tensor, position: Tensor, *caches: Tensor) -> tuple[Tensor, ...]:
        settled, own = caches[: len(caches) // 2], list(caches[len(caches) // 2 :])
        scale = (self.network.spec.width // self.network.spec.heads) ** -0.5
        count = settled[0].shape[1]
        opening_slot = (torch.arange(count + own[0].shape[2] + 1) == 0) * -1e9

        def attend(at: int, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
            queries, keys, values = (each.transpose(0, 1) for each in (queries * scale, keys, values))
            own[at], own[at + 1] = torch.cat([own[at], keys], 2), torch.cat([own[at + 1], values], 2)
            shared = queries.squeeze(2) @ settled[at].transpose(1, 2)
            apart = (queries * own[at]).sum(3)
            weights = (torch.cat([shared, apart], 2) + opening_slot).softmax(2)
            mixed = weights[:, :, :count] @ settled[at + 1] + (weights[:, :, count:, None] * own[at + 1]).sum(2)
            return mixed.transpose(0, 1).unsqueeze(2)

        attends: list[Attend] = [partial(attend, at) for at in range(0, len(own), 2)]
        return self.network.trunk(rows[:, None], position, attends)[:, 0], *own


def _attend_to_the_past(queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
    # On a CPU, plain bfloat16 products are nearly three times as fast as PyTorch's fused attention at these lengths.
    notes, size = queries.shape[2:]
    future = torch.full((notes, notes), -torch.inf, dtype=queries.dtype, device=queries.device).triu(1)
    scores = torch.baddbmm(future, queries.flatten(0, 1), keys.flatten(0, 1).transpose(1, 2), alpha=size**-0.5)
    return (scores.softmax(-1) @ values.flatten(0, 1)).unflatten(0, queries.shape[:2])


def _feed_forward(width: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.LayerNorm(width), nn.Linear(width, hidden), nn.ReLU(), nn.Linear(hidden, outputs))
