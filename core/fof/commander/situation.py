"""The players' view, arranged for the questions that a commander asks."""

from collections import defaultdict
from functools import cached_property

from core.fof.board.sight import obstacle
from core.fof.charts.terms import US
from core.fof.charts.units import BROKEN_TEAMS, Kind, Rank
from core.fof.grid import Place, distance
from core.fof.view import UnitView, View

Area = tuple[Place, str]


def area(unit: UnitView) -> Area:
    return unit.at, unit.cover


def fights(unit: UnitView) -> bool:
    return unit.kind not in BROKEN_TEAMS


def on_foot(unit: UnitView) -> bool:
    return not unit.type.vehicle


def leads(unit: UnitView) -> bool:
    return bool(unit.rank) and not unit.fire_team_side


def worth(unit: UnitView) -> float:
    """What a hit on it costs its side."""
    if not fights(unit):
        return 0.3
    if unit.type.team:
        return 0.6
    if unit.rank is Rank.COMPANY:
        return 3.0
    return 1.5 if unit.steps > 1 or unit.rank else 1.0


class Situation:
    def __init__(self, view: View) -> None:
        self.view = view
        self.map = view.map
        # With these, a situation is a landscape for the rules of sight.
        self.light, self.weather, self.limited_visibility = view.light, view.weather, view.limited_visibility
        self.units = {unit.tag: unit for unit in view.units}
        self.ours = [unit for unit in view.units if unit.side is US]
        self.enemies = [unit for unit in view.units if unit.side is not US]
        self._at: dict[tuple[bool, Place], list[UnitView]] = defaultdict(list)
        for unit in view.units:
            self._at[unit.side is US, unit.at].append(unit)
        held = {(enemy.at, enemy.cover) for enemy in self.enemies}
        # Our men could not fight from a deep shelter, so to them it is worse than the open (F-TER-8).
        self._covers = {
            (card.at, cover.letter): -1
            if cover.type.deep and (card.at, cover.letter) not in held
            else cover.value
            for card in view.cards
            for cover in card.covers
        }
        self._sight: dict[tuple[Place, Place, bool], bool] = {}

    def ours_at(self, place: Place) -> list[UnitView]:
        return self._at[True, place]

    def enemies_at(self, place: Place) -> list[UnitView]:
        return self._at[False, place]

    def hostile(self, place: Place) -> bool:
        return bool(self.enemies_at(place)) or self.map[place].unspotted

    @cached_property
    def hostile_cards(self) -> list[Place]:
        return [place for place in self.map if self.hostile(place)]

    @cached_property
    def company_hq(self) -> UnitView | None:
        return next((unit for unit in self.ours if unit.kind is Kind.CO_HQ), None)

    @cached_property
    def platoon_hqs(self) -> dict[int, UnitView]:
        """Of the platoons on foot."""
        return {unit.platoon: unit for unit in self.ours if unit.rank is Rank.PLATOON and on_foot(unit)}

    @property
    def turns_left(self) -> int:
        """This one included."""
        return self.view.mission.turns - self.view.turn + 1

    def sees(self, origin: Place, target: Place, *, radio: bool = False) -> bool:
        key = origin, target, radio
        if key not in self._sight:
            levels = self.map[origin].level, self.map[target].level
            self._sight[key] = not obstacle(self, origin, levels[0], target, levels[1], radio=radio)
        return self._sight[key]

    def reaches(self, origin: Place, target: Place, cards: int) -> bool:
        return distance(origin, target) <= cards and self.sees(origin, target)

    def cover_value(self, place: Place, letter: str) -> int:
        return self._covers.get((place, letter), 0)

    def concealment(self, place: Place) -> int:
        """Most fire comes over a dark border. A face-down card is guessed at."""
        terrain = self.map[place].terrain
        return terrain.high if terrain else 1
