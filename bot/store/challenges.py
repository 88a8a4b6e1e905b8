"""Challenges: games that are on offer in a club. They occupy no place until one is accepted."""

import zlib
from dataclasses import dataclass

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, delete, insert, select

from bot.chat import Person, Place
from bot.store.history import seen_from
from bot.store.schema import challenges, places

# Tells a challenge's number from a proposal's.
CHALLENGE_MARK = "c"


class Terms(Struct, omit_defaults=True):
    """A stored format, like those in `records.py`."""

    challenger: Person
    # None if it is open to the whole club.
    invited: Person | None
    ruleset: str
    # By language. Empty if the scenario is to be drawn by lot.
    title: dict[str, str]
    choices: dict[str, str]
    # The challenger's. Empty if the sides are to be drawn by lot.
    side: str = ""
    match: bool = False
    rated: bool = False
    # Both games of the match are played at once.
    together: bool = False
    # An admin had approved the scenario.
    approved: bool = False
    limit_hours: int = 0
    reserve_hours: int = 0
    # Once its terms have been changed, the number under which it was first offered.
    first_number: int = 0


@dataclass(frozen=True)
class Challenge:
    id: int
    # Where it was made.
    place_id: int
    expires: float
    terms: Terms

    @property
    def accept_command(self) -> str:
        """It works in any place of the club."""
        return f"/agree yes {CHALLENGE_MARK}{self.id}"

    @property
    def decline_command(self) -> str:
        """For the challenger, it withdraws."""
        return f"/agree no {CHALLENGE_MARK}{self.id}"

    @property
    def slot(self) -> str:
        return f"challenge:{self.terms.first_number or self.id}"


class Challenges:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, club: str, place_id: int, expires: float, terms: Terms, scenario: bytes) -> Challenge:
        """It keeps a copy of the scenario, so that a later upload cannot change what was offered."""
        added = insert(challenges).values(
            community=club,
            place_id=place_id,
            challenger=terms.challenger.key,
            invited=terms.invited.key if terms.invited else None,
            expires=expires,
            terms=msgspec.json.encode(terms),
            scenario=zlib.compress(scenario),
        )
        number = self._connection.execute(added.returning(challenges.c.id)).scalar_one()
        return Challenge(number, place_id, expires, terms)

    def open_in(self, here: Place, now: float) -> list[Challenge]:
        """Those of the club that can be seen from a place, the newest first."""
        each = challenges.c
        query = (
            select(each.id, each.place_id, each.expires, each.terms)
            .join(places)
            .where(each.community == here.club, each.expires > now, seen_from(here))
            .order_by(each.id.desc())
        )
        return [
            Challenge(row.id, row.place_id, row.expires, msgspec.json.decode(row.terms, type=Terms))
            for row in self._connection.execute(query)
        ]

    def take(self, number: int) -> bytes | None:
        """Remove one, and give its scenario. Of two who try at once, the second gets None."""
        taken = delete(challenges).where(challenges.c.id == number).returning(challenges.c.scenario)
        scenario = self._connection.execute(taken).scalar()
        return None if scenario is None else zlib.decompress(scenario)

    def prune(self, now: float) -> None:
        self._connection.execute(delete(challenges).where(challenges.c.expires <= now))

    def forget(self, person: Person) -> None:
        named = (challenges.c.challenger == person.key) | (challenges.c.invited == person.key)
        self._connection.execute(delete(challenges).where(named))
