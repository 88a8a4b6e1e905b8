"""The game's own words."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Self

from msgspec import Struct

from core.engine.phrase import Phrase, phrase

_UNLABELLED = Phrase("")


class Named(StrEnum):
    """A word that is stored and typed as its value, and shown as its `label`."""

    label: Phrase

    def __new__(cls, value: str, label: Phrase = _UNLABELLED) -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label
        return member


class Side(Named):
    US = "us", phrase("US")
    ENEMY = "enemy", phrase("Enemy")

    @property
    def other(self) -> "Side":
        return ENEMY if self is US else US


US, ENEMY = Side.US, Side.ENEMY


class Experience(Named):
    GREEN = "green", phrase("Green")
    LINE = "line", phrase("Line")
    VETERAN = "veteran", phrase("Veteran")

    @property
    def bonus(self) -> int:
        """What it adds to a command draw, and to the cards of an attempt."""
        return _BONUS[self]


_BONUS = {Experience.GREEN: -1, Experience.LINE: 0, Experience.VETERAN: 1}


def mixed_experience(steps: Sequence[Experience]) -> Experience:
    """Of a unit whose steps differ (F-CAM-3)."""
    if len(steps) == 1:
        return steps[0]
    if len(steps) >= 4:
        veterans, green = steps.count(Experience.VETERAN), steps.count(Experience.GREEN)
        line = veterans >= len(steps) - 2 or green <= 1
        return (
            Experience.VETERAN
            if veterans >= len(steps) - 1
            else Experience.LINE
            if line
            else Experience.GREEN
        )
    points = sum(experience.bonus + 1 for experience in steps)
    if points <= 1:
        return Experience.GREEN
    return Experience.VETERAN if points >= len(steps) + 2 else Experience.LINE


class MissionType(Named):
    OFFENSIVE = "offensive", phrase("Offensive")
    DEFENSIVE = "defensive", phrase("Defensive")
    PATROL = "patrol", phrase("Combat patrol")


class Tactic(Named):
    DELAY = "delay", phrase("Delay")
    HASTY = "hasty", phrase("Hasty defence")
    DELIBERATE = "deliberate", phrase("Deliberate defence")
    ASSAULT = "assault", phrase("Assault")
    OVERRUN = "overrun", phrase("Overrun")

    @property
    def offensive(self) -> bool:
        return self in (Tactic.ASSAULT, Tactic.OVERRUN)


class Activity(Named):
    NO_CONTACT = "no_contact", phrase("No Contact")
    CONTACT = "contact", phrase("Contact")
    ENGAGED = "engaged", phrase("Engaged")
    HEAVILY_ENGAGED = "heavily_engaged", phrase("Heavily Engaged")


class Letter(Named):
    """Of a potential contact marker. A is the most dangerous."""

    A = "a", phrase("Potential contact A")
    B = "b", phrase("Potential contact B")
    C = "c", phrase("Potential contact C")


class Vof(Named):
    """A kind of fire (F-FIRE-1)."""

    PINNED = "pinned", phrase("Pinned fire")
    SMALL_ARMS = "s", phrase("Small arms")
    AUTOMATIC = "a", phrase("Automatic weapons")
    HEAVY = "h", phrase("Heavy weapons")
    SNIPER = "sniper", phrase("Sniper")
    INDIRECT_LAY = "lay", phrase("Indirect lay")
    GRENADE = "grenade", phrase("Grenade")
    DEMOLITION = "demolition", phrase("Demolition charge")
    FLAME = "flame", phrase("Flamethrower")
    NEAR_MISS = "miss", phrase("Grenade miss")
    MINE = "mine", phrase("Mine")
    INCOMING = "incoming", phrase("Incoming")
    AIR_STRIKE = "air", phrase("Air strike")


# Shells take their value from the agency. A sniper's is that of his fire on a card, not on his victim.
VOF_VALUES = {
    Vof.PINNED: 2,
    Vof.SMALL_ARMS: 0,
    Vof.AUTOMATIC: -1,
    Vof.HEAVY: -3,
    Vof.SNIPER: 0,
    Vof.INDIRECT_LAY: -3,
    Vof.GRENADE: -4,
    Vof.DEMOLITION: -5,
    Vof.FLAME: -4,
    Vof.NEAR_MISS: -1,
    Vof.MINE: -4,
}
SNIPER_VICTIM = -3


class Control(Named):
    """The tactical controls that lie on one card (F-MAP-5)."""

    PRIMARY = "primary", phrase("Primary objective")
    SECONDARY = "secondary", phrase("Secondary objective")
    ATTACK = "attack", phrase("Attack position")
    CCP = "ccp", phrase("Casualty collection point")
    OUTPOST = "outpost", phrase("Combat outpost")
    ROUTE_1 = "route1", phrase("Route point 1")
    ROUTE_2 = "route2", phrase("Route point 2")
    ROUTE_3 = "route3", phrase("Route point 3")
    ROUTE_4 = "route4", phrase("Route point 4")


OBJECTIVES = (Control.PRIMARY, Control.SECONDARY)
ROUTE = (Control.ROUTE_1, Control.ROUTE_2, Control.ROUTE_3, Control.ROUTE_4)


class Source(Named):
    """Where a modifier comes from."""

    BASE = "base", phrase("Base")
    EXPERIENCE = "experience", phrase("Experience")
    PINNED = "pinned", phrase("Pinned")
    COVER = "cover", phrase("Cover")
    NO_CONTACT = "no_contact", phrase("No Contact")
    UNDER_FIRE = "under_fire", phrase("Under fire")
    VOF = "vof", phrase("Volume of fire")
    TERRAIN = "terrain", phrase("Terrain")
    EXPOSED = "exposed", phrase("Exposed")
    CROSSFIRE = "crossfire", phrase("Crossfire")
    CONCENTRATED = "concentrated", phrase("Concentrated fire")
    NEAR_MISS = "near_miss", phrase("Grenade miss")
    BURST = "burst", phrase("Burst value")
    CROWDED = "crowded", phrase("Crowded cover")
    SMOKE = "smoke", phrase("Smoke")
    VISIBILITY = "visibility", phrase("Visibility")
    HIGHER = "higher", phrase("Higher than the target")
    SAME_CARD = "same_card", phrase("On the same card")
    STEALTH = "stealth", phrase("Sniper or spotter")
    TARGET_EXPERIENCE = "target_experience", phrase("Target's experience")
    TARGET_WEAPON = "target_weapon", phrase("Target's weapon")
    TRIPOD = "tripod", phrase("Tripod")
    LEADER = "leader", phrase("Leader")
    SKILL = "skill", phrase("Skill")
    TARGET_MARKER = "target_marker", phrase("Target marker")
    GUNNERY = "gunnery", phrase("Gunnery")
    DEFENCE = "defence", phrase("Defence")
    MOVING = "moving", phrase("Target moving")
    FIRER_PINNED = "firer_pinned", phrase("Firer pinned")


class Term(Struct, frozen=True, array_like=True):
    """One modifier, with its source."""

    source: Source
    value: int


def terms(*pairs: tuple[Source, int]) -> tuple[Term, ...]:
    """The modifiers that are not zero."""
    return tuple(Term(source, value) for source, value in pairs if value)


def total(modifiers: Iterable[Term]) -> int:
    return sum(term.value for term in modifiers)
