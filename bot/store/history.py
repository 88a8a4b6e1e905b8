"""Looking through a club's games. Those of a hidden place are listed only within it."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from msgspec.json import decode
from sqlalchemy import ColumnElement, Connection, Select, false, func, select, true

from bot.chat import Person, Place
from bot.store.records import PlaceRecord, TableRecord
from bot.store.results import Outcome, Results, SeatResult
from bot.store.schema import games, places, results


@dataclass(frozen=True)
class RunningGame:
    record: TableRecord
    started: bool
    place: str


@dataclass(frozen=True)
class Record:
    """A player's outcomes in the games that count, counted in four ways."""

    # By ruleset and side.
    sides: dict[tuple[str, str], Counter[str]]
    scenarios: dict[str, Counter[str]]
    # By the opponent's key.
    opponents: dict[str, Counter[str]]
    # Against the computer. These games are in none of the others.
    levels: dict[str, Counter[str]]


def seen_from(here: Place) -> ColumnElement[bool]:
    """For a query that has joined the place of whatever it lists."""
    return places.c.hidden.in_(("", here.hidden))


class History:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def running(self, here: Place, most: int, skip: int = 0) -> list[RunningGame]:
        """The newest first. No game is locked, so no player waits for it."""
        query = (
            select(games.c.record, games.c.snapshot.is_not(None), places.c.record)
            .join(places, places.c.id == games.c.place_id)
            .where(games.c.community == here.club, games.c.over == false(), seen_from(here))
            .order_by(games.c.id.desc())
        )
        return [
            RunningGame(
                decode(record, type=TableRecord), bool(started), decode(place, type=PlaceRecord).title
            )
            for record, started, place in self._connection.execute(query.offset(skip).limit(most))
        ]

    def finished(
        self, here: Place, most: int, skip: int = 0, player: Person | None = None
    ) -> list[list[SeatResult]]:
        """The games that had an outcome, the last to end first."""
        query = self._finished(here, results.c.game_id, results.c.finished).distinct()
        if player:
            query = query.where(results.c.person == player.key)
        query = query.order_by(results.c.finished.desc(), results.c.game_id.desc())
        game_ids = list(self._connection.scalars(query.offset(skip).limit(most)))
        return list(Results(self._connection).of_games(game_ids).values())

    def has_finished(self, here: Place, game_id: int) -> bool:
        query = self._finished(here, results.c.game_id).where(results.c.game_id == game_id)
        return self._connection.execute(query.limit(1)).first() is not None

    def record(self, here: Place, person: Person) -> Record:
        own = (
            (results.c.person == person.key)
            & (results.c.community == here.club)
            & (results.c.counts == true())
        )
        between_people = own & results.c.level.is_(None)
        game, outcome = func.count(results.c.game_id.distinct()), results.c.outcome

        def count_by(query: Select[Any], *keys: Any) -> dict[Any, Counter[str]]:
            found: dict[Any, Counter[str]] = {}
            rows = self._connection.execute(query.add_columns(game, *keys).group_by(outcome, *keys))
            for each, count, *key in rows:
                found.setdefault(tuple(key) if len(key) > 1 else key[0], Counter())[Outcome(each)] = count
            return dict(sorted(found.items(), key=lambda item: (-item[1].total(), item[0])))

        other, outcomes = results.alias(), select(outcome)
        facing = outcomes.join(
            other, (other.c.game_id == results.c.game_id) & (other.c.side != results.c.side)
        )
        opponents = count_by(facing.where(between_people, other.c.person.is_not(None)), other.c.person)
        return Record(
            count_by(outcomes.where(between_people), results.c.ruleset, results.c.side),
            count_by(outcomes.where(between_people), results.c.title),
            opponents,
            count_by(outcomes.where(own, results.c.level.is_not(None)), results.c.level),
        )

    def _finished(self, here: Place, *columns: Any) -> Select[Any]:
        return (
            select(*columns)
            .join(places, places.c.id == results.c.place_id)
            .where(results.c.community == here.club, results.c.outcome.is_not(None), seen_from(here))
        )
