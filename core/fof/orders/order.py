"""What every order has. Menus, refusals and `Why not?` all come from these same checks."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple

from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.attempts import Attempt, Outcome
from core.fof.charts.agencies import AgencyKind, Shell
from core.fof.charts.items import Item
from core.fof.charts.orders import OrderKind
from core.fof.charts.units import FIGHTING_TEAMS, Kind
from core.fof.grid import Place
from core.fof.previews import Target
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.unit import Unit

NO_TARGET = Target()
_AREA = re.compile(r"([0-9]+\.[w-]?[0-9]+)([a-z]*)")
_FIELDS: dict[str, Iterable[str]] = {
    "agency": AgencyKind,
    "shell": Shell,
    "item": Item,
    "team": FIGHTING_TEAMS,
}
_WORDS = {str(word): (field, word) for field, words in _FIELDS.items() for word in words}


class Taker(Enum):
    """Who can take an order at all (F-UNIT-4, F-VEH-2)."""

    INFANTRY = auto()
    FIGHTING_TEAM = auto()
    LITTER_TEAM = auto()
    PARALYZED_TEAM = auto()
    VEHICLE = auto()
    WAITING_RUNNER = auto()


Takers = tuple[Taker, ...]
INFANTRY: Takers = (Taker.INFANTRY,)
FIGHTERS: Takers = (*INFANTRY, Taker.FIGHTING_TEAM)
CARRIERS: Takers = (*FIGHTERS, Taker.LITTER_TEAM)
ON_FOOT: Takers = (*CARRIERS, Taker.PARALYZED_TEAM)


def taker(state: State, unit: Unit) -> Taker:
    if unit.vehicle:
        return Taker.VEHICLE
    if not unit.team:
        return Taker.WAITING_RUNNER if unit in state.waiting_runners else Taker.INFANTRY
    if unit.fights:
        return Taker.FIGHTING_TEAM
    return Taker.LITTER_TEAM if unit.kind is Kind.LITTER_TEAM else Taker.PARALYZED_TEAM


class Command(NamedTuple):
    """An originator and a recipient. In general initiative they are usually the same unit (F-CMD-5)."""

    state: State
    hq: Unit
    unit: Unit


class Order:
    kind: ClassVar[OrderKind]
    takers: ClassVar[Takers] = FIGHTERS
    while_pinned: ClassVar[bool] = False
    while_riding: ClassVar[bool] = False
    repeatable: ClassVar[bool] = False
    changes_card: ClassVar[bool] = False
    # It needs a proper originator even in general initiative.
    starred: ClassVar[bool] = False
    in_general_initiative: ClassVar[bool] = True
    # It moves a unit or changes what is seen, which may turn up cards or draw enemy fire.
    stirs: ClassVar[bool] = False
    no_target: ClassVar[Phrase] = phrase("There is no target for it.")

    def concerns(self, state: State, unit: Unit) -> bool:
        """Whether it belongs on this unit's menu at all."""
        return True

    def refusal(self, command: Command) -> Refused | None:
        return None

    def targets(self, command: Command) -> Iterable[Target]:
        """The candidates. Those that `target_refusal` passes are legal."""
        return (NO_TARGET,)

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        """It may be given any target with the same parts as a candidate, on any card of the map."""
        return None

    def legal_targets(self, command: Command) -> list[Target]:
        return [target for target in self.targets(command) if not self.target_refusal(command, target)]

    def attempt(self, command: Command, target: Target) -> Attempt | None:
        return None

    def warnings(self, command: Command, target: Target) -> Iterable[Phrase]:
        return ()

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        raise NotImplementedError

    def repeat_key(self, unit: Unit) -> str:
        return str(self.kind)

    def refuse(self, reason: Phrase) -> Refused:
        return Refused(reason, self.kind.rule)


def read_target(words: Sequence[str]) -> Target:
    """The inverse of `Target.words`. A word that is nothing else is a unit's tag."""
    parts: dict[str, Any] = {"units": ()}
    for word in words:
        area = _AREA.fullmatch(word)
        if area and (place := Place.named(area[1])):
            parts |= {"at": place, "cover": area[2]}
        elif word in _WORDS:
            parts.update([_WORDS[word]])
        else:
            parts["units"] += (word,)
    return Target(**parts)


def place_of(target: Target) -> Place:
    assert target.at
    return target.at


def named_unit(state: State, target: Target, index: int = 0) -> Unit:
    unit = state.tagged(target.units[index])
    assert unit
    return unit
