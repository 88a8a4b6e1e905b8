"""A position as the expert's network sees it: plain numbers, which a search may change and change back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.m44.opponent.expert.network import Network

NONE = -1
# A unit's part in battle.
INFANTRY, ARMOR, GUNS, UNARMED = range(4)
SECTIONS = 3

# By kind of unit, and by the hex that it is on.
Table = Sequence[Mapping[int, Sequence[int]]]


@dataclass(slots=True)
class Sketch:
    """Hexes, units, their kinds and cards are numbered from 0. Side 0 sits at the bottom."""

    network: Network
    # The side whose turn has just ended, and for which the position is judged.
    judge: int

    # The distances between hexes, and a bit for each section that a hex is in.
    gaps: Sequence[Sequence[int]]
    sections: Sequence[int]
    wire: list[int]
    # Against each hex: the dice from where it stands, plus 8 times those after its best move.
    aim: Table
    # `facts.GROUND` numbers about the hex.
    ground: Table
    # The two hexes behind it, or NONE where the ground bars a retreat.
    back: Table

    count: int
    side: Sequence[int]
    kind: Sequence[int]
    part: Sequence[int]
    # The medals for destroying it, and the figures that it seems to have besides its own, like a Tiger.
    prize: list[int]
    hardness: Sequence[int]
    # NONE once it has left the board.
    at: list[int]
    figures: list[int]
    # The hex on which it has sandbags, or NONE.
    dug_at: list[int]

    # By side: its hand's size, and the medals that it needs, apart from the units and goals listed here.
    cards: list[int]
    needs: list[int]
    # Each goal is for one side, which must hold so many of its hexes, and perhaps more than the enemy.
    goals: int
    goal_side: Sequence[int]
    goal_medals: list[int]
    goal_needed: Sequence[int]
    goal_majority: Sequence[int]
    goal_size: Sequence[int]
    goal_hexes: Sequence[Sequence[int]]

    # What is worked out from the above, and only again for what has changed since.
    seen_at: list[int]
    seen_figures: list[int]
    seen_dug: list[int]
    occupant: list[int]
    tallies: list[list[int]]
    stale: list[int]
    unit_inputs: list[list[int]]
    section_facts: list[list[int]]
    top_facts: list[int]
    # Only in plain Python: what each unit adds to the network's sums, and what it did in other positions.
    parts: list[tuple[int, int, float]]
    known_parts: dict[tuple[int, ...], tuple[int, int, float]]
