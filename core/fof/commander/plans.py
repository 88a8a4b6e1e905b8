"""Where the company should be, in each type of mission. A plan is made anew from every view."""

import heapq
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from core.fof.charts.terms import ROUTE, Control, MissionType
from core.fof.charts.terrain import Going
from core.fof.commander.option_value import WORTHLESS, Motive, Rating
from core.fof.commander.situation import Situation, fights, on_foot
from core.fof.grid import Place, distance, neighbours
from core.fof.view import UnitView

_FAR = 9.0


class Plan(ABC):
    # What it is worth to bring a squad one card nearer its goal.
    pace = 0.25

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.mission = situation.view.mission
        self._ways: dict[tuple[Place, bool], dict[Place, float]] = {}

    @abstractmethod
    def goal(self, unit: UnitView) -> Place | None: ...

    @abstractmethod
    def holding(self, place: Place, units: Sequence[UnitView]) -> Rating:
        """What it does for the mission to have just these units on a card."""

    @abstractmethod
    def in_the_way(self, place: Place) -> bool:
        """An enemy there stands between the company and victory."""

    @property
    def caution(self) -> float:
        """How much a loss of ours weighs. It falls as time runs out."""
        return min(0.6, 0.12 * self.situation.turns_left - 0.06)

    def must_enter(self, place: Place) -> bool:
        """Someone has to go onto that card soon, so it is neither shelled nor shunned for our own fire."""
        return False

    def stops_short(self, goal: Place) -> bool:
        """The main body waits beside a card until it has been scouted and cleared."""
        return not self.situation.map[goal].cleared

    def way_to_go(self, unit: UnitView, place: Place) -> float:
        """In cards, from there to its goal."""
        goal = self.goal(unit)
        if goal is None:
            return 0.0
        return self.ways_to(goal, driving=not on_foot(unit)).get(place, _FAR)

    def ways_to(self, goal: Place, *, driving: bool = False) -> dict[Place, float]:
        if (goal, driving) not in self._ways:
            self._ways[goal, driving] = self._find_ways(goal, driving)
        return self._ways[goal, driving]

    def _find_ways(self, goal: Place, driving: bool) -> dict[Place, float]:
        cards = self.situation.map
        near = [goal, *neighbours(goal)] if self.stops_short(goal) or driving else [goal]
        queue = sorted((0.0, place) for place in near if place in cards and not place.staging)
        ways: dict[Place, float] = {}
        while queue:
            way, place = heapq.heappop(queue)
            card = cards[place]
            barred = driving and card.terrain is not None and card.terrain.going is Going.NO
            if place in ways or barred or not (card.in_grid or place.staging):
                continue
            ways[place] = way
            step = (
                1
                + 2 * card.mines
                + (place != goal) * (0.5 * bool(card.contacts) + self.situation.hostile(place))
            )
            for other in neighbours(place):
                if other in cards and other not in ways:
                    heapq.heappush(queue, (way + step, other))
        return ways

    def assault(self, place: Place, units: Sequence[UnitView]) -> Rating:
        """More men help, up to about three times the enemy's strength."""
        situation = self.situation
        enemy = sum(e.steps * (0.5 if e.pinned else 1) for e in situation.enemies_at(place) if fights(e))
        unspotted = situation.map[place].unspotted
        enemy += 2 * unspotted
        ours = sum(unit.steps for unit in units if unit.vof and on_foot(unit))
        # While there is time, it is better to spot them and pin them first.
        patience = 0.4 if unspotted and situation.turns_left > 2 else 1.0
        return Rating(
            patience * min(1.0, ours / max(2.0, 2.5 * enemy)) * (1.3 + 0.35 * enemy), Motive.ASSAULT
        )


class Attack(Plan):
    """Each platoon works on the nearest card that is still to be cleared, rear rows first."""

    @cached_property
    def objectives(self) -> list[Place]:
        return [self.situation.view.controls[control] for control in self.mission.victory.secure]

    @cached_property
    def tasks(self) -> list[Place]:
        cards = self.situation.map
        rows = [place for row in self.mission.victory.clear_rows for place in self.mission.row(row)]
        open_cards = {place for place in rows if not cards[place].cleared}
        return sorted(open_cards | {place for place in self.objectives if not cards[place].secured})

    @cached_property
    def goals(self) -> dict[int, Place]:
        """By platoon. The cheapest pairing is settled first."""
        anchors = {unit.platoon: unit.at for unit in self.situation.ours if unit.type.squad}
        anchors |= {
            platoon: hq.at for platoon, hq in self.situation.platoon_hqs.items() if platoon in anchors
        }
        goals: dict[int, Place] = {}
        while self.tasks and len(goals) < len(anchors):
            taken = Counter(goals.values())
            _, platoon, task = min(
                (self._effort(start, task) + 2.5 * taken[task], platoon, task)
                for platoon, start in anchors.items()
                if platoon not in goals
                for task in self.tasks
            )
            goals[platoon] = task
        return {platoon: self._first_obstacle(anchors[platoon], task) for platoon, task in goals.items()}

    def _first_obstacle(self, start: Place, task: Place) -> Place:
        """A contact marker that bars the way is scouted first, though the mission does not ask for it."""
        ways, cards = self.ways_to(task), self.situation.map
        nearer = [place for place in neighbours(start) if ways.get(place, _FAR) < ways.get(start, 0)]
        if not nearer or not all(cards[place].contacts for place in nearer):
            return task
        return max(
            nearer, key=lambda place: (len(self.situation.ours_at(place)), self.situation.concealment(place))
        )

    def _effort(self, start: Place, task: Place) -> float:
        situation = self.situation
        scouted = bool(situation.ours_at(task)) and not situation.hostile(task) and task != start
        return distance(start, task) + 0.1 * abs(start.column - task.column) + 0.8 * task.row + 0.5 * scouted

    @cached_property
    def haste(self) -> float:
        """From 0, with time in hand, to 1 when every turn is needed."""
        squads = sum(unit.type.squad for unit in self.situation.ours)
        spare = self.situation.turns_left - len(self.tasks) / max(1, squads)
        return max(0.0, min(1.0, (4 - spare) / 3))

    @cached_property
    def errands(self) -> dict[str, Place]:
        """Once time is short, each card that nobody has entered falls to the nearest unit that can go."""
        situation = self.situation
        free = [
            unit
            for unit in situation.ours
            if unit.good_order and on_foot(unit) and not self._tied_down(unit) and self.haste > 0.5
        ]
        pairs = sorted(
            (distance(unit.at, task) + 0.4 * (not unit.type.squad) + 0.1 * unit.rank, unit.tag, task)
            for unit in free
            for task in self.tasks
            if not situation.ours_at(task) and distance(unit.at, task) <= situation.turns_left
        )
        errands: dict[str, Place] = {}
        for _, tag, task in pairs:
            if tag not in errands and task not in errands.values():
                errands[tag] = task
        return errands

    def _tied_down(self, unit: UnitView) -> bool:
        alone = len(self.situation.ours_at(unit.at)) == 1
        return unit.at in self.tasks or (alone and unit.at in self.objectives)

    def must_enter(self, place: Place) -> bool:
        situation, card = self.situation, self.situation.map[place]
        if place not in self.tasks or not any(
            u.good_order and distance(u.at, place) <= 1 for u in situation.ours
        ):
            return False
        beaten = not card.unspotted and not any(map(fights, situation.enemies_at(place)))
        unfinished = bool(card.contacts) or place in self.objectives
        return (beaten and self.haste > 0.5) or (unfinished and situation.turns_left == 1)

    def goal(self, unit: UnitView) -> Place | None:
        if unit.tag in self.errands:
            return self.errands[unit.tag]
        hq = self.situation.platoon_hqs.get(unit.platoon)
        if hq and unit.platoon in self.goals and distance(unit.at, hq.at) <= 1:
            return self.goals[unit.platoon]
        return min(self.tasks, key=lambda task: self._effort(unit.at, task), default=None)

    def in_the_way(self, place: Place) -> bool:
        return place in self.tasks

    def holding(self, place: Place, units: Sequence[UnitView]) -> Rating:
        card = self.situation.map[place]
        if not units or not (place in self.tasks or place in self.objectives or place in self.goals.values()):
            return WORTHLESS
        pressing = 1.5 * self.haste * (place in self.tasks)
        if self.situation.hostile(place):
            assault = self.assault(place, units)
            return Rating(
                assault.value * (1 + 0.5 * pressing) + pressing * bool(card.contacts), assault.motive
            )
        riflemen = any(unit.type.squad for unit in units)
        if card.contacts:
            teams = any(unit.vof and on_foot(unit) and not unit.rank for unit in units)
            return Rating((1.0 if riflemen else 0.6 * teams) + pressing, Motive.SCOUT)
        if any(unit.vof and not unit.type.team and not unit.fire_team_side for unit in units):
            return Rating(2.0, Motive.HOLD)
        # Any unit secures it, but the others are wanted elsewhere until that decides the mission.
        decides = self.situation.turns_left <= 2 or all(self.situation.map[at].cleared for at in self.tasks)
        return Rating(1.7 if decides else 0.2, Motive.HOLD)


class Defence(Plan):
    """Every card of the front row is held, and whoever gets in is thrown out."""

    @property
    def caution(self) -> float:
        return 0.6

    @cached_property
    def gaps(self) -> list[Place]:
        front = self.mission.row(self.mission.map.line_row)
        inside = [place for place in self.situation.hostile_cards if self._inside(place)]
        return inside or [place for place in front if not any(map(fights, self.situation.ours_at(place)))]

    def _inside(self, place: Place) -> bool:
        return self.mission.in_grid(place) and place.row <= self.mission.map.line_row

    def goal(self, unit: UnitView) -> Place | None:
        if not unit.type.squad:
            return None
        return min(self.gaps, key=lambda gap: distance(unit.at, gap), default=None)

    def in_the_way(self, place: Place) -> bool:
        return place.row <= self.mission.map.line_row + 1

    def holding(self, place: Place, units: Sequence[UnitView]) -> Rating:
        if not units or not self._inside(place):
            return WORTHLESS
        held = 3.0 if self.situation.map[place].contacts else 0.8 * (place.row == self.mission.map.line_row)
        if self.situation.hostile(place):
            return Rating(held + self.assault(place, units).value, Motive.ASSAULT)
        return Rating(held, Motive.HOLD)


class Patrol(Plan):
    """A squad goes a card ahead, and the rest catch up next turn, which costs no time.

    The patrol turns off for the objective from the route point nearest to it.
    """

    pace = 0.45

    @cached_property
    def stops(self) -> list[Place]:
        """Those still to be reached, in order."""
        view = self.situation.view
        route = [view.controls[point] for point in ROUTE if point in view.controls]
        stops = route[view.route_reached :]
        if not view.objective_reached:
            objective = view.controls[Control.PRIMARY]
            nearest = min(range(len(route)), key=lambda index: distance(route[index], objective), default=0)
            stops.insert(max(0, nearest + 1 - view.route_reached), objective)
        return stops

    @property
    def caution(self) -> float:
        spare = self.situation.turns_left - len(self.stops) - 1
        return max(0.05, min(0.4, 0.15 * spare))

    def goal(self, unit: UnitView) -> Place | None:
        if not unit.on_patrol:
            return None
        if self.stops and unit.at == self.stops[0]:
            # It came too early, and must enter again.
            return next(place for place in neighbours(unit.at) if self.mission.in_grid(place))
        if self.stops:
            return self.stops[0]
        # Only a crossing counts, so whoever is behind the line must first go out.
        line_row = self.mission.map.line_row
        return Place(line_row + (unit.at.row <= line_row), unit.at.column)

    def stops_short(self, goal: Place) -> bool:
        return bool(self.stops) and super().stops_short(goal)

    def in_the_way(self, place: Place) -> bool:
        return place in self.stops

    def holding(self, place: Place, units: Sequence[UnitView]) -> Rating:
        if self.stops:
            # A stop counts only for those who enter it.
            there = [unit for unit in units if unit.at != place == self.stops[0] and unit.on_patrol]
            # A squad is the likeliest to walk on after a hit.
            return Rating(max((0.9 + 0.3 * unit.steps for unit in there), default=0.0), Motive.ROUTE)
        line_row = self.mission.map.line_row
        home = place.row <= line_row and any(unit.on_patrol and unit.at.row > line_row for unit in units)
        return Rating(9.0 * home, Motive.HOME)


PLANS: dict[MissionType, type[Plan]] = {
    MissionType.OFFENSIVE: Attack,
    MissionType.DEFENSIVE: Defence,
    MissionType.PATROL: Patrol,
}
