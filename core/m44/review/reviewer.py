"""The sides' chances through a battle, and the turns that changed them most."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.engine.review import PastGame, PastTurn, Reviewer
from core.m44.events import (
    Adjusted,
    Battled,
    BattleEnded,
    CardPlayed,
    Ending,
    FiguresLost,
    MedalsChanged,
)
from core.m44.opponent.chances import winning_chance
from core.m44.review.dice_luck import Volley, chance_of_as_much, volley
from core.m44.review.second_opinion import Opinion, second_opinion
from core.m44.sides import ENEMY, SIDES, Side
from core.m44.state import State

KEY_TURNS = 3
# Of a longer battle, only those with the most losses and medals are weighed.
MOST_TURNS = 100
# Dice that do so well no more often than this are said to have made a swing.
_RARE = 0.2


class TurnReview(NamedTuple):
    number: int
    side: Side
    # That side's chances.
    before: float
    after: float
    cards: Sequence[CardPlayed]
    # Its own dice, and those of any Ambush or battle back.
    volley: Volley
    answer: Volley
    medals: Mapping[Side, int]
    adjusted: bool
    # If the dice were unusually kind to the side that gained: how often they are as kind.
    rare_dice: float | None
    expert: Opinion
    # The turns before and after it, where they can be reviewed.
    previous: int | None
    next: int | None


class Review(NamedTuple):
    # The Allies' chance as a turn began. The last is for the end of the last turn that was played out.
    chances: Mapping[int, float]
    # By turn, the medals that each side won less those that it lost.
    medals: Mapping[int, Mapping[Side, int]]
    key_turns: Sequence[TurnReview]
    adjusted: Sequence[int]
    # Some turns were not weighed.
    thinned: bool


class MemoirReviewer(Reviewer[Review, TurnReview]):
    def whole(self, game: PastGame) -> Review:
        turns = _played_out(game)
        weighed = sorted(turns, key=lambda number: _quietness(game.turns[number]))[:MOST_TURNS]
        starts = sorted({turns[0], *weighed, *(number + 1 for number in weighed), turns[-1] + 1})
        chances = {number: winning_chance(_state(game, number), Side.ALLIES) for number in starts}
        decided_by_play = [number for number in sorted(weighed) if _is_plain_play(game.turns[number])]
        decided_by_play.sort(key=lambda number: -abs(chances[number + 1] - chances[number]))
        return Review(
            chances,
            {number: medals for number in turns if (medals := _medals(game.turns[number]))},
            [self.turn(game, number) for number in sorted(decided_by_play[:KEY_TURNS])],
            [number for number in turns if _was_adjusted(game.turns[number])],
            thinned=len(turns) > MOST_TURNS,
        )

    def turn(self, game: PastGame, number: int) -> TurnReview:
        turns = _played_out(game)
        if number not in turns:
            raise Refused(
                phrase("Choose a turn from {first} to {last}.", first=turns[0], last=turns[-1]),
                id="no-such-turn",
            )
        turn, start = game.turns[number], game.start_of(number)
        side = start.state.active
        before, after = winning_chance(start.state, side), winning_chance(_state(game, number + 1), side)
        rolls = [event for event in turn.events if isinstance(event, Battled)]
        luck = chance_of_as_much(rolls, side if after > before else ENEMY[side])
        return TurnReview(
            number,
            side,
            before,
            after,
            cards=[event for event in turn.events if isinstance(event, CardPlayed)],
            volley=volley(rolls, side),
            answer=volley(rolls, ENEMY[side]),
            medals=_medals(turn),
            adjusted=_was_adjusted(turn),
            rare_dice=luck if luck <= _RARE and _is_plain_play(turn) else None,
            expert=second_opinion(start, turn.actions, lambda seat: game.seed(seat, number)),
            previous=number - 1 if number - 1 in turns else None,
            next=number + 1 if number + 1 in turns else None,
        )


def _played_out(game: PastGame) -> range:
    """Not the turn in which someone gave up, nor a campaign's first, which begins before the deal."""
    last = game.last.turn
    # A battle that was won as a turn began has nothing of that turn in its log.
    first = end = last + 1 if game.last.result and last in game.turns else last
    while first - 1 in game.turns:
        first -= 1
    turns = range(first + 1 if _state(game, first).preparing else first, end)
    if not turns:
        raise Refused(phrase("That game ended too soon: it has no whole turn to review."), id="too-short")
    return turns


def _state(game: PastGame, number: int) -> State:
    """As that turn began, or else as the battle ended."""
    state: State = (game.start_of(number) if number in game.turns else game.last).state
    return state


def _quietness(turn: PastTurn) -> tuple[int, int]:
    """It is compared by medals, and then by figures."""
    figures = sum(event.figures for event in turn.events if isinstance(event, FiguresLost))
    return -sum(map(abs, _medals(turn).values())), -figures


def _medals(turn: PastTurn) -> dict[Side, int]:
    changes: Counter[Side] = Counter()
    for event in turn.events:
        if isinstance(event, MedalsChanged):
            changes[event.side] += event.change
    return {side: changes[side] for side in SIDES if changes[side]}


def _was_adjusted(turn: PastTurn) -> bool:
    return any(isinstance(event, Adjusted) for event in turn.events)


def _is_plain_play(turn: PastTurn) -> bool:
    """The chances know nothing of a time limit, so their jump at one is nobody's doing."""
    endings = (event.ending for event in turn.events if isinstance(event, BattleEnded))
    return not _was_adjusted(turn) and {Ending.DECK, Ending.STALEMATE}.isdisjoint(endings)
