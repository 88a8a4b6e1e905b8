"""A club's library: the scenarios, missions and campaigns that were uploaded in any of its places."""

import zlib
from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from bot.chat import File
from bot.store.places import StoredPlace
from bot.store.schema import scenarios


@dataclass(frozen=True)
class Upload:
    # Where it was first uploaded.
    place_id: int
    name: str
    title: str
    ruleset: str
    format: int
    owner: str
    kind: str
    approved: bool = False


def _row(upload: Upload) -> ColumnElement[bool]:
    return (scenarios.c.place_id == upload.place_id) & (scenarios.c.name == upload.name)


class Uploads:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def of_club(self, here: StoredPlace) -> list[Upload]:
        """Each place once had its own library, so two may share a name. This place's then comes first."""
        columns = (scenarios.c[name] for name in Upload.__dataclass_fields__)
        query = select(*columns).where(scenarios.c.community == here.place.club)
        found = [Upload(*row) for row in self._connection.execute(query)]
        return sorted(found, key=lambda each: (each.name, each.place_id != here.id, each.place_id))

    def scenario(self, upload: Upload) -> bytes:
        return bytes(self._connection.execute(select(scenarios.c.scenario).where(_row(upload))).scalar_one())

    def file(self, upload: Upload) -> File | None:
        row = self._connection.execute(
            select(scenarios.c.file_name, scenarios.c.file).where(_row(upload))
        ).one()
        return File(row.file_name, zlib.decompress(row.file)) if row.file else None

    def save(self, club: str, upload: Upload, scenario: bytes, file: File | None = None) -> None:
        """`file` is what the scenario was read from, if that is to be kept. Any approval lapses."""
        self.delete(upload)
        row = asdict(upload) | {"community": club, "scenario": scenario, "approved": False}
        if file:
            row |= {"file_name": file.name.replace("\0", ""), "file": zlib.compress(file.data, 1)}
        self._connection.execute(insert(scenarios).values(row))

    def amend(self, upload: Upload, scenario: bytes) -> None:
        """Store the choices made for it, and keep its file."""
        self._connection.execute(update(scenarios).where(_row(upload)).values(scenario=scenario))

    def approve(self, upload: Upload, *, approved: bool) -> None:
        self._connection.execute(update(scenarios).where(_row(upload)).values(approved=approved))

    def delete(self, upload: Upload) -> None:
        self._connection.execute(delete(scenarios).where(_row(upload)))
