"""How kind one turn's battle dice were."""

from collections import defaultdict
from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from core.m44.dice import FACES
from core.m44.events import Battled
from core.m44.sides import Side


class Volley(NamedTuple):
    """All that one side rolled. A hit beyond a unit's last figure changes nothing, and is not counted."""

    dice: int
    hits: int
    expected: float


def volley(rolls: Sequence[Battled], side: Side) -> Volley:
    own = [roll for roll in rolls if roll.target.side is not side]
    return Volley(
        sum(len(roll.faces) for roll in own),
        sum(map(_hits, own)),
        sum(hits * chance for roll in own for hits, chance in _outcomes(roll)),
    )


def chance_of_as_much(rolls: Sequence[Battled], side: Side) -> float:
    """That the same rolls would serve the side at least as well, in its hits less the enemy's."""
    chances, rolled = {0: 1.0}, 0
    for roll in rolls:
        sign = -1 if roll.target.side is side else 1
        rolled += sign * _hits(roll)
        earlier, chances = chances, defaultdict(float)
        for hits, chance in _outcomes(roll):
            for total, so_far in earlier.items():
                chances[total + sign * hits] += so_far * chance
    return sum(chance for total, chance in chances.items() if total >= rolled)


def _hits(roll: Battled) -> int:
    return min(roll.hits, roll.target.figures)


def _outcomes(roll: Battled) -> list[tuple[int, float]]:
    dice, hit = len(roll.faces), sum(face in roll.hits_on for face in FACES) / len(FACES)
    return [
        (min(hits, roll.target.figures), comb(dice, hits) * hit**hits * (1 - hit) ** (dice - hits))
        for hits in range(dice + 1)
    ]
