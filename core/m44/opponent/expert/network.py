"""The weights that `python -m bot.training` has fitted, and quick arithmetic on them in plain Python.

Two layers turn each unit's inputs into a code. The codes of each side are summed in each section, and go
through a third layer with what the hand can do there. A fourth takes the sum of the sections, the codes
summed over the board, the medals needed and the tactic cards. The value is a weighted sum of that layer's
inputs and outputs, and of the units' inputs.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from operator import mul
from struct import Struct

import msgspec

UNIT_INPUTS, HIDDEN, CODE, SECTION_FACTS, TOP_FACTS = 64, 48, 24, 8, 32
# A layer's outputs are whole numbers, in which this stands for one.
ONE = 256

_LANE, _FRACTION = 32, 12
_ZERO = 1 << _LANE - 1

Matrix = list[list[float]]
# A sum for each output of a layer, side by side in one long integer: one addition or product serves them all.
Sums = int


class Weights(msgspec.Struct, frozen=True):
    """A matrix has a row for each output. Those of units come twice: for the judge's, and for the enemy's."""

    unit: list[Matrix]
    code: list[Matrix]
    section: Matrix
    top: Matrix
    from_units: Matrix
    from_inputs: list[float]
    from_top: list[float]
    # The logarithm of the odds of winning, for each medal of a position's value.
    odds: float


class Layer:
    def __init__(self, matrix: Matrix) -> None:
        self.columns = [
            sum(round(weight * (1 << _FRACTION)) << _LANE * n for n, weight in enumerate(column))
            for column in zip(*matrix, strict=True)
        ]
        # It keeps each sum above zero, so that none borrows from the next.
        self._zeros = sum(_ZERO << _LANE * n for n in range(len(matrix)))
        self._lanes = Struct(f"<{len(matrix)}I")

    def sums(self, inputs: Iterable[int], first: int = 0) -> Sums:
        return sum(map(mul, inputs, self.columns[first:]))

    def outputs(self, sums: Sums) -> list[int]:
        """The negative ones count as zero."""
        lanes = self._lanes.unpack((sums + self._zeros).to_bytes(self._lanes.size, "little"))
        return [lane - _ZERO >> _FRACTION if lane > _ZERO else 0 for lane in lanes]


class Network:
    """Each part of a position adds to the sums of the layers above. A search meets most parts many times."""

    def __init__(self, weights: Weights) -> None:
        self._weights, self.odds = weights, weights.odds
        self._unit, self._code = [*map(Layer, weights.unit)], [*map(Layer, weights.code)]
        self._section, self._top = Layer(weights.section), Layer(weights.top)
        self.unit = lru_cache(4096)(self._of_unit)
        self.section_facts = lru_cache(256)(lambda facts: self._section.sums(facts, 2 * CODE))
        self.section = lru_cache(512)(lambda sums: self._to_top(self._section.outputs(sums), 0))
        self.top_facts = lru_cache(64)(lambda facts: self._to_top(facts, HIDDEN + 2 * CODE))

    def _of_unit(self, role: int, inputs: tuple[int, ...]) -> tuple[Sums, Sums, float]:
        """What it adds to its sections, to the top layer and to the value."""
        hidden = self._unit[role].outputs(self._unit[role].sums(inputs))
        code = self._code[role].outputs(self._code[role].sums(hidden))
        to_top, direct = self._to_top(code, HIDDEN + role * CODE)
        direct += sum(map(mul, inputs, self._weights.from_units[role]))
        return self._section.sums(code, role * CODE), to_top, direct

    def _to_top(self, inputs: Sequence[int], first: int) -> tuple[Sums, float]:
        return self._top.sums(inputs, first), sum(map(mul, inputs, self._weights.from_inputs[first:]))

    def top(self, sums: Sums) -> float:
        total: float = sum(map(mul, self._top.outputs(sums), self._weights.from_top))
        return total


@cache
def shipped() -> Network:
    return Network(msgspec.json.decode((files(__package__) / "weights.json").read_bytes(), type=Weights))
