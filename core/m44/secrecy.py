"""Taking the secrets out of a position to make a view, and guessing them back in."""

from collections import Counter

from msgspec.structs import replace

from core.engine.chance import Chance
from core.m44.cards import Card
from core.m44.hands import KeepCard
from core.m44.medals import medals
from core.m44.obstacles import Obstacle
from core.m44.scenario import Fixture, Practice
from core.m44.sides import BySide, Side, flank_of, side_of
from core.m44.state import CardInPlay, Command, State
from core.m44.steps import Question
from core.m44.turn import dig_in
from core.m44.turn.flow import questions
from core.m44.turn.overlord import ChooseRecipient, Deliver, HandOut
from core.m44.view import OrderedUnit, Standing, View


def view_of(state: State, seat: str | None, *, aloud: bool = False) -> View:
    known = _known(state, seat, aloud)
    holder = Side(seat) if seat and not flank_of(seat) and not aloud else None
    dug = state.sandbags.union(*[dig_in.sites(known, command) for command in known.commands])
    loose = [Fixture(at, Obstacle.SANDBAGS) for at in sorted(dug)]
    loose += [Fixture(at, Obstacle.WIRE) for at in sorted(state.wire)]
    units = tuple(unit for at, unit in sorted(state.units.items()) if at == unit.at)
    cleared = state.razed and state.field.map != state.scenario.map
    return View(
        scenario=replace(known.scenario, map=state.field.map) if cleared else known.scenario,
        pace=state.pace,
        seat=seat,
        turn=state.turn,
        active=state.active,
        result=state.result,
        standings=BySide(_standing(state, Side.ALLIES), _standing(state, Side.AXIS)),
        preparing=state.preparing,
        units=units,
        fixtures=(*state.field.fixtures, *loose),
        sealed_caves=state.field.sealed_caves,
        minefields=tuple(state.mines.values()),
        smoke=state.smoke,
        holders=state.holders,
        visibility=state.visibility,
        hand=tuple(state.armies[holder].hand) if holder else None,
        chip=state.armies[holder].chip if holder else (),
        deck=len(state.deck),
        discards=tuple(state.discards),
        face_down=len(state.face_down),
        in_play=tuple(_in_play(known)),
        orders=tuple(
            OrderedUnit(unit.at, order.seat, order.moved, order.busy or order.battles > 0, order.on_the_move)
            for unit in units
            if (order := known.orders.get(unit.id))
        ),
        this_turn=state.trail,
        last_turn=state.last_trail,
        focus=_focus(known, seat),
        known=known,
    )


def imagine(view: View, chance: Chance) -> State:
    """A position that agrees with the view, with the unseen cards dealt at random.

    It is exact for a seat that owes a decision, except that in Overlord the generals whose cards it has not
    seen give no more orders.
    """
    assert view.known
    state = view.known.copy()
    seen = [*(view.hand or ()), *view.discards, *(play.card for play in view.in_play if not play.token)]
    state.deck = sorted((Counter(state.scenario.deck()) - Counter(seen)).elements())

    def guess(count: int) -> list[Card]:
        return [chance.take(state.deck, "guess") for _ in range(count)]

    for side, army in state.armies.items():
        if view.hand is None or side != view.seat:
            army.hand = guess(view.standings[side].cards)
            if state.scenario.rules.commissar is side:
                army.chip = tuple(card for card in army.hand if card is not Card.AMBUSH)[:1]
    state.face_down = tuple(guess(view.face_down))
    return state


def _standing(state: State, side: Side) -> Standing:
    army = state.armies[side]
    return Standing(
        medals=medals(state, side),
        needed=state.scenario.medals[side],
        cards=len(army.hand),
        truck_tally=army.truck_tally,
        half_track_tally=army.half_track_tally,
        figures_destroyed=army.figures_destroyed,
        units_exited=army.units_exited,
        stock=army.stock,
    )


def _known(state: State, seat: str | None, aloud: bool) -> State:
    known = state.copy()
    if state.scenario.practice:
        known.scenario = replace(state.scenario, practice=Practice())
    known.deck, known.face_down, known.fixed_dice = [], (), ()
    for side, army in known.armies.items():
        if aloud or side != seat:
            army.hand, army.chip = [], ()

    def is_privy(command: Command) -> bool:
        """A commander-in-chief knows what he gave his generals, but does not say it aloud."""
        return command.shown or seat == command.seat or (seat == side_of(command.seat) and not aloud)

    hidden = {command.seat for command in state.commands if not is_privy(command)}
    if seat and side_of(seat) is state.active:
        # A teammate sees how far the others have got, but not their cards.
        known.commands = [Command(c.seat, phase=c.phase) if c.seat in hidden else c for c in known.commands]
    else:
        known.commands = [command for command in known.commands if command.seat not in hidden]
        known.orders = {n: order for n, order in known.orders.items() if order.seat not in hidden}

    def is_open(step: object) -> bool:
        if isinstance(step, KeepCard | HandOut | ChooseRecipient | Deliver):
            return step.seat == seat and not aloud
        return not isinstance(step, Question) or not step.private or step.seat == seat

    known.stack = [step for step in known.stack if is_open(step)]
    known.prompts = [step for step in known.prompts if is_open(step)]
    return known


def _in_play(known: State) -> list[CardInPlay]:
    plays = [play for command in known.commands for play in command.cards]
    for step in known.stack:
        if isinstance(step, HandOut | ChooseRecipient | Deliver):
            plays += step.dealt
        if isinstance(step, ChooseRecipient):
            plays.append(CardInPlay(step.seat, step.card, step.card))
    return plays


def _focus(known: State, seat: str | None) -> tuple[int, ...]:
    asked = questions(known)
    own = [question for question in asked if question.seat == seat]
    return next((question.focus(known) for question in own or asked), ())
