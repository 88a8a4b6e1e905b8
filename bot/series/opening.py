"""All that it takes to open a game."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.chat import Person
from core.engine.ruleset import Ruleset


@dataclass(frozen=True, kw_only=True)
class Kept:
    """What goes on with a seat from one game to the next."""

    standing: Mapping[str, str] = field(default_factory=dict)
    shared: bool = False
    # Who handed it to the computer, and may take it back. Nothing waits for the consent of one who is away.
    lender: Person | None = None
    lender_away: bool = False
    # Whose result it is, if not the lender's or the holder's.
    owner: Person | None = None


@dataclass(frozen=True, kw_only=True)
class Opening:
    rules: Ruleset[Any, Any, Any]
    scenario: Any
    choices: Mapping[str, str]
    # Who sits where. The other seats are free.
    seats: Mapping[str, Person]
    kept: Mapping[str, Kept] = field(default_factory=dict)
    # The places in which it stands. The first is the one that opens it.
    places: Sequence[int]
    # The key of the person who asked for it.
    host: str = ""
    # The place from which each person plays, where that is not the first.
    homes: Mapping[str, int] = field(default_factory=dict)
    # The keys of those who have agreed to play it, besides the host. The others have yet to accept.
    accepted: Collection[str] = ()
    # They all asked for a rating, and the scenario `is_rateable`. It also takes a series, or sides by lot.
    rated: bool = False
    # Whether they sit as in `seats` or the other way round is drawn by lot.
    sides_by_lot: bool = False
    turn_limit_hours: int = 0
    # Each side's reserve for turns that pass the limit. With one, a side that has spent both forfeits.
    reserve_hours: int = 0
    hints: bool = False
    # It begins as soon as each side has a player, without waiting for the free seats to fill.
    at_once: bool = False
    # The game gets a new thread, topic or terminal table of this title under the first place.
    thread: str = ""

    def offered_by(self, host: str) -> "Opening":
        """As one player's idea, which binds nobody else. A seat that was lent is its lender's again."""
        seats = {**self.seats, **{seat: each.lender for seat, each in self.kept.items() if each.lender}}
        kept = {seat: Kept(standing=each.standing) for seat, each in self.kept.items()}
        return replace(self, seats=seats, kept=kept, host=host, accepted=(), rated=False, reserve_hours=0)

    def swapped(self) -> "Opening":
        """Each player takes the same place on the other side. Those who are all on one side stay."""
        by_side: dict[str, list[str]] = {}
        for seat in self.rules.seats(self.rules.setup(self.scenario, self.choices)):
            by_side.setdefault(seat.side, []).append(seat.name)
        sides = list(by_side.values())
        opposite = {
            before: after
            for own, other in zip(sides, reversed(sides), strict=True)
            for before, after in zip(own, other, strict=True)
        }
        return replace(
            self,
            seats={opposite[seat]: person for seat, person in self.seats.items()},
            kept={opposite[seat]: each for seat, each in self.kept.items()},
        )
