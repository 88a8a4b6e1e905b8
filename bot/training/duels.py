"""Two styles against each other, with as much of the luck as possible cancelled or measured."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from core.engine.chance import Chance
from core.engine.event import Event
from core.engine.game import Game
from core.engine.selfplay import Agent, play_out
from core.m44.events import Battled, TurnBegan
from core.m44.opponent.chances import advantages
from core.m44.opponent.unit_value import ONE_FACE, damage, hit_chance, medals_needed
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Pace, Scenario, Setup
from core.m44.sides import ENEMY, Side
from core.m44.unit_kinds import UNITS, UnitType
from core.m44.view import View

T = TypeVar("T")
Player = Callable[[str], Agent[View]]

# A longer game is judged as it stands.
_MOST_TURNS = 100
_TURNS_BETWEEN_POSITIONS = 3
# Four measures of a roll, each weighed in four ways by how near the end is.
LUCKS = 16


class Position(NamedTuple):
    """For the Allies."""

    advantages: list[float]
    won: bool


class Duel(NamedTuple):
    """Both games together, for the first player."""

    margin: float
    # By how much the dice did better than expected. Each of these is zero on average.
    luck: list[float]
    turns: int
    positions: list[Position]


class SharedChance(Chance):
    """Two games with one seed get the same cards and dice in the same turn, as far as their decks allow."""

    def __init__(self, seed: str) -> None:
        self.seed = seed
        self.turn = 0
        self._picks = Counter[tuple[int, str]]()

    def pick(self, pool: Sequence[T], purpose: str) -> T:
        self.counter += 1
        self._picks[self.turn, purpose] += 1
        moment, copies = f"{self.seed} {self.turn} {purpose} {self._picks[self.turn, purpose]}", Counter[T]()

        def lot(member: T) -> bytes:
            copies[member] += 1
            return hashlib.sha256(f"{moment} {member} {copies[member]}".encode()).digest()

        return min(pool, key=lot)


def duel(scenario: Scenario, first: Player, second: Player, seed: str) -> Duel:
    """Two games with sides swapped, so that an uneven scenario or a good hand favours neither."""
    one, two = _game(scenario, first, second, seed), _game(scenario, second, first, seed)
    return Duel(
        one.margin - two.margin,
        [a - b for a, b in zip(one.luck, two.luck, strict=True)],
        one.turns + two.turns,
        one.positions + two.positions,
    )


def _game(scenario: Scenario, allies: Player, axis: Player, seed: str) -> Duel:
    chance = SharedChance(seed)
    game, _ = Game.start(MEMOIR, Setup(scenario, Pace.STRICT), chance)
    agents = {Side.ALLIES.value: allies(seed), Side.AXIS.value: axis(seed)}
    luck, seen, needs = [0.0] * LUCKS, [], medals_needed(game.state)
    for _, events in play_out(game, agents):
        for n, amount in _luck(events, needs):
            luck[n] += amount
        chance.turn, needs = game.turn, medals_needed(game.state)
        if game.turn > _MOST_TURNS:
            break
        if game.turn % _TURNS_BETWEEN_POSITIONS == 0 and any(isinstance(each, TurnBegan) for each in events):
            seen.append(advantages(game.state, Side.ALLIES))
    margin: float = needs[Side.AXIS] - needs[Side.ALLIES]
    if not (game.result and game.result.winner):
        return Duel(margin, luck, game.turn, [])
    won = game.result.winner == Side.ALLIES
    margin = max(1, margin) if won else min(-1, margin)
    return Duel(margin, luck, game.turn, [Position(each, won) for each in seen])


def _luck(events: Iterable[Event], needs: Mapping[Side, int]) -> Iterable[tuple[int, float]]:
    for roll in events:
        if isinstance(roll, Battled) and roll.target.type is not UnitType.TIGER:
            side = ENEMY[roll.target.side]
            sign, own, other = (
                1 if side is Side.ALLIES else -1,
                max(1, needs[side]),
                max(1, needs[ENEMY[side]]),
            )
            weights = (1, 1 / own, 1 / other, 1 / (own * other))
            yield from enumerate(sign * each * weight for each in _surprises(roll) for weight in weights)


def _surprises(roll: Battled) -> tuple[float, ...]:
    """In the share of the unit that is lost, in its being left with one figure or none, and in flags."""
    dice, figures, full = len(roll.faces), roll.target.figures, UNITS[roll.target.type].figures
    chance, left = hit_chance(frozenset(roll.hits_on), roll.target.type), max(0, figures - roll.hits)

    def surprise(worth: Callable[[int], float]) -> float:
        ladder = tuple(map(worth, range(figures + 1)))
        return ladder[-1] - ladder[left] - damage(ladder, dice, chance)[0]

    return (
        surprise(lambda n: n / full),
        surprise(lambda n: float(n > 1)),
        surprise(lambda n: float(n > 0)),
        (roll.flags - dice * ONE_FACE) / figures,
    )
