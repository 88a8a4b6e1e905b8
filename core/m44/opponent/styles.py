"""What each level cares about. All values are in medals, and a weight of 0 is a thing not considered."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple


class HexFacts(NamedTuple):
    """What the expert notices about a unit on a hex. Its weights for them have the same form."""

    # What it is likely to lose if the enemy picks on it, and the chance that it is destroyed.
    risk: float = 0.0
    risk_of_death: float = 0.0
    # That loss again: for armor, with friends at hand, and with units in the way of its retreat.
    armor_risk: float = 0.0
    supported_risk: float = 0.0
    hemmed_risk: float = 0.0
    # The dice of the enemies who need not move to fire on it, and of those among them who are in cover.
    standing_fire: float = 0.0
    fire_from_cover: float = 0.0
    infantry_contact: float = 0.0
    armor_contact: float = 0.0
    # The friends nearby, and how far they outweigh the enemy there.
    company: float = 0.0
    local_odds: float = 0.0
    near_weak_enemy: float = 0.0
    front_cover: float = 0.0
    armor_cover: float = 0.0
    sandbags: float = 0.0
    hill: float = 0.0
    baseline: float = 0.0
    off_center: float = 0.0
    # By the distance to the nearest enemy.
    infantry_within_2: float = 0.0
    infantry_within_4: float = 0.0
    armor_within_3: float = 0.0
    armor_within_5: float = 0.0
    artillery_within_4: float = 0.0


@dataclass(frozen=True, slots=True, eq=False)
class Style:
    # Any figure, whatever its unit.
    figure: float = 0.0
    # The medal for a unit, and the unit's guns.
    medal: float = 0.0
    firepower: float = 0.0
    # The share of those two that goes only with the last figure.
    last_figure: float = 1.0
    # The extra worth of the unit whose loss ends the battle: the enemy's, and its own.
    last_medal: float = 0.0
    last_stand: float = 0.0
    # A medal won on the ground, and keeping the enemy from one.
    objective: float = 1.0
    denial: float = 0.0
    # How far both wait for the end of the battle, when a medal that can be lost begins to count.
    timing: float = 0.0
    # Each hex nearer to a goal.
    drive: float = 0.01
    # The enemy's reply.
    caution: float = 0.0
    # How far it counts on the enemy answering only where the fight is hottest.
    one_front: float = 0.0
    # Standing in cover.
    cover: float = 0.0
    # Being placed to fire next turn, where the hand has cards to follow up with.
    foresight: float = 0.0
    # Overruns, flags that dislodge, and flags that cannot be obeyed.
    follow_up: float = 0.0
    # What a card would be worth in a later turn.
    thrift: float = 0.0
    # The largest error in judging a move or a card.
    error: float = 0.0

    # Only the expert changes the weights from here on.

    # The guns of the two main classes, and our own against the enemy's: they are better used.
    infantry_guns: float = 0.6
    armor_guns: float = 0.85
    own_guns: float = 1.45
    # Added to `last_figure`: for our own units, and near the end, over the medals still needed.
    own_last_figure: float = 0.0
    closing: float = 0.2
    # How much more each hit takes than the one before.
    deepening: float = 0.35
    # A medal counts for more to the side that leads, by this power of what the two still need.
    lead: float = 0.0

    # What an overrun counts for, against its plain worth.
    overrun: float = 1.45
    # Driving a unit back a hex; twice that from behind sandbags.
    dislodged: float = 0.09
    # Of the harm that an enemy threatens, what is saved by destroying him, for good, and by driving him back.
    silenced: float = 1.5
    driven_back: float = 0.6

    # After so many turns without a loss it grows bolder, so that two careful armies do meet.
    patience: float = 4
    # The stronger army has less need of risks: its caution grows as this power of the odds.
    odds: float = 0.4
    # How much likelier he is to play again in the section of his last card.
    same_section: float = 0.0
    # Of the dice that a second and a third enemy could bring against one unit, the share that will be.
    converging: float = 0.3
    # What a shot of one die and of two counts for: a single die is seldom worth an order.
    one_die: float = 0.6
    two_dice: float = 2.0

    # Of the worth of next turn's best shot: from the hex itself, and after a move by infantry and by armor.
    standing_shot: float = 0.09
    moving_shot: float = 0.06
    armor_moving_shot: float = 0.17
    # A hex in two sections, which twice as many cards can order.
    seam: float = 0.035
    # Each row of room to retreat in.
    row: float = 0.01
    # What a unit's last figure pays for each hex inside the enemy's reach of two turns, and each enemy near.
    hunted: float = 0.033
    crowded: float = 0.055
    # How much a unit's losses take from its drive, and what being armor adds.
    weariness: float = 1.5
    armor_drive: float = 0.0
    hex_facts: HexFacts | None = None

    # For each card more or less than one that could order a unit: of its next shot, its hex, its risk, and
    # its nearness to the enemy.
    backed_shot: float = 0.5
    backed_hex: float = 0.03
    backed_risk: float = 0.0
    backed_advance: float = 0.0
    # What the best and the second best of the cards that it keeps could do after this turn's moves.
    next_card: float = 0.0
    card_after_next: float = 0.0
    # In choosing a card, the extra weight of what its shots gain.
    card_shots: float = 0.0
    # The worth in a later turn: of each order that a card gives, and the more for a unit near the enemy.
    order: float = 0.04
    order_at_the_front: float = 0.012

    def weight(self, name: str) -> float:
        """A weight is named as a field of this class or of `HexFacts`."""
        return float(getattr(self.hex_facts or HexFacts() if name in HexFacts._fields else self, name))

    def with_weights(self, weights: Mapping[str, float]) -> "Style":
        own: dict[str, Any] = {name: each for name, each in weights.items() if name not in HexFacts._fields}
        return replace(self, **own, hex_facts=HexFacts(*[weights[name] for name in HexFacts._fields]))


# The baseline for all measurements: do not tune it. A kill counts as one more hit, an objective as four.
GREEDY = Style(figure=0.25, medal=0.25, last_medal=0.375, last_stand=0.375, drive=0.005)

COMPUTER = Style(
    medal=1.0,
    firepower=1.0,
    last_figure=0.22,
    last_medal=1.2,
    last_stand=0.7,
    objective=0.83,
    denial=0.12,
    timing=0.88,
    drive=0.026,
    caution=0.78,
    one_front=0.53,
    cover=0.045,
    foresight=1.0,
    follow_up=1.0,
    thrift=1.0,
)
NORMAL = replace(COMPUTER, caution=0.2, foresight=0.0, thrift=0.0, error=0.6)
EASY = Style(figure=0.1, objective=0.5, drive=0.03, cover=0.02, error=0.3)
