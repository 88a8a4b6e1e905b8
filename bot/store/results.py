"""The results of finished games, a row a seat."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum

from sqlalchemy import Connection, insert, select, update

from bot.chat import FORGOTTEN, Person
from bot.store.records import ON_THE_BOARD
from bot.store.schema import results


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


@dataclass(frozen=True)
class SeatResult:
    """The columns are explained in `schema.py`."""

    game_id: int
    seat: str
    side: str
    person: str | None
    name: str
    outcome: str | None
    points: int
    tie_break: int
    ruleset: str
    title: str
    ended_by: str
    marked: bool
    community: str
    place_id: int
    home_id: int | None
    finished: float
    counts: bool = False
    rated: bool = False
    level: str | None = None
    series_id: int | None = None

    @property
    def conceded(self) -> bool:
        """This side lost by resigning, forfeiting or walking out."""
        return self.outcome == Outcome.LOST and self.ended_by not in ON_THE_BOARD

    @property
    def player(self) -> Person:
        return person_from(self.person, self.name)


def person_from(key: str | None, name: str) -> Person:
    platform, _, own_id = (key or FORGOTTEN).partition(":")
    return Person(platform, own_id, name)


class Results:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, seats: Sequence[SeatResult]) -> None:
        """The table's key refuses a second result for the same game."""
        self._connection.execute(insert(results), [asdict(seat) for seat in seats])

    def of_games(self, game_ids: Sequence[int]) -> dict[int, list[SeatResult]]:
        """Those of the games that are over, in the order given."""
        found: dict[int, list[SeatResult]] = {game_id: [] for game_id in game_ids}
        query = select(results).where(results.c.game_id.in_(game_ids)).order_by(results.c.seat)
        for row in self._connection.execute(query).mappings():
            found[row["game_id"]].append(SeatResult(**{str(name): value for name, value in row.items()}))
        return {game_id: seats for game_id, seats in found.items() if seats}

    def void(self, game_id: int, rated_with: Sequence[int]) -> None:
        self._connection.execute(update(results).where(results.c.game_id == game_id).values(counts=False))
        no_longer_rated = results.c.game_id.in_([game_id, *rated_with])
        self._connection.execute(update(results).where(no_longer_rated).values(rated=False))

    def series_of(self, person: Person) -> list[int]:
        query = select(results.c.series_id).where(results.c.person == person.key).distinct()
        return sorted(filter(None, self._connection.scalars(query)))

    def forget(self, person: Person, series_id: int | None = None) -> None:
        """In one series, or everywhere. His opponents keep their results."""
        conditions = [] if series_id is None else [results.c.series_id == series_id]
        self._connection.execute(
            update(results)
            .where(results.c.person == person.key, *conditions)
            .values(person=None, name="", home_id=None)
        )
