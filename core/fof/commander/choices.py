"""The questions that are not orders."""

from collections.abc import Callable

from core.engine.decision import Option
from core.fof.campaign.choices import SUGGEST
from core.fof.campaign.interval import DONE, READY
from core.fof.charts.terms import VOF_VALUES, Vof
from core.fof.charts.units import Kind
from core.fof.commander.assessment import Assessment
from core.fof.commander.firing import shelling
from core.fof.commander.option_value import Motive, Rating
from core.fof.commander.situation import worth
from core.fof.grid import distance
from core.fof.previews import Choice, Question
from core.fof.sequence.set_up import START


def _refit(now: Assessment, option: Option, choice: Choice) -> Rating:
    """It spends what is left, and then leaves the other seats to finish their own parts."""
    if option.action.args == (SUGGEST,):
        return Rating(3.0, Motive.REFIT)
    return Rating({READY: 2.0, DONE: 1.0}.get(option.action, -1.0), Motive.REFITTED)


def _set_up(now: Assessment, option: Option, choice: Choice) -> Rating:
    return Rating(1.0 if option.action == START else -1.0, Motive.START)


def _next_impulse(now: Assessment, option: Option, choice: Choice) -> Rating:
    return Rating(1.0 + choice.at.row if choice.at else -1.0, Motive.NEXT)


def _upper_storey(now: Assessment, option: Option, choice: Choice) -> Rating:
    """Only the finder is under the newest marker, and he is still Exposed."""
    observer = any(
        unit.kind is Kind.OBSERVER
        and unit.exposed
        and unit.cover
        and any(cover.upper_storey for cover in now.map[unit.at].covers)
        for unit in now.ours
    )
    return Rating(1.0 if observer else -1.0, Motive.UPSTAIRS)


def _battalion_fire(now: Assessment, option: Option, choice: Choice) -> Rating:
    assert choice.at
    return Rating(shelling(now, choice.at, VOF_VALUES[Vof.GRENADE]), Motive.SHELL)


def _resupply(now: Assessment, option: Option, choice: Choice) -> Rating:
    assert choice.at
    item = option.action.args[0]
    needs = (
        1 / (1 + unit.load.get(ammo, 0)) / (1 + distance(unit.at, choice.at))
        for unit in now.ours
        if (ammo := unit.type.ammo) and ammo == item
    )
    return Rating(sum(needs), Motive.RESUPPLY)


def _guard(now: Assessment, option: Option, choice: Choice) -> Rating:
    """A team goes first, then a step of a full squad."""
    assert choice.unit
    unit = now.units[choice.unit]
    return Rating(-(0.8 if unit.steps > 2 else worth(unit) + unit.rank), Motive.GUARD)


CHOICES: dict[Question, Callable[[Assessment, Option, Choice], Rating]] = {
    Question.REFIT: _refit,
    Question.SET_UP: _set_up,
    Question.NEXT_IMPULSE: _next_impulse,
    Question.UPPER_STOREY: _upper_storey,
    Question.BATTALION_FIRE: _battalion_fire,
    Question.RESUPPLY: _resupply,
    Question.GUARD: _guard,
}
