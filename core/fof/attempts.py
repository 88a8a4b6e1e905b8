"""Attempts: drawing for an icon or a word (F-GEN-3)."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.fof.charts.action_deck import ActionCard, Mark
from core.fof.charts.orders import OrderKind
from core.fof.charts.readings import ATTEMPT_CARDS, read_attempt, success_chance, successes
from core.fof.charts.skills import Skill
from core.fof.charts.terms import ENEMY, Experience, Source, Term, terms, total
from core.fof.charts.units import Kind
from core.fof.events import Attempted
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.unit import Unit


class Attempt(NamedTuple):
    wanted: Mark
    modifiers: tuple[Term, ...]
    cards: int
    # Jam or Short, where it spoils the attempt.
    spoiler: Mark | None = None
    # The number of cards would tell of an unspotted enemy.
    secret: bool = False
    skill: Skill | None = None

    @property
    def sure(self) -> bool:
        """Only a Jam can spoil it (F-CAM-5)."""
        return self.skill not in (None, Skill.EXTRA_CARD)

    @property
    def chance(self) -> float:
        if self.sure:
            return 1 - success_chance(self.spoiler, self.cards) if self.spoiler else 1.0
        return success_chance(self.wanted, self.cards, self.spoiler)


class Outcome(NamedTuple):
    successes: int
    jammed: bool = False
    icons: tuple[Mark, ...] = ()

    @property
    def success(self) -> bool:
        return self.successes > 0

    @property
    def critical(self) -> bool:
        return self.successes > 1


AUTOMATIC = Outcome(1)


def leader_of(state: State, unit: Unit) -> Unit | None:
    """The good-order leader in an enemy unit's area (F-AI-2)."""
    if unit.side is not ENEMY:
        return None
    leaders = (other for other in state.units if other.kind is Kind.LEADER and other is not unit)
    return next((leader for leader in leaders if leader.good_order and leader.beside(unit)), None)


def plan(
    state: State,
    unit: Unit,
    wanted: Mark,
    *extra: tuple[Source, int],
    base: int = ATTEMPT_CARDS,
    experience: Experience | None = None,
    spoiler: Mark | None = None,
) -> Attempt:
    modifiers = terms(
        (Source.BASE, base),
        (Source.EXPERIENCE, (experience or unit.experience).bonus),
        (Source.LEADER, int(leader_of(state, unit) is not None)),
        *extra,
    )
    return Attempt(wanted, modifiers, max(total(modifiers), int(unit.side is ENEMY)), spoiler)


def judge(attempt: Attempt, cards: Sequence[ActionCard]) -> Outcome:
    icons = tuple(card.icon for card in cards)
    if attempt.spoiler is Mark.JAM and Mark.JAM in icons:
        return Outcome(0, True, icons)
    return Outcome(max(int(attempt.sure), successes(cards, attempt.wanted)), False, icons)


def try_for(
    referee: Referee,
    kind: OrderKind,
    unit: Unit,
    attempt: Attempt | None,
    *,
    finish: bool = True,
    exhorted: bool = False,
    response: bool = False,
) -> Outcome:
    """Draw and tell. An attempt that may yet be exhorted does not `finish` its draw (F-DECK-1)."""
    if attempt is None:
        return AUTOMATIC
    cards = referee.draw(attempt.cards, kind, finish=finish)
    outcome = judge(attempt, cards)
    event = Attempted(
        kind,
        unit.who,
        attempt.wanted,
        outcome.success,
        attempt.modifiers,
        outcome.jammed,
        exhorted,
        response,
        cards=read_attempt(cards, attempt.wanted),
    )
    if attempt.secret and not outcome.success:
        referee.tell(event, secret=True)
        event = replace(event, modifiers=(), cards=())
    referee.tell(event, unit)
    return outcome
