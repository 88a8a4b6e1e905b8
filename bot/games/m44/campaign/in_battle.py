"""A campaign within one battle: what lies off the board, and the help for its questions."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.narration.language import spellings
from core.engine.decision import Action, Option
from core.engine.names import fold
from core.engine.phrase import Phrase, counted, phrase
from core.m44.actions import CHOOSE, Ask
from core.m44.campaign import air_power
from core.m44.campaign.carried import Bonus
from core.m44.campaign.reserves import FREE, STAGE, PlaceReserve
from core.m44.obstacles import Obstacle
from core.m44.queries import own_question
from core.m44.sides import SIDE_NAMES, SIDES, side_of
from core.m44.unit_kinds import UNITS, UnitType
from core.m44.view import View

_EXPLAINED: dict[str, Phrase] = {
    Obstacle.SANDBAGS: phrase("Sandbags: for one of your units on the board."),
    Bonus.ADVANCE: phrase("Advance: one of your units moves up to 2 hexes now."),
    Bonus.WIRE: phrase("Wire: two of them, next to one of your units."),
    Bonus.AIR_POWER: phrase("Air power token: once in this battle, play Air Power instead of a card."),
}
_NAMES: dict[str, Phrase] = {
    **{kind.value: UNITS[kind].name for kind in UnitType},
    **FREE,
    STAGE.args[0]: phrase("Staging area"),
}


def off_the_board(view: View, *, with_tokens: bool = False) -> Iterator[Phrase]:
    """C-STG-3, C-BON-4."""
    if not view.scenario.campaign:
        return
    for side in SIDES:
        stock, facts = view.standings[side].stock, []
        if with_tokens or view.preparing:
            facts.append(counted("{n} reserve token", "{n} reserve tokens", stock.tokens))
        if stock.air_power:
            facts.append(FREE[Bonus.AIR_POWER])
        facts += [
            phrase("{unit} in the staging area", unit=UNITS[each.recruit.type].name) for each in stock.staged
        ]
        if with_tokens and stock.cards_owed:
            facts.append(counted("{n} card to come back", "{n} cards to come back", stock.cards_owed))
        if facts:
            yield phrase("{side}: {facts}.", side=SIDE_NAMES[side], facts=tuple(facts))


def summary(view: View) -> dict[str, Any]:
    if not view.scenario.campaign:
        return {}
    stocks = {side.value: view.standings[side].stock for side in SIDES}
    return {
        "reserves": {
            side: {
                "tokens": stock.tokens,
                "staged": [each.recruit.type.value for each in stock.staged],
                "air_power": stock.air_power,
            }
            for side, stock in stocks.items()
        }
    }


def hints(view: View, kind: Ask, options: Sequence[Option]) -> Iterator[Phrase]:
    carried = view.scenario.campaign
    if not (carried and view.seat):
        return
    question = own_question(view)
    if kind is Ask.RESERVES:
        yield counted(
            "You have {n} reserve token. Battles that can follow this one: {later}.",
            "You have {n} reserve tokens. Battles that can follow this one: {later}.",
            view.standings[side_of(view.seat)].stock.tokens,
            later=carried.later,
        )
        yield from (
            _EXPLAINED[word] for option in options for word in option.action.args if word in _EXPLAINED
        )
    elif kind is Ask.EVENT_FLAG:
        yield phrase("It loses its sandbags. If it has no way back, it loses a figure instead.")
    elif isinstance(question, PlaceReserve):
        yield phrase("The new unit: {unit}.", unit=UNITS[question.recruit.type].name)
        yield phrase("A staged unit is safe, and enters later for one order.")
        if question.bought:
            yield phrase("If it never enters and you win, you get its token back.")
    elif any(option.action == air_power.SPEND for option in options):
        yield _EXPLAINED[Bonus.AIR_POWER]


def choice_named(view: View, typed: str) -> Action | None:
    """A unit or bonus by its whole name, which a card's name may begin with too."""
    if not (view.scenario.campaign and view.seat):
        return None
    staged = {each.recruit.type.value for each in view.standings[side_of(view.seat)].stock.staged}
    names = (
        _NAMES
        if view.preparing
        else {word: _NAMES[word] for word in staged} | {air_power.SPEND.args[0]: FREE[Bonus.AIR_POWER]}
    )
    meant = (word for word, name in names.items() if fold(typed) in map(fold, (word, *spellings(name))))
    return next((Action(CHOOSE, (str(word),)) for word in meant), None)
