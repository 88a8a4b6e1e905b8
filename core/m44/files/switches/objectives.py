"""Switches that add objectives and sudden death, or change their terms."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from core.engine.phrase import counted, phrase
from core.m44.board import Hex
from core.m44.files.map_queries import terrain_at
from core.m44.files.switches.labels import joined, with_side
from core.m44.files.switches.places import hex_key, hex_label, landmarks, places
from core.m44.files.switches.switch import (
    CLASS,
    COUNT,
    PLACE,
    SIDE,
    SIDE_OR_BOTH,
    Choice,
    Choices,
    Keyed,
    Switch,
    for_topic,
    just,
    side_named,
)
from core.m44.ground.map_facts import LANDMARKS
from core.m44.scenario import Hold, Objective, Scenario, SuddenDeath
from core.m44.sides import ENEMY, SIDES, Side
from core.m44.topics import Topic
from core.m44.unit_kinds import ARM_NAMES, Arm
from core.m44.units import Only

Amend = Callable[[Scenario, Objective], Objective]

_MOST_COUNTS = 4


def _amended(scenario: Scenario, hexes: Collection[Hex], amend: Amend) -> Scenario:
    goals = (amend(scenario, goal) if goal.hexes[0] in hexes else goal for goal in scenario.objectives)
    return replace(scenario, objectives=tuple(goals))


def _objectives(amend: Amend) -> Choices:
    """All the objectives, or any of them."""

    def choices(scenario: Scenario) -> Iterator[Choice]:
        hexes = list(dict.fromkeys(goal.hexes[0] for goal in scenario.objectives))
        everything = counted("The {n} objective", "All {n} objectives", len(hexes))
        yield Choice("all", everything, partial(_amended, hexes=hexes, amend=amend), slot="all")
        for at in hexes if len(hexes) > 1 else ():
            key = hex_key(scenario, at)
            yield Choice(key, hex_label(scenario, at), partial(_amended, hexes=[at], amend=amend), slot=key)

    return choices


def _with(**changes: Any) -> Choices:
    return _objectives(lambda scenario, goal: replace(goal, **changes))


def _held_by_default(scenario: Scenario, goal: Objective) -> Objective:
    return replace(goal, default_holder=ENEMY[goal.side]) if goal.side else goal


def _removed(scenario: Scenario, goal: Objective) -> Objective:
    removable = terrain_at(scenario.map, goal.hexes[0]) in LANDMARKS
    return replace(goal, removed=True, hold=Hold.PERMANENT) if removable else goal


def _limited(scenario: Scenario, key: str, name: str, where: str) -> Choice | None:
    arm = Arm(name)
    choice = next((each for each in _with(only=Only((arm,)))(scenario) if each.key == where), None)
    return choice and Choice(key, joined(choice.label, ARM_NAMES[arm]), choice.change, slot=where)


def objective_hexes(scenario: Scenario, side: Side) -> tuple[Hex, ...]:
    """Those of the objectives that the side can win."""
    goals = (goal for goal in scenario.objectives if goal.side in (side, None))
    return tuple(dict.fromkeys(at for goal in goals for at in goal.hexes))


def _in_place_of(scenario: Scenario, new: Objective) -> Scenario:
    """The medals that lie within it were only reminders of it. Its medal lies where the first of them did."""
    within = [
        goal
        for goal in scenario.objectives
        if set(goal.hexes) <= set(new.hexes) and new.side in (goal.side, None)
    ]
    if within:
        new = replace(new, hexes=tuple(dict.fromkeys((within[0].hexes[0], *new.hexes))))
    return replace(scenario, objectives=(*(goal for goal in scenario.objectives if goal not in within), new))


def _majority(scenario: Scenario, key: str, who: str, medals: str, where: str | None) -> Choice | None:
    """Of a place's hexes, or of all those on which the side has a medal."""
    side, place = side_named(who), places(scenario).get(where or "")
    goals = [goal for goal in scenario.objectives if goal.side is side]
    hexes = place.hexes if place else tuple(dict.fromkeys(at for goal in goals for at in goal.hexes))
    if len(hexes) < 2 or (not place and (where or any(goal.hold is Hold.MAJORITY for goal in goals))):
        return None
    label = counted("one objective, worth {n} medal", "one objective, worth {n} medals", int(medals))
    change = partial(_in_place_of, new=Objective(hexes, side, Hold.MAJORITY, int(medals)))
    label = joined(place.label, label) if place else label
    return Choice(key, with_side(side, label), change, slot=f"{who}.{where}")


def _usual_majorities(scenario: Scenario) -> Iterator[str]:
    yield from (f"{side}.{medals}" for side in (*SIDES, "both") for medals in (1, 2))
    yield from (f"both.1.{place.key}" for place in landmarks(scenario))


def _objective(scenario: Scenario, key: str, who: str, where: str, permanent: str | None) -> Choice | None:
    side, place = side_named(who), places(scenario).get(where)
    if place is None:
        return None
    new = Objective(place.hexes, side, Hold.PERMANENT if permanent else Hold.TEMPORARY)
    label = joined(place.label, phrase("permanent")) if permanent else place.label
    return Choice(key, with_side(side, label), partial(_in_place_of, new=new), slot=f"{who}.{where}")


def _usual_objectives(scenario: Scenario) -> Iterator[str]:
    yield from (f"{side}.{key}" for side in SIDES for key in ("banks", *(p.key for p in landmarks(scenario))))


def _sudden(scenario: Scenario, goal: SuddenDeath) -> Scenario:
    return replace(scenario, sudden_death=(*scenario.sudden_death, goal))


def _sudden_death(
    scenario: Scenario, key: str, who: str, count: str, where: str | None, when: str | None
) -> Choice | None:
    """On a place's hexes, or on those of the side's objectives."""
    side, needed, place = Side(who), int(count), places(scenario).get(where or "")
    hexes = place.hexes if place else () if where else objective_hexes(scenario, side)
    if any(goal.side is side for goal in scenario.sudden_death) or needed > len(hexes):
        return None
    if place:
        label = phrase("holding {n} of: {place}", n=needed, place=place.label)
    else:
        label = phrase("holding {n} of its {all} objective hexes", n=needed, all=len(hexes))
    if when == "e":
        label = phrase("{hexes} at the end of its turn", hexes=label)
    if when == "s":
        label = phrase("{hexes} at the start of its turn", hexes=label)
    change = partial(_sudden, goal=SuddenDeath(side, hexes, needed, when == "e", when == "s"))
    return Choice(key, with_side(side, label), change, slot=f"{side}.{where}")


def _usual_sudden_deaths(scenario: Scenario) -> Iterator[str]:
    areas = [(f".{place.key}", place.hexes) for place in landmarks(scenario)]
    for side in SIDES:
        for where, hexes in (("", objective_hexes(scenario, side)), *areas):
            counts = sorted({*range(1, _MOST_COUNTS + 1), len(hexes)})
            yield from (f"{side}.{count}{where}" for count in counts)


def _judged_at_the_end(scenario: Scenario) -> Scenario:
    goals = (replace(goal, turn_end=True, turn_start=False) for goal in scenario.sudden_death)
    return replace(scenario, sudden_death=tuple(goals))


SWITCHES = (
    Switch(
        "majority",
        phrase("Medals for a majority of hexes"),
        "M-MED-7",
        Keyed(rf"{SIDE_OR_BOTH}\.{COUNT}(?:\.{PLACE})?", _majority, _usual_majorities),
    ),
    Switch(
        "goal",
        phrase("An objective that has no medal on the map"),
        "X-SCN-6",
        Keyed(rf"{SIDE_OR_BOTH}\.{PLACE}(\.p)?", _objective, _usual_objectives),
    ),
    Switch("permanent", phrase("Permanent medals"), "M-MED-6", _with(hold=Hold.PERMANENT)),
    Switch("last", phrase("Medals kept by the last to occupy"), "M-MED-8", _with(hold=Hold.LAST_TO_OCCUPY)),
    Switch("sole", phrase("Medals for sole control"), "M-MED-9", _with(hold=Hold.SOLE_CONTROL)),
    Switch("double", phrase("Objectives worth 2 medals"), "M-MED-4", _with(medals=2)),
    Switch("turn-start", phrase("Medals won at the start of a turn"), "M-MED-10", _with(turn_start=True)),
    Switch("compulsory", phrase("Objectives that are needed to win"), "X-SCN-2", _with(compulsory=True)),
    Switch(
        "default",
        phrase("Objectives that are the enemy's until taken"),
        "X-SCN-3",
        _objectives(_held_by_default),
    ),
    Switch(
        "only",
        phrase("Objectives for one class only"),
        "X-SCN-4",
        Keyed(rf"{CLASS}\.{PLACE}", _limited, lambda scenario: ("infantry.all", "armor.all")),
    ),
    Switch("razed", phrase("Landmarks removed when captured"), "X-SCN-7", _objectives(_removed)),
    for_topic(
        "sudden",
        Topic.SUDDEN_DEATH,
        Keyed(
            rf"{SIDE}\.{COUNT}(?:\.([a-z]{{3,}}|[a-z][0-9]+))?(?:\.([es]))?",
            _sudden_death,
            _usual_sudden_deaths,
        ),
    ),
    Switch(
        "sudden-end",
        phrase("Sudden death only at the end of a turn"),
        "X-SCN-5",
        just(_judged_at_the_end),
        amends=True,
    ),
)
