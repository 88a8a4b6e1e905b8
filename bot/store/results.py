"""The results of finished games, a row a seat. Statistics are queries on them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum

from sqlalchemy import ColumnElement, Connection, case, func, insert, select, union, update

from bot.chat import FORGOTTEN, Person
from bot.store.records import EndedBy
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
        return self.outcome == Outcome.LOST and self.ended_by != EndedBy.RULES

    @property
    def player(self) -> Person:
        return _person(self.person, self.name)


@dataclass(frozen=True)
class Played:
    """How many games of one ruleset were played out, and how many of them are marked."""

    ruleset: str
    games: int
    marked: int


@dataclass(frozen=True)
class Tally:
    player: Person
    won: int
    lost: int
    drawn: int


def _person(key: str | None, name: str) -> Person:
    platform, _, own_id = (key or FORGOTTEN).partition(":")
    return Person(platform, own_id, name)


def _played_in(place_id: int, person: Person) -> ColumnElement[bool]:
    """The games that the place opened, and those that this person played from it through a link."""
    games = select(results.c.game_id).correlate(None)
    opened = games.where(results.c.place_id == place_id)
    linked = games.where(results.c.person == person.key, results.c.home_id == place_id)
    return results.c.game_id.in_(union(opened, linked)) & results.c.outcome.is_not(None)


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

    def played(self, place_id: int, person: Person) -> list[Played]:
        game = results.c.game_id
        query = (
            select(
                results.c.ruleset,
                func.count(game.distinct()),
                func.count(case((results.c.marked, game)).distinct()),
            )
            .where(_played_in(place_id, person))
            .group_by(results.c.ruleset)
            .order_by(func.min(game))
        )
        return [Played(*row) for row in self._connection.execute(query)]

    def tallies(self, place_id: int, person: Person, most: int) -> list[Tally]:
        """The best first. A person who played both sides of a game neither won nor lost it."""
        games = (
            select(results.c.person, results.c.game_id, func.min(results.c.outcome).label("outcome"))
            .where(_played_in(place_id, person), results.c.person.is_not(None))
            .group_by(results.c.person, results.c.game_id)
            .having(func.count(results.c.side.distinct()) == 1)
            .subquery()
        )
        won, lost, drawn = (func.count(case((games.c.outcome == each.value, 1))) for each in Outcome)
        latest_name = (
            select(results.c.name)
            .where(results.c.person == games.c.person, _played_in(place_id, person))
            .order_by(results.c.game_id.desc())
            .limit(1)
            .scalar_subquery()
        )
        query = (
            select(games.c.person, latest_name, won, lost, drawn)
            .group_by(games.c.person)
            .order_by(won.desc(), lost, func.min(games.c.game_id), games.c.person)
            .limit(most)
        )
        return [Tally(_person(key, name), *counts) for key, name, *counts in self._connection.execute(query)]

    def series_of(self, person: Person) -> list[int]:
        query = select(results.c.series_id).where(results.c.person == person.key).distinct()
        return sorted(filter(None, self._connection.scalars(query)))

    def forget_in_series(self, person: Person, series_id: int) -> None:
        self._forget(person, results.c.series_id == series_id)

    def forget(self, person: Person) -> None:
        """His opponents keep their results."""
        self._forget(person)

    def _forget(self, person: Person, *conditions: ColumnElement[bool]) -> None:
        self._connection.execute(
            update(results)
            .where(results.c.person == person.key, *conditions)
            .values(person=None, name="", home_id=None)
        )
