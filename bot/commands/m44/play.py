"""The commands that only Memoir '44 has. `/order`, `/move`, `/choose`, `/pass` and `/end` are shared."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from bot.commands.actions import action_command
from bot.commands.call import Call
from bot.commands.command import Command, Heading, Kind, Param
from bot.games.m44.board_questions import show_odds, show_reach
from bot.games.m44.wording.words import unit_of
from bot.games.presenter import Scene
from bot.narration.language import Say
from core.engine.phrase import phrase
from core.m44.actions import ACT, ADVANCE, BATTLE, PLAY, RESUPPLY, RETREAT
from core.m44.sides import FLANK_NAMES, Flank
from core.m44.view import View

_GAME = "m44"
_action = partial(action_command, game=_GAME, heading=Heading.OWN_GAME)


def _look(show: Callable[[View, Sequence[str], Say], Scene], call: Call) -> None:
    """The answer goes by the card in play, so it is a secret for as long as the card is."""
    view: View = call.view()
    secret = call.sees_private_moves or any(not play.shown for play in view.in_play)
    call.show(show(view, call.words, call.say), secret=secret)


def _suggest_units(call: Call) -> Iterator[tuple[str, str]]:
    view: View = call.view()
    for unit in view.units:
        name = view.board.names[unit.at]
        yield f"{name} {call.say(unit_of(unit.side, unit.type))}", name


def _suggest_sections(call: Call) -> list[tuple[str, str]]:
    return [(call.say(FLANK_NAMES[flank]), flank.value) for flank in Flank]


COMMANDS = (
    _action(
        PLAY,
        phrase("Play a command card, or Ambush"),
        [
            Param("card", phrase("A card in your hand")),
            Param("section", phrase("Left, center or right, if the card asks"), suggest=_suggest_sections),
            Param("targets", phrase("The hexes that Air Power or Barrage strikes"), suggest=_suggest_units),
        ],
        secret=True,
        reaction=True,
    ),
    _action(
        BATTLE,
        phrase("Attack with an ordered unit"),
        [Param("from", phrase("The attacker's hex")), Param("target", phrase("The target's hex"))],
    ),
    _action(
        RESUPPLY,
        phrase("Give figures from supply trucks to a weakened unit next to them"),
        [
            Param("truck", phrase("The trucks' hex")),
            Param("unit", phrase("The weakened unit's hex")),
            Param("figures", phrase("How many figures; one unless told"), Kind.NUMBER),
        ],
    ),
    _action(
        RETREAT, phrase("Choose where your unit retreats"), [Param("hex", phrase("Where it ends, or hold"))]
    ),
    _action(ADVANCE.verb, phrase("Take the ground that the enemy has lost")),
    _action(
        ACT,
        phrase("Clear wire, leave by an exit, blow up a bridge, or the like"),
        [Param("hex", phrase("Where it is done")), Param("action", phrase("What is done"))],
    ),
    Command(
        "reach",
        phrase("See where a unit could move"),
        Heading.OWN_GAME,
        partial(_look, show_reach),
        [Param("hex", phrase("The unit's hex"), suggest=_suggest_units)],
        game=_GAME,
        looks_only=True,
    ),
    Command(
        "odds",
        phrase("See the dice and chances of an attack"),
        Heading.OWN_GAME,
        partial(_look, show_odds),
        [
            Param("from", phrase("The attacker's hex"), suggest=_suggest_units),
            Param("target", phrase("The target's hex"), suggest=_suggest_units),
        ],
        game=_GAME,
        looks_only=True,
    ),
)
