"""The skills that an impulse offers beside its orders (F-CAM-5)."""

from collections.abc import Iterator, Sequence

from core.engine.decision import Action, Option
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.fof.attempts import AUTOMATIC
from core.fof.campaign.skills import helps, holders, spend
from core.fof.charts.orders import OrderKind
from core.fof.charts.skills import Skill
from core.fof.charts.terms import US
from core.fof.charts.units import Kind
from core.fof.command.chain import spendable, why_not_command
from core.fof.events import Change, SetUpChanged, UnitChanged
from core.fof.orders.catalogue import ORDERS
from core.fof.orders.eligibility import note_order, why_unfit
from core.fof.orders.impulse import Orders, pay
from core.fof.orders.menu import some_of
from core.fof.orders.order import Command
from core.fof.previews import Choice, OrderPreview, Target
from core.fof.questions import Options
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.steps import Impulse, Refresh
from core.fof.units.changes import turn_into
from core.fof.units.unit import Unit

VERB = "skill"
MENU = "skills"
_RALLIES = {Skill.TO_FIRE_TEAM: Kind.FIRE_TEAM, Skill.TO_ASSAULT_TEAM: Kind.ASSAULT_TEAM}
_DETACH = ORDERS[OrderKind.DETACH]


class OrdersAndSkills(Orders):
    def options(self, state: State, step: Impulse) -> Options:
        offered = super().options(state, step)
        for options in offered.values() if state.campaign else ():
            options[-1:-1] = list(_skill_options(state, step, options))
        return offered

    def answer(self, referee: Referee, step: Impulse, seat: str, action: Action) -> None:
        if action.verb == VERB:
            referee.then(step)
            _use(referee, step, action)
        else:
            super().answer(referee, step, seat, action)

    def explain(self, state: State, step: Impulse, seat: str, action: Action) -> Refused:
        if action.verb == VERB:
            return _why_not(self.options(state, step)[seat])
        return super().explain(state, step, seat, action)


def extra_initiative(state: State, impulse: Impulse) -> Unit | None:
    """The HQ whose skill could add a command to this impulse."""
    return (
        next(holders(state, None, Skill.INITIATIVE), None)
        if impulse.hq is None and not impulse.passed_to
        else None
    )


def _skill_options(state: State, impulse: Impulse, orders: Sequence[Option]) -> Iterator[Option]:
    """`orders` are those on offer now. A skill for an attempt is offered only beside such an attempt."""
    skills = sorted({skill for unit in state.units for skill in unit.skills})
    if not skills:
        return
    if holder := extra_initiative(state, impulse):
        yield _option(holder, Skill.INITIATIVE)
    attempts: dict[str, set[OrderKind]] = {}
    for option in orders:
        if isinstance(order := option.preview, OrderPreview) and order.cards != 0 and not order.members:
            attempts.setdefault(order.unit, set()).add(order.kind)
    for unit in state.side(US):
        for skill in skills if impulse.passed_to in (0, unit.platoon) else ():
            if skill is not Skill.INITIATIVE and any(holders(state, unit, skill)):
                yield from _uses(state, impulse, unit, skill, attempts.get(unit.tag, set()))


def _uses(
    state: State, impulse: Impulse, unit: Unit, skill: Skill, attempts: set[OrderKind]
) -> Iterator[Option]:
    if skill is Skill.DETACH:
        command = Command(state, unit, unit)
        if _may_order(state, impulse, unit, OrderKind.DETACH) and not _DETACH.refusal(command):
            yield from (_option(unit, skill, target.team) for target in _DETACH.legal_targets(command))
    elif skill in _RALLIES:
        paralyzed = unit.kind is Kind.PARALYZED_TEAM
        if paralyzed and spendable(state, impulse) and _may_order(state, impulse, unit, OrderKind.IMPROVE):
            yield _option(unit, skill)
    elif impulse.readied.get(unit.id) is not skill and any(helps(skill, kind) for kind in attempts):
        yield _option(unit, skill)


def _may_order(state: State, impulse: Impulse, unit: Unit, kind: OrderKind) -> bool:
    hq, order = state.unit(impulse.hq), ORDERS[kind]
    if not order.concerns(state, unit) or why_unfit(state, impulse, order, unit):
        return False
    return hq is None or not why_not_command(state, hq, unit, kind)


def _option(unit: Unit, skill: Skill, team: Kind | None = None) -> Option:
    label = phrase("{subject}: {change}", subject=unit.tag, change=skill.label)
    if team:
        label = phrase("{subject} → {target}", subject=label, target=team.label)
    action = Action(VERB, (unit.tag, str(skill), *([str(team)] if team else [])))
    return Option(
        action, (MENU, str(skill)), preview=Choice(phrase("⭐ {what}", what=label), unit.tag, unit.at)
    )


def _use(referee: Referee, impulse: Impulse, action: Action) -> None:
    state, skill = referee.state, Skill(action.args[1])
    unit = state.tagged(action.args[0])
    assert unit
    if skill is Skill.INITIATIVE:
        spend(referee, unit, skill)
        impulse.commands += 1
    elif skill is Skill.DETACH:
        spend(referee, unit, skill)
        note_order(impulse, _DETACH, unit)
        _DETACH.carry_out(referee, Command(state, unit, unit), Target(team=Kind(action.args[2])), AUTOMATIC)
        referee.then(Refresh())
    elif skill in _RALLIES:
        spend(referee, unit, skill)
        pay(impulse, 1)
        before = unit.who
        turn_into(unit, _RALLIES[skill])
        referee.tell(UnitChanged(before, Change.IMPROVED, (unit.who,)))
        referee.then(Refresh())
    else:
        # One at a time, so that no preview counts on a skill that another unit will have spent.
        impulse.readied = {unit.id: skill}
        ready = phrase(
            "⭐ {skill} is ready for the next such attempt of {unit}.", skill=skill.label, unit=unit.tag
        )
        referee.tell(SetUpChanged(ready))


def _why_not(options: Sequence[Option]) -> Refused:
    if usable := [str(option.action) for option in options if option.action.verb == VERB]:
        return Refused(phrase("These skills can be used now: {skills}.", skills=some_of(usable)), "F-CAM-5")
    reason = phrase(
        "No skill can be used now. Skills are bought in a campaign, and a platoon HQ's serve its platoon, "
        "while others serve only their holder."
    )
    return Refused(reason, "F-CAM-5")
