"""How the cards fell, against what a whole deck would give."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from bot.narration.numbers import decimal
from core.engine.event import Event
from core.engine.phrase import Phrase, phrase
from core.fof import events as e
from core.fof.charts.action_deck import ACTION_CARDS
from core.fof.charts.orders import OrderKind
from core.fof.charts.readings import CombatResult, Face, combat_result, success_chance
from core.fof.charts.terms import ENEMY, US

_MEAN_COMMANDS = {
    Face.ACTIVATED: fmean(card.activated for card in ACTION_CARDS.values()),
    Face.INITIATIVE: fmean(card.initiative for card in ACTION_CARDS.values()),
}


def hit_chance(ncm: int) -> float:
    return fmean(combat_result(card, ncm) is CombatResult.HIT for card in ACTION_CARDS.values())


def luck(events: Sequence[Event]) -> Iterator[Phrase]:
    drawn = [card for event in events if isinstance(event, e.ImpulseBegan) for card in event.cards]
    if drawn:
        got = sum(int(card.value) for card in drawn)
        expected = sum(_MEAN_COMMANDS[card.face] for card in drawn)
        yield phrase(
            "🎲 Commands drawn: {got}, against {expected} expected.", got=got, expected=decimal(expected)
        )
    # A failed spotting attempt keeps its cards secret, so counting the others would flatter the players.
    attempts = [
        event
        for event in events
        if isinstance(event, e.Attempted)
        and event.unit.side is US
        and event.cards
        and event.kind is not OrderKind.SPOT
    ]
    if attempts:
        got = sum(attempt.success for attempt in attempts)
        expected = sum(success_chance(attempt.wanted, len(attempt.cards)) for attempt in attempts)
        yield phrase(
            "🎲 Attempts that succeeded: {got}, against {expected} expected.",
            got=got,
            expected=decimal(expected),
        )
    for side in (US, ENEMY):
        draws = [event for event in events if isinstance(event, e.CombatResolved) and event.unit.side is side]
        got = sum(draw.result is CombatResult.HIT for draw in draws)
        mean = decimal(sum(hit_chance(draw.ncm) for draw in draws))
        if draws and side is US:
            yield phrase("🎲 Hits taken: {got}, against {expected} expected.", got=got, expected=mean)
        elif draws:
            yield phrase(
                "🎲 Hits on spotted enemies: {got}, against {expected} expected.", got=got, expected=mean
            )
