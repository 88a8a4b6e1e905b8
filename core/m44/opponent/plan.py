"""A whole turn's orders, moves and targets, chosen together."""

from collections.abc import Callable, Iterable
from functools import singledispatch
from typing import NamedTuple

from core.m44.board import Hex
from core.m44.opponent.candidates import Candidate, candidates, shortlist
from core.m44.opponent.evaluation import SILENCED, Evaluation, Shot
from core.m44.opponent.threats import added_harm, root
from core.m44.opponent.unit_value import damage
from core.m44.state import Command, Order, Phase
from core.m44.turn.orders import can_be_ordered, fully_ordered, most_orders

# With more units than this, a second look at each of them costs too much.
_MOST_REVISED = 6
# The share of a later shot at one target that is lost, since a flag may have driven it off.
_SCATTERED = 0.1


class Task(NamedTuple):
    candidate: Candidate
    shot: Shot | None
    # What it added to the plan, and the part of that which the shot made.
    gain: float
    shot_gain: float = 0.0


class Plan:
    """Tasks that do not get in each other's way, and what they do to the position between them."""

    def __init__(self, evaluation: Evaluation, tasks: Iterable[Task] = ()) -> None:
        self.evaluation = evaluation
        self.tasks: dict[int, Task] = {}
        self.value = 0.0
        self._fear = evaluation.fear.copy()
        self._pressure = evaluation.pressure.copy()
        self._held = evaluation.held.copy()
        # By enemy: the dice and hits aimed at him, the loss that they cause, and the chance that he falls.
        self._fire: dict[int, tuple[int, float, float, float]] = {}
        self._filled: set[Hex | None] = set()
        self._lanes: dict[Hex, float] = {}
        self._aided: dict[int, float] = {}
        for task in tasks:
            self.add(self.weigh(task.candidate) or task)

    def weigh(self, candidate: Candidate) -> Task | None:
        """The post with its best shot. None if another unit is going there."""
        evaluation, unit = self.evaluation, candidate.unit
        gain = candidate.merit - added_harm(self._fear, self._pressure, candidate.shift)
        if candidate.at != unit.at:
            if candidate.at in self._filled:
                return None
            if evaluation.prizes:
                gain += evaluation.prize_gain(self._held, unit.at, candidate.at)
            if candidate.at in self._lanes:
                gain -= self._lanes[candidate.at]
        best, best_gain = None, 0.0
        for shot in candidate.shots:
            if self._filled.isdisjoint(shot.lane) and (added := self._shot_gain(candidate, shot)) > best_gain:
                best, best_gain = shot, added
        if unit.id in self._aided and (best or candidate.at != unit.at):
            gain -= self._aided[unit.id]
        return Task(candidate, best, gain + best_gain + self._aid_gain(candidate), best_gain)

    def best(self, candidates: list[Candidate]) -> Task:
        """The first post must be to stay, which is always possible."""
        return max(filter(None, map(self.weigh, candidates)), key=lambda task: task.gain)

    def add(self, task: Task) -> None:
        evaluation, candidate, shot = self.evaluation, task.candidate, task.shot
        self.tasks[candidate.unit.id] = task
        self.value += task.gain
        for n, change in candidate.shift.items():
            self._pressure[n] += change
        if candidate.at != candidate.unit.at:
            for n in evaluation.prizes_at.get(candidate.unit.at, ()):
                self._held[n] -= 1
            if candidate.at is not None:
                self._filled.add(candidate.at)
                for n in evaluation.prizes_at.get(candidate.at, ()):
                    self._held[n] += 1
        if candidate.aid:
            self._aided[candidate.aid.unit.id] = candidate.aid.gain
        if shot:
            self._fire[shot.enemy] = fire = self._with(shot)
            self._fear[shot.enemy] = evaluation.fear[shot.enemy] * (1 - fire[3])
            self._lanes |= dict.fromkeys(shot.lane, task.shot_gain)

    def _with(self, shot: Shot) -> tuple[int, float, float, float]:
        dice, hits, _, _ = self._fire.get(shot.enemy, _NO_FIRE)
        dice, hits = (
            dice + shot.dice,
            hits + shot.hits * (1 - self.evaluation.style.follow_up * _SCATTERED * bool(dice)),
        )
        ladder = self.evaluation.ladder(self.evaluation.enemies[shot.enemy])
        return dice, hits, *damage(ladder, dice, round(hits / dice, 3))

    def _shot_gain(self, candidate: Candidate, shot: Shot) -> float:
        n = shot.enemy
        _, _, loss_before, killed_before = self._fire.get(n, _NO_FIRE)
        _, _, loss, killed = self._with(shot)
        threat = SILENCED * self.evaluation.fear[n] * root(self._pressure[n] + candidate.shift.get(n, 0.0))
        return loss - loss_before + (killed - killed_before) * threat + shot.bonus * (1 - killed_before)

    def _aid_gain(self, candidate: Candidate) -> float:
        """A unit that is resupplied must be there for it, and loses its battle."""
        if candidate.aid is None or candidate.aid.unit.id in self._aided:
            return 0.0
        task = self.tasks.get(candidate.aid.unit.id)
        if task is None:
            return candidate.aid.gain
        return (
            max(0.0, candidate.aid.gain - task.shot_gain)
            if task.candidate.at == task.candidate.unit.at
            else 0.0
        )


_NO_FIRE = (0, 0.0, 0.0, 0.0)

Choices = dict[int, list[Candidate]]


def arrange(
    evaluation: Evaluation, choices: Choices, fits: Callable[[set[int]], bool] = lambda _: True
) -> Plan:
    """Add the unit that adds most, while any fits. Then choose each task again in view of the others."""
    plan = _fill(Plan(evaluation), choices, fits)
    if 1 < len(plan.tasks) <= _MOST_REVISED:
        for unit_id in list(plan.tasks):
            others = Plan(evaluation, [task for n, task in plan.tasks.items() if n != unit_id])
            revised = _fill(others, choices, fits)
            if revised.value > plan.value + 1e-9:
                plan = revised
    return plan


def _fill(plan: Plan, choices: Choices, fits: Callable[[set[int]], bool]) -> Plan:
    while candidates := [n for n in choices if n not in plan.tasks and fits({*plan.tasks, n})]:
        plan.add(max((plan.best(choices[n]) for n in candidates), key=lambda task: task.gain))
    return plan


class Planner:
    """It remembers each unit's posts, since most cards of a hand share them."""

    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation = evaluation
        self._candidates: dict[object, list[Candidate]] = {}

    def plan(self, command: Command) -> Plan:
        """The best that a command can still do, with the orders that it has given and has left."""
        state = self.evaluation.state
        taken = fully_ordered(state.orders, command.seat)

        def fits(units: set[int]) -> bool:
            ordered = taken.union(units.difference(state.orders))
            return len(ordered) == len(taken) or most_orders(command.quotas, ordered) == len(ordered)

        return arrange(self.evaluation, self.choices(command), fits)

    def aim(self, choices: Choices) -> Plan:
        """For units that have their orders, and stay where they are."""
        return arrange(self.evaluation, choices)

    def choices(self, command: Command) -> Choices:
        evaluation, state, seat = self.evaluation, self.evaluation.state, command.seat
        open_to = {n for quota in command.quotas for n in quota.units if command.phase is Phase.ORDERS}
        choices: Choices = {}
        for unit in evaluation.friends:
            order = state.orders.get(unit.id) or (Order(seat) if unit.id in open_to else None)
            if order and order.seat == seat and can_be_ordered(state, unit):
                key = (unit.id, command.effect)
                if key not in self._candidates:
                    every = candidates(evaluation, command, unit, order, may_move=not order.moved)
                    self._candidates[key] = self.worth_trying(every)
                choices[unit.id] = self._candidates[key]
        return choices

    def worth_trying(self, every: list[Candidate]) -> list[Candidate]:
        return shortlist(self.evaluation, every)


@singledispatch
def planner_for(evaluation: Evaluation) -> Planner:
    """The expert has its own."""
    return Planner(evaluation)
