"""What each level cares about. All values are in medals, and a weight of 0 is a thing not considered."""

from dataclasses import dataclass, replace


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
