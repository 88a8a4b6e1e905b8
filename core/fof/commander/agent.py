"""The `computer` agent: it takes the option that gives most for each command."""

from collections.abc import Callable
from math import inf

from core.engine.decision import Action, Decision, Option
from core.engine.phrase import Phrase, phrase
from core.engine.selfplay import Agent
from core.fof.charts.orders import OrderKind
from core.fof.charts.units import Kind
from core.fof.commander import driving, firing, leading, moving
from core.fof.commander.assessment import Assessment
from core.fof.commander.choices import CHOICES
from core.fof.commander.option_value import WORTHLESS, Motive, Rating
from core.fof.commander.skills import is_skill, skill_before
from core.fof.previews import Choice, OrderPreview, Question
from core.fof.questions import END, PASS
from core.fof.seats import COMMANDER
from core.fof.view import View

# What a command is worth if it can be saved, if it cannot, and in the last turn.
_SAVED_COMMAND = 0.12
_SPARE_COMMAND = 0.03
_LAST_COMMAND = 0.001
_ASKED_FOR = 0.5


def _rate_exhorting(now: Assessment, order: OrderPreview) -> Rating:
    """The view does not tell what has failed, so the unit's place and trade must serve."""
    unit = now.units[order.unit]
    vital = unit.kind is Kind.OBSERVER or now.hostile(unit.at) or (unit.rank and unit.pinned)
    return Rating((order.chance or 0) * (0.9 if vital else 0.3), Motive.EXHORT)


# An order that is not here is never given.
_ORDERS: dict[OrderKind, Callable[[Assessment, OrderPreview], Rating]] = {
    OrderKind.MOVE: moving.rate_move,
    OrderKind.PLATOON_MOVE: moving.rate_move,
    OrderKind.INFILTRATE: moving.rate_move,
    OrderKind.PLATOON_INFILTRATE: moving.rate_move,
    OrderKind.MOVE_WITHIN: moving.rate_move,
    OrderKind.INFILTRATE_WITHIN: moving.rate_move,
    OrderKind.SEEK_COVER: moving.rate_seeking_cover,
    OrderKind.CLEAR_MINES: moving.rate_clearing_mines,
    OrderKind.SPOT: firing.rate_spotting,
    OrderKind.CONCENTRATE: firing.rate_concentrating,
    OrderKind.PLATOON_CONCENTRATE: firing.rate_concentrating,
    OrderKind.GRENADE: firing.rate_blast,
    OrderKind.PLATOON_GRENADE: firing.rate_blast,
    OrderKind.THROW_CHARGE: firing.rate_blast,
    OrderKind.PLACE_CHARGE: firing.rate_blast,
    OrderKind.FLAME: firing.rate_blast,
    OrderKind.CALL_FOR_FIRE: firing.rate_fire_mission,
    OrderKind.FIRE_FPF: firing.rate_fire_mission,
    OrderKind.INDIRECT_LAY: firing.rate_indirect_lay,
    OrderKind.FIRE_FPL: firing.rate_final_line,
    OrderKind.CEASE_FIRE: firing.rate_cease_fire,
    OrderKind.DEPLOY: firing.rate_pyrotechnic,
    OrderKind.ACTIVATE: leading.rate_activation,
    OrderKind.UNPIN: leading.rate_unpinning,
    OrderKind.IMPROVE: leading.rate_improving,
    OrderKind.RESTORE: leading.rate_restoring,
    OrderKind.SUPPLEMENT: leading.rate_joining,
    OrderKind.RECONSTITUTE: leading.rate_joining,
    OrderKind.REBUILD_PLATOON_HQ: leading.rate_rebuilding,
    OrderKind.REBUILD_CO_HQ: leading.rate_rebuilding,
    OrderKind.PICK_UP: leading.rate_picking_up,
    OrderKind.REPAIR_LINE: leading.rate_repair,
    OrderKind.EXHORT: _rate_exhorting,
    OrderKind.READY: driving.rate_readying,
    OrderKind.DRIVE: driving.rate_drive,
    OrderKind.SHOOT: driving.rate_shot,
}


class Commander(Agent[View]):
    """It remembers nothing and draws no lots: the same view always gets the same answer."""

    def choose(self, view: View, decision: Decision) -> Action:
        now = Assessment(view)
        best = max(decision.options, key=lambda option: _rate(now, option).value)
        return (skill_before(view, decision.options, best) or best).action

    def reason(self, view: View, decision: Decision, action: Action) -> Phrase | None:
        option = decision.option(action)
        if option is None:
            return None
        reason = _rate(Assessment(view), option).motive.label
        for catch in option.preview.warnings if isinstance(option.preview, OrderPreview) else ():
            reason = phrase("{reason} ⚠️ {catch}", reason=reason, catch=catch)
        return reason


def _rate(now: Assessment, option: Option) -> Rating:
    """For each command that it costs."""
    preview, question = option.preview, now.view.question
    if question is Question.ENDING:
        return Rating(float(option.action == END), Motive.WON)
    if is_skill(option):
        return Rating(-inf, Motive.SKILL)
    if option.action == PASS and question is Question.ORDERS:
        # Each of the staff is given his own look at the position.
        return WORTHLESS
    if option.action in (END, PASS):
        return _declining(now)
    if isinstance(preview, OrderPreview):
        rating = _ORDERS[preview.kind](now, preview) if preview.kind in _ORDERS else WORTHLESS
        if _left_to_its_leader(now, preview):
            return WORTHLESS
        if any(one.granted_by(preview.kind, preview.unit, preview.target) for one in now.view.requests):
            rating = Rating(max(0.0, rating.value) + _ASKED_FOR, Motive.ASKED)
        return Rating(rating.value / max(1, preview.cost), rating.motive)
    if question is Question.ORDERS and option.action.verb == "impulse":
        return WORTHLESS
    assert question and isinstance(preview, Choice)
    return CHOICES[question](now, option, preview)


def _left_to_its_leader(now: Assessment, order: OrderPreview) -> bool:
    """At the together pace the commander does not play a platoon whose leader is about to."""
    view = now.view
    if not (view.mission.together and view.impulse and view.impulse.seat == COMMANDER and order.cost):
        return False
    leaders = (hq for hq in view.command if hq.seat != COMMANDER and not hq.done)
    return view.question is Question.ORDERS and any(order.unit in hq.reaches for hq in leaders)


def _declining(now: Assessment) -> Rating:
    """It is worth as much as the command that it keeps."""
    view = now.view
    impulse = view.impulse
    saves = impulse is not None and 0 < impulse.commands == impulse.would_save and now.turns_left > 1
    value = _SAVED_COMMAND if saves else _SPARE_COMMAND if now.turns_left > 1 else _LAST_COMMAND
    if view.question is Question.EXHORT:
        return Rating(value, Motive.LET_FAIL)
    if view.question is Question.UPPER_STOREY:
        return Rating(value, Motive.DOWNSTAIRS)
    return Rating(value, Motive.SAVE if saves and view.question is Question.ORDERS else Motive.DONE)
