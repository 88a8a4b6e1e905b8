"""A command that answers several questions at once, such as `/play air power C4 C5`.

It is first tried on a position imagined from the player's view, so that a wrong last target is refused
before any die is rolled for the first.
"""

from collections.abc import Sequence

from bot.games.m44.wording.rulebook import grounded
from core.engine.chance import SeededChance
from core.engine.decision import Action
from core.engine.game import Game
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.m44.actions import CHOOSE, HOLD, ORDER, PASS, PLAY, ROLL, Ask
from core.m44.cards import Card
from core.m44.combat.strikes import STRIKES
from core.m44.queries import imagine, may_skip_orders
from core.m44.ruleset import MEMOIR
from core.m44.sides import Flank, side_of
from core.m44.turn.card_uses import AIR_STRIKE
from core.m44.view import View


class _DryRun:
    def __init__(self, view: View) -> None:
        chance = SeededChance(0)
        self.view = view
        self.seat = view.seat or ""
        self.game = Game(MEMOIR, imagine(view, chance), chance)
        self.steps: list[Action] = []

    @property
    def asked(self) -> str | None:
        decision = self.game.decision(self.seat)
        return decision.kind if decision else None

    def offers(self, action: Action) -> bool:
        decision = self.game.decision(self.seat)
        return bool(decision and decision.option(action))

    def take(self, action: Action) -> None:
        self.game.act(self.seat, action)
        self.steps.append(action)

    def choose_each(self, names: Sequence[str]) -> None:
        for name in names:
            if self.game.committed:
                raise Refused(
                    phrase(
                        "{hex} cannot be chosen together with the others. Barrage strikes one unit, and Air "
                        "Power up to 4 that touch each other.",
                        hex=name,
                    ),
                    "M-CARD-20",
                )
            self.take(Action(CHOOSE, (name,)))

    def stands_for(self, section: Flank) -> bool:
        """The card needed no question to be played for this section, or has none to name."""
        if Action(CHOOSE, (section.value,)) in self.game.unasked:
            return True
        bottom = side_of(self.seat) is self.view.scenario.bottom
        sections = self.view.board.flank_sections(section, bottom)
        plays = self.game.view(self.seat).in_play
        return any(play.fallback or play.sections == sections for play in plays)


def play_steps(view: View, card: Card, section: Flank | None, hexes: Sequence[str]) -> list[Action]:
    """The card, then its section, then its targets or the units that it orders."""
    play = Action(PLAY, (card.value,))
    if not section and not hexes:
        return [play]
    dry_run = _DryRun(view)
    if not dry_run.offers(play):
        return [play]
    # No option has so many arguments, so the rules explain what the card does take.
    refused = [Action(PLAY, (card.value, *([section.value] if section else hexes)))]
    dry_run.take(play)
    if dry_run.asked == Ask.CHIP:
        return dry_run.steps  # the commissar comes first, and the panel then asks for the rest
    if section and dry_run.asked in (Ask.SECTION, Ask.RECIPIENT):
        dry_run.take(Action(CHOOSE, (section.value,)))
    elif section and not dry_run.stands_for(section):
        return refused
    if not hexes:
        return dry_run.steps
    if dry_run.asked == Ask.HAND_OUT:
        raise Refused(phrase("Play the card alone. Targets are named once the cards are sent."), "X-OVL-10")
    if dry_run.game.committed:
        return refused
    target = view.unit_at(view.board.by_name[hexes[0]])
    if target and target.side is not view.active and dry_run.offers(AIR_STRIKE):
        dry_run.take(AIR_STRIKE)
    if dry_run.asked != Ask.TARGETS:
        if target and target.side is not view.active and card in STRIKES and view.visibility:
            raise Refused(grounded(card), "X-NIGHT-3")
        return [*dry_run.steps, *(Action(ORDER, (name,)) for name in hexes)]
    dry_run.choose_each(hexes)
    if not dry_run.game.committed:
        dry_run.take(ROLL)
    return dry_run.steps


def choice_steps(view: View, hexes: Sequence[str]) -> list[Action]:
    if len(hexes) > 1 and (dry_run := _DryRun(view)).asked == Ask.TARGETS:
        dry_run.choose_each(hexes)
    return [Action(CHOOSE, (name,)) for name in hexes]


def lone_actor(view: View, verb: str, target: str) -> tuple[str, ...]:
    """The hex of the one unit that could do this to the target, if there is any."""
    dry_run = _DryRun(view)
    decision = dry_run.game.decision(dry_run.seat)
    actions = [option.action for option in decision.options] if decision else []
    actors = sorted({each.args[0] for each in actions if each.verb == verb and each.args[1] == target})
    if len(actors) > 1:
        commands = tuple(str(Action(verb, (actor, target))) for actor in actors)
        raise Refused(phrase("More than one unit can do that. Say which: {commands}.", commands=commands))
    begun = any(each.verb == verb and each.args[0] == target for each in actions)
    if not (actors or begun) and dry_run.asked in (Ask.ORDERS, Ask.BATTLES):
        raise Refused(
            phrase("That cannot be done with {hex} now. Name both hexes, and I will say why.", hex=target)
        )
    return tuple(actors)


def without_more_orders(view: View, actions: Sequence[Action]) -> list[Action]:
    """An attack, after giving up the orders that would hold it up."""
    return [PASS, *actions] if may_skip_orders(view) else list(actions)


def declining(view: View) -> Action:
    """What `/pass` means: to decline a retreat is to hold, and to decline more targets is to roll."""
    dry_run = _DryRun(view)
    instead = {Ask.RETREAT: HOLD, Ask.TARGETS: ROLL}
    return next(
        (action for kind, action in instead.items() if dry_run.asked == kind and dry_run.offers(action)),
        PASS,
    )
