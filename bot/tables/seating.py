"""Who plays which seat."""

import hashlib
from collections.abc import Iterable, Sequence

from bot.chat import Person
from bot.store.records import Friendly, TableRecord
from core.engine.phrase import Phrase
from core.engine.ruleset import Seat


class Seating:
    def __init__(self, record: TableRecord) -> None:
        self._record = record
        self._seats = {seat.name: seat for seat in record.seats}

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(seat.side for seat in self._record.seats))

    @property
    def cooperative(self) -> bool:
        return len(self.sides) == 1

    @property
    def empty(self) -> list[Seat]:
        return [seat for seat in self._record.seats if seat.name not in self._record.holders]

    @property
    def every_side_manned(self) -> bool:
        return {self.side(seat) for seat in self._record.holders} == set(self.sides)

    def side(self, seat: str) -> str:
        return self._seats[seat].side

    def title(self, seat: str) -> Phrase:
        return self._seats[seat].title

    def index(self, seat: str) -> int:
        return list(self._seats).index(seat)

    def of_side(self, side: str) -> list[str]:
        return [seat.name for seat in self._record.seats if seat.side == side]

    def holder(self, seat: str) -> Person | None:
        """An empty seat falls to the first person on its side, and only failing that to the computer."""
        holders = self._record.holders
        if seat in holders:
            return holders[seat]
        teammates = [holders[name] for name in self.of_side(self.side(seat)) if name in holders]
        return min(teammates, key=lambda person: person.is_computer, default=None)

    def owner(self, seat: str) -> Person | None:
        """Whose result it is: the first to accept the seat, whoever plays it now."""
        record = self._record
        if seat in record.owners or seat in record.holders:
            return record.owners.get(seat) or record.holders[seat]
        owners = [self.owner(name) for name in self.of_side(self.side(seat)) if name in record.holders]
        return min(filter(None, owners), key=lambda person: person.is_computer, default=None)

    def keep_owner(self, seat: str, newcomer: Person) -> None:
        """Before a seat changes hands in a running game. A person owns one that nobody has accepted yet."""
        record, owner = self._record, self.owner(seat)
        unowned = seat in record.unaccepted or seat not in record.holders
        if owner is None or (unowned and not newcomer.is_computer):
            return
        record.owners[seat] = owner
        if seat in record.unaccepted:
            record.friendly = record.friendly or Friendly.NEVER_ACCEPTED
        elif owner.is_computer and owner != newcomer:
            record.friendly = record.friendly or Friendly.COMPUTER_REPLACED

    def vacate(self, seats: Sequence[str]) -> None:
        record = self._record
        for seat in seats:
            del record.holders[seat]
        record.unaccepted = [seat for seat in record.unaccepted if seat not in seats]

    def has_yet_to_accept(self, person: Person) -> bool:
        return any(self._record.holders[seat].key == person.key for seat in self._record.unaccepted)

    def side_of(self, person: Person) -> str | None:
        """The side that he plays, or whose result is his."""
        owned = [seat for seat, owner in self._record.owners.items() if owner.key == person.key]
        return next(map(self.side, (*self.seats_of(person), *owned)), None)

    def holders(self, seats: Iterable[str]) -> list[Person]:
        return list({person.key: person for person in map(self.holder, seats) if person}.values())

    def humans(self, side: str | None = None) -> list[Person]:
        seats = self.of_side(side) if side else self._seats
        return [person for person in self.holders(seats) if not person.is_computer]

    def seats_of(self, person: Person) -> list[str]:
        return [seat for seat in self._seats if (holder := self.holder(seat)) and holder.key == person.key]

    def is_absent(self, seat: str) -> bool:
        holder = self.holder(seat)
        return holder is not None and self.is_away(holder)

    def is_away(self, person: Person) -> bool:
        wait = self._record.waits.get(person.key)
        return person.is_forgotten or person.key in self._record.away or (wait is not None and wait.absent)

    def open_to(self, person: Person) -> list[str]:
        """The seats that he could take: empty, on offer to him, or lent by him to the computer."""
        record = self._record

        def is_open(seat: str) -> bool:
            if record.lenders.get(seat) == person.key:
                return True
            if seat not in record.holders:
                # The players of a rated game are those who agreed to it.
                return not record.rated
            return record.offered.get(seat) in ("", person.key) and record.holders[seat].key != person.key

        return list(filter(is_open, self._seats))

    def note_acceptance(self, key: str) -> None:
        record = self._record
        record.unaccepted = [seat for seat in record.unaccepted if record.holders[seat].key != key]

    def note_sides_seen(self) -> None:
        record = self._record
        for seat, person in record.holders.items():
            seen = record.sides_seen.setdefault(self._mark(person), self.side(seat))
            if seen != self.side(seat) and not person.is_computer:
                record.friendly = record.friendly or Friendly.BOTH_SIDES
        if record.ending:
            record.sides_seen.clear()

    def _mark(self, person: Person) -> str:
        """A hash, since it must outlast `/forget`, or that would be a way into the other side's seat."""
        return hashlib.sha256(f"{self._record.opened}:{person.key}".encode()).hexdigest()[:16]

    def _claim_has_lapsed(self, seat: str) -> bool:
        """Where all are on one side, nobody holds up the rest for longer than it takes to be reminded."""
        holder = self.holder(seat)
        wait = self._record.waits.get(holder.key) if holder else None
        return self.cooperative and wait is not None and wait.reminders > 0

    def knows_too_much(self, person: Person, seat: str) -> bool:
        """He has seen the other side's secrets, and that seat was never his."""
        record, side = self._record, self.side(seat)
        return (
            record.sides_seen.get(self._mark(person), side) != side and record.lenders.get(seat) != person.key
        )

    def joinable_by(self, person: Person) -> list[str]:
        return [seat for seat in self.open_to(person) if not self.knows_too_much(person, seat)]

    def playable_by(self, person: Person) -> list[str]:
        """His own seats, then those of teammates who are absent or have asked the team to play for them."""
        own = self.seats_of(person)
        sides = {self.side(seat) for seat in own}
        return own + [
            seat
            for seat in self._seats
            if seat not in own
            and self.side(seat) in sides
            and (seat in self._record.shared or self.is_absent(seat) or self._claim_has_lapsed(seat))
        ]
