"""What the routes are given."""

from collections.abc import Mapping
from pathlib import Path as FilePath
from typing import Annotated, NamedTuple

from fastapi import Depends, Path, Query, Request

from tunesmith.errors import TunesmithError
from tunesmith.formats.sheet.engraving import PAGE_WIDTH
from tunesmith.studio.singer import Singer
from tunesmith.studio.store import Store, Version

Id = Annotated[int, Path(ge=0, lt=2**63)]


class Workshop(NamedTuple):
    """`models` has every model that a request may name, so that none can name a path."""

    store: Store
    singer: Singer
    models: Mapping[str, FilePath]

    def model(self, name: str | None) -> FilePath:
        if (name := name or "composer") not in self.models:
            raise TunesmithError(f"the model must be one of {', '.join(self.models)}")
        return self.models[name]


async def _workshop(request: Request) -> Workshop:
    return request.app.state.workshop


Studio = Annotated[Workshop, Depends(_workshop)]


def _version(version: Id, studio: Studio) -> Version:
    return studio.store.version(version)


async def _width(
    width: Annotated[
        int, Query(ge=900, le=PAGE_WIDTH, description="Of the sheet: less gives fewer bars to a system.")
    ] = PAGE_WIDTH,
) -> int:
    return width


Stored = Annotated[Version, Depends(_version)]
Width = Annotated[int, Depends(_width)]
