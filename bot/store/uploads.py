"""The scenarios, missions and campaigns that a place keeps."""

from dataclasses import asdict, dataclass

from sqlalchemy import Connection, delete, insert, select

from bot.store.schema import scenarios


@dataclass(frozen=True)
class Upload:
    name: str
    title: str
    ruleset: str
    format: int
    owner: str
    kind: str


class Uploads:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def of_place(self, place_id: int) -> list[Upload]:
        columns = (scenarios.c[name] for name in Upload.__dataclass_fields__)
        query = select(*columns).where(scenarios.c.place_id == place_id).order_by(scenarios.c.name)
        return [Upload(*row) for row in self._connection.execute(query)]

    def scenario(self, place_id: int, name: str) -> bytes:
        query = select(scenarios.c.scenario).where(scenarios.c.place_id == place_id, scenarios.c.name == name)
        return bytes(self._connection.execute(query).scalar_one())

    def save(self, place_id: int, upload: Upload, scenario: bytes) -> None:
        self.delete(place_id, upload.name)
        self._connection.execute(
            insert(scenarios).values(place_id=place_id, scenario=scenario, **asdict(upload))
        )

    def delete(self, place_id: int, name: str) -> None:
        self._connection.execute(
            delete(scenarios).where(scenarios.c.place_id == place_id, scenarios.c.name == name)
        )
