"""Looking through a club's games. Those of a hidden place are listed only within it.

Another club's game is listed while a link shows it in this one, and afterwards if someone played from here.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.json import decode
from sqlalchemy import ColumnElement, Connection, Select, false, func, select, true

from bot.chat import Person, Place
from bot.store.records import PlaceRecord, TableRecord
from bot.store.results import Outcome, Results, SeatResult
from bot.store.schema import games, links, places, results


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
        every = (
            select(games.c.id, games.c.record, games.c.snapshot.is_not(None), places.c.record)
            .where(games.c.over == false(), seen_from(here))
            .order_by(games.c.id.desc())
        )
        own = every.where(places.c.id == games.c.place_id, games.c.community == here.club)
        linked = every.where(
            links.c.community == here.club,
            places.c.id == links.c.place_id,
            games.c.id == links.c.game_id,
            games.c.community != here.club,
        )
        rows = {row[0]: row for query in (own, linked) for row in self._first(query, skip + most)}
        return [
            RunningGame(
                decode(record, type=TableRecord), bool(started), decode(place, type=PlaceRecord).title
            )
            for _, record, started, place in map(rows.__getitem__, sorted(rows)[::-1][skip : skip + most])
        ]

    def finished(
        self, here: Place, most: int, skip: int = 0, player: Person | None = None
    ) -> list[list[SeatResult]]:
        """The games that had an outcome, the last to end first."""
        found: set[tuple[float, int]] = set()
        for query in self._finished(here):
            query = query.where(results.c.person == player.key) if player else query
            newest = query.distinct().order_by(results.c.finished.desc(), results.c.game_id.desc())
            found.update((row.finished, row.game_id) for row in self._first(newest, skip + most))
        game_ids = [game_id for _, game_id in sorted(found, reverse=True)[skip : skip + most]]
        return list(Results(self._connection).of_games(game_ids).values())

    def has_finished(self, here: Place, game_id: int) -> bool:
        return any(self._first(each.where(results.c.game_id == game_id), 1) for each in self._finished(here))

    def record(self, here: Place, person: Person) -> Record:
        linked = results.c.home_id.in_(select(links.c.place_id).where(links.c.community == here.club))
        own = (
            (results.c.person == person.key)
            & ((results.c.community == here.club) | linked)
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

    def _first(self, query: Select[*tuple[Any, ...]], most: int) -> Sequence[Any]:
        return self._connection.execute(query.limit(most)).all()

    def _finished(self, here: Place) -> tuple[Select[Any], Select[Any]]:
        """The club's own and the linked ones. In one query, neither could use its index."""
        every = select(results.c.finished, results.c.game_id).where(
            results.c.outcome.is_not(None), seen_from(here)
        )
        own = every.where(places.c.id == results.c.place_id, results.c.community == here.club)
        linked = every.where(
            links.c.community == here.club,
            places.c.id == links.c.place_id,
            results.c.game_id == links.c.game_id,
            results.c.home_id == links.c.place_id,
            results.c.community != here.club,
        )
        return own, linked
