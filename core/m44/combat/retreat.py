"""Flags: which may be ignored, and where the rest send a unit."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.m44.actions import HOLD, RETREAT, Ask
from core.m44.battle_restrictions import Restriction
from core.m44.board import DIRECTIONS, Hex, distance
from core.m44.combat.losses import wound
from core.m44.events import Cause, FlagsIgnored
from core.m44.ground.edges import may_step
from core.m44.movement import trains, vessels
from core.m44.movement.travel import travel
from core.m44.obstacles import OBSTACLES, Obstacle
from core.m44.previews import Hazard, RetreatPreview
from core.m44.referee import Referee
from core.m44.seats import seat_for
from core.m44.specials.closures import closed_hexes
from core.m44.specials.nations import is_italian, is_japanese_infantry
from core.m44.state import State
from core.m44.steps import Question
from core.m44.terrain import ANY_NUMBER, Feature
from core.m44.topics import TOPICS, Topic
from core.m44.turn_summary import Motion
from core.m44.unit_kinds import Arm
from core.m44.units import Unit

Path = tuple[Hex, ...]

_UP, _DOWN = DIRECTIONS[1:3], DIRECTIONS[4:6]
_ITALIAN_RETREAT = 3


class FlagTolerance(NamedTuple):
    """How many flags of a roll a unit must ignore, how many it may, and why."""

    must: int = 0
    may: int = 0
    source: Phrase | None = None


def flee(referee: Referee, unit: Unit, flags: int, *, irresistible: bool = False) -> None:
    if flags:
        referee.then(Retreat(seat_for(referee.state, unit.side, unit.at), unit.at, flags, irresistible))


def nerve_of(state: State, unit: Unit, irresistible: bool) -> FlagTolerance:
    """M-RET-6, X-JAP-1, T-AIR-2."""
    if unit.kind.arm is Arm.AIRPLANE:
        return FlagTolerance(ANY_NUMBER, ANY_NUMBER, unit.kind.name)
    if irresistible:
        return FlagTolerance()
    shelters = [f for f in _features(state, unit, unit.at) if f.flags and unit.kind.arm in f.flags_for]
    shelter = max(shelters, key=lambda feature: feature.flags, default=None)
    own = _own_nerve(state, unit)
    powers = unit.powers.flags if unit.powers else 0
    if is_japanese_infantry(unit):
        must = ANY_NUMBER if state.field.ground[unit.at].cave else 1 + bool(shelter)
        may = max(must, 1 + bool(own), powers, shelter.flags if shelter else 0)
        return FlagTolerance(must, may, TOPICS[Topic.JAPANESE].name)
    if powers > (shelter.flags if shelter else 0):  # X-SCN-11
        return FlagTolerance(0, powers, unit.kind.name)
    return FlagTolerance(0, shelter.flags, shelter.name) if shelter else FlagTolerance(0, int(bool(own)), own)


def _own_nerve(state: State, unit: Unit) -> Phrase | None:
    """T-HERO-2, T-TRN-5, X-ITA-2, X-UNI-12, X-UNI-16."""
    if unit.leader:
        return TOPICS[Topic.LEADER].name
    if unit.kind.arm is Arm.ARTILLERY and is_italian(state, unit):
        return TOPICS[Topic.ITALIAN].name
    return unit.kind.name if unit.steadfast or unit.kind.ignores_flag else None


def _features(state: State, unit: Unit, at: Hex) -> list[Feature]:
    """Those of a hex that would shelter this unit."""
    ground = state.field.ground[at]
    features = [feature for feature in ground.features if ground.shelters(feature, unit.side)]
    return [*features, OBSTACLES[Obstacle.SANDBAGS]] if at in state.sandbags else features


def _steps_back(state: State, unit: Unit, path: Path) -> list[Hex]:
    """The hexes in which a retreat can go on (M-RET-1 to M-RET-3)."""
    field, here = state.field, path[-1] if path else unit.at
    closed = closed_hexes(state, unit.side, unit.type)
    if unit.rear is not None:
        for to in path:
            unit = trains.rolled(field, unit, to)
        return [to for to in trains.behind(field, unit) if to not in state.units and to not in closed]
    if field.ground[unit.at].navigable:  # T-BOAT-2
        return []
    back = [here + way for way in (_DOWN if state.is_bottom(unit.side) else _UP)]
    free = [to for to in back if to in field.ground and to not in state.units and to not in closed]
    if unit.aboard:  # T-LC-5
        return [to for to in free if to in field.ocean and vessels.craft_may_enter(field, unit, to)]
    if unit.kind.arm is Arm.SHIP:
        return [to for to in free if vessels.is_deep_water(field, to)]
    mobility = unit.kind.mobility
    return [
        to
        for to in free
        if to not in field.ocean and may_step(field, here, to, mobility, boats=unit.boats, retreating=True)
    ]


def _paths_by_length(state: State, unit: Unit, longest: int) -> list[list[Path]]:
    """For each length that is possible, one path to each end, with as little ice as can be."""
    ice = state.field.ice
    layers: list[list[Path]] = [[()]]
    while len(layers) <= longest:
        paths = [(*path, to) for path in layers[-1] for to in _steps_back(state, unit, path)]
        ends: dict[Hex, Path] = {}
        for path in sorted(paths, key=lambda path: len(ice.intersection(path))):
            ends.setdefault(path[-1], path)
        if not ends:
            break
        layers.append(list(ends.values()))
    return layers


def outcomes(state: State, unit: Unit, flags: int, nerve: FlagTolerance) -> dict[Hex, RetreatPreview]:
    """Each hex on which the unit may end, at the least loss (M-RET-4, M-RET-5, M-RET-7)."""
    stride = _ITALIAN_RETREAT if is_italian(state, unit) else unit.kind.retreat
    layers = _paths_by_length(state, unit, flags * stride)
    ends: dict[Hex, RetreatPreview] = {}
    for ignored in range(min(nerve.may, flags), min(nerve.must, flags) - 1, -1):
        owed = flags - ignored
        shortest = min(owed, len(layers) - 1)
        for paths in layers[shortest : owed * stride + 1]:
            for path in paths:
                hazard = None if state.field.ice.isdisjoint(path) else Hazard.ICE
                outcome = RetreatPreview(path, ignored, owed - shortest, hazard)
                ends.setdefault(path[-1] if path else unit.at, outcome)
    return ends


class Retreat(Question, frozen=True):
    at: Hex
    flags: int
    # From Barrage, Air Power or an initiative roll.
    irresistible: bool = False

    kind = Ask.RETREAT
    standing_order = "retreat"

    def _outcomes(self, state: State) -> dict[Hex, RetreatPreview]:
        unit = state.units[self.at]
        return outcomes(state, unit, self.flags, nerve_of(state, unit, self.irresistible))

    def options(self, state: State) -> list[Option]:
        ends, names = self._outcomes(state), state.board.names
        # A single outcome is applied unasked (M-RET-9). A real choice hands play back, and so is final.
        return [
            Option(Action(RETREAT, (names[to],)) if outcome.path else HOLD, (), len(ends) > 1, outcome)
            for to, outcome in ends.items()
        ]

    def answer(self, referee: Referee, action: Action) -> None:
        state = referee.state
        unit = state.units[self.at]
        outcome = self._outcomes(state)[self.at if action == HOLD else state.board.by_name[action.args[0]]]
        if outcome.ignored and (source := nerve_of(state, unit, self.irresistible).source):
            referee.emit(FlagsIgnored(referee.troops(unit), outcome.ignored, source))
        if outcome.path and unit.id in state.orders:
            state.orders[unit.id] = replace(state.orders[unit.id], bar=Restriction.DRIVEN_OFF)  # M-CARD-21
        survivor = travel(referee, unit, outcome.path, Motion.RETREAT) if outcome.path else unit
        if survivor:
            wound(referee, survivor, outcome.losses, Cause.BLOCKED_RETREAT)

    def focus(self, state: State) -> tuple[Hex, ...]:
        return (self.at,)

    def explain(self, state: State, action: Action) -> Refused | None:
        if action.verb != RETREAT and action != HOLD:
            return None
        names = state.board.names
        return Refused(
            phrase(
                "The unit on {hex} must fall back toward its own side. Choose from: {ways}.",
                hex=names[self.at],
                ways=tuple(str(option.action) for option in self.options(state)),
            ),
            "M-RET-5",
        )

    def preferred(self, state: State, options: Sequence[Option], preference: str) -> Action:
        unit = state.units[self.at]
        enemies = state.enemy_hexes(unit.side)

        def drawbacks(option: Option) -> tuple[int, ...]:
            outcome = option.preview
            assert isinstance(outcome, RetreatPreview)
            end = outcome.path[-1] if outcome.path else self.at
            cover = max(sum(f.cover.values()) + bool(f.flags) for f in _features(state, unit, end))
            room = min((distance(end, enemy) for enemy in enemies), default=0)
            wishes = {
                "hold": (-outcome.ignored, -cover, len(outcome.path), -room),
                "cover": (-cover, len(outcome.path), -room),
                "far": (-room, -cover),
            }
            return outcome.losses, outcome.hazard is not None, *wishes[preference]

        return min(options, key=drawbacks).action
