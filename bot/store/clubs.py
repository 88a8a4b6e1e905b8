"""A club's running totals. They are kept as games end, so that reading them never passes over the results."""

from dataclasses import dataclass

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, delete, insert, select, update

from bot.chat import Person
from bot.store.ratings import Ratings
from bot.store.results import Outcome, person_from
from bot.store.schema import clubs, metadata, rating_steps, ratings, tallies

# A tally's level in games between people, and in missions.
NO_COMPUTER = ""


class Totals(Struct, omit_defaults=True):
    """A stored format, like those in `records.py`."""

    # The games that had an outcome, by ruleset, and how many of them were friendly games.
    games: dict[str, int] = {}
    friendly: int = 0


@dataclass(frozen=True)
class Tally:
    player: Person
    level: str
    won: int
    lost: int
    drawn: int


class Clubs:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def totals(self, club: str) -> Totals:
        stored = self._connection.scalar(select(clubs.c.totals).where(clubs.c.community == club))
        return msgspec.json.decode(stored, type=Totals) if stored else Totals()

    def lock(self, club: str) -> None:
        """Games that end at once in one club are counted and rated one after the other."""
        if not self._connection.execute(
            select(clubs).where(clubs.c.community == club).with_for_update()
        ).first():
            self._connection.execute(insert(clubs).values(community=club, totals=b"{}"))

    def count(self, club: str, ruleset: str, *, games: int, friendly: int) -> None:
        totals = self.totals(club)
        totals.games[ruleset] = totals.games.get(ruleset, 0) + games
        totals.friendly += friendly
        self._connection.execute(
            update(clubs).where(clubs.c.community == club).values(totals=msgspec.json.encode(totals))
        )

    def tally(self, club: str, person: Person, level: str, outcome: str, change: int = 1) -> None:
        """A result that is taken back leaves his newer name."""
        own = (tallies.c.community == club) & (tallies.c.level == level) & (tallies.c.person == person.key)
        name = {"name": person.name} if change > 0 else {}
        changed = update(tallies).where(own).values({outcome: tallies.c[outcome] + change, **name})
        if not self._connection.execute(changed).rowcount and change > 0:
            counts = {each.value: change * (each == outcome) for each in Outcome}
            self._connection.execute(
                insert(tallies).values(community=club, level=level, person=person.key, **name, **counts)
            )
        if change < 0:
            self._connection.execute(
                delete(tallies).where(own, tallies.c.won + tallies.c.lost + tallies.c.drawn == 0)
            )

    def best(self, club: str, level: str, most: int, skip: int = 0) -> list[Tally]:
        """By wins, and then by the fewest losses."""
        query = (
            select(tallies)
            .where(tallies.c.community == club, tallies.c.level == level)
            .order_by(tallies.c.won.desc(), tallies.c.lost, tallies.c.person)
        )
        return [
            Tally(person_from(row.person, row.name), row.level, row.won, row.lost, row.drawn)
            for row in self._connection.execute(query.offset(skip).limit(most))
        ]

    def members(self, club: str) -> list[Person]:
        """Everyone who has a result that counts."""
        query = select(tallies.c.person, tallies.c.name).where(tallies.c.community == club)
        return list({row.person: person_from(*row) for row in self._connection.execute(query)}.values())

    def move(self, old: str, new: str) -> None:
        """A club has a new key, and so have its rows in every table. Games may have ended under both."""
        self.lock(old)
        self.lock(new)
        totals = self.totals(old)
        for index, (ruleset, games) in enumerate(totals.games.items()):
            self.count(new, ruleset, games=games, friendly=0 if index else totals.friendly)
        for row in self._connection.execute(select(tallies).where(tallies.c.community == old)).all():
            for outcome in Outcome:
                if count := getattr(row, outcome):
                    self.tally(new, person_from(row.person, row.name), row.level, outcome.value, count)
        Ratings(self._connection).move(old, new)
        for table in metadata.sorted_tables:
            if table in (clubs, tallies):
                self._connection.execute(delete(table).where(table.c.community == old))
            elif "community" in table.c and table not in (ratings, rating_steps):
                self._connection.execute(update(table).where(table.c.community == old).values(community=new))

    def forget(self, person: Person) -> None:
        self._connection.execute(delete(tallies).where(tallies.c.person == person.key))
