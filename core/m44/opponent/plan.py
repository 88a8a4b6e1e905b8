"""A whole turn's orders, moves and targets, chosen together."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from core.m44.board import Hex
from core.m44.opponent.outlook import SILENCED, Outlook, Shot
from core.m44.opponent.posts import Post, posts
from core.m44.opponent.reply import added_harm, root
from core.m44.opponent.worth import damage
from core.m44.state import Command, Order, Phase
from core.m44.turn.orders import can_be_ordered, fully_ordered, most_orders

# With more units than this, a second look at each of them costs too much.
_MOST_REVISED = 6
# The share of a later shot at one target that is lost, since a flag may have driven it off.
_SCATTERED = 0.1


class Task(NamedTuple):
    post: Post
    shot: Shot | None
    # What it added to the plan, and the part of that which the shot made.
    gain: float
    shot_gain: float = 0.0


class Plan:
    """Tasks that do not get in each other's way, and what they do to the position between them."""

    def __init__(self, outlook: Outlook, tasks: Iterable[Task] = ()) -> None:
        self.outlook = outlook
        self.tasks: dict[int, Task] = {}
        self.value = 0.0
        self._fear = outlook.fear.copy()
        self._pressure = outlook.pressure.copy()
        self._held = outlook.held.copy()
        # By enemy: the dice and hits aimed at him, the loss that they cause, and the chance that he falls.
        self._fire: dict[int, tuple[int, float, float, float]] = {}
        self._filled: set[Hex | None] = set()
        self._lanes: dict[Hex, float] = {}
        self._aided: dict[int, float] = {}
        for task in tasks:
            self.add(self.weigh(task.post) or task)

    def weigh(self, post: Post) -> Task | None:
        """The post with its best shot. None if another unit is going there."""
        outlook, unit = self.outlook, post.unit
        gain = post.merit - added_harm(self._fear, self._pressure, post.shift)
        if post.at != unit.at:
            if post.at in self._filled:
                return None
            if outlook.prizes:
                gain += outlook.prize_gain(self._held, unit.at, post.at)
            if post.at in self._lanes:
                gain -= self._lanes[post.at]
        best, best_gain = None, 0.0
        for shot in post.shots:
            if self._filled.isdisjoint(shot.lane) and (added := self._shot_gain(post, shot)) > best_gain:
                best, best_gain = shot, added
        if unit.id in self._aided and (best or post.at != unit.at):
            gain -= self._aided[unit.id]
        return Task(post, best, gain + best_gain + self._aid_gain(post), best_gain)

    def best(self, posts: list[Post]) -> Task:
        """The first post must be to stay, which is always possible."""
        return max(filter(None, map(self.weigh, posts)), key=lambda task: task.gain)

    def add(self, task: Task) -> None:
        outlook, post, shot = self.outlook, task.post, task.shot
        self.tasks[post.unit.id] = task
        self.value += task.gain
        for n, change in post.shift.items():
            self._pressure[n] += change
        if post.at != post.unit.at:
            for n in outlook.prizes_at.get(post.unit.at, ()):
                self._held[n] -= 1
            if post.at is not None:
                self._filled.add(post.at)
                for n in outlook.prizes_at.get(post.at, ()):
                    self._held[n] += 1
        if post.aid:
            self._aided[post.aid.unit.id] = post.aid.gain
        if shot:
            self._fire[shot.enemy] = fire = self._with(shot)
            self._fear[shot.enemy] = outlook.fear[shot.enemy] * (1 - fire[3])
            self._lanes |= dict.fromkeys(shot.lane, task.shot_gain)

    def _with(self, shot: Shot) -> tuple[int, float, float, float]:
        dice, hits, _, _ = self._fire.get(shot.enemy, _NO_FIRE)
        dice, hits = (
            dice + shot.dice,
            hits + shot.hits * (1 - self.outlook.style.follow_up * _SCATTERED * bool(dice)),
        )
        ladder = self.outlook.ladder(self.outlook.enemies[shot.enemy])
        return dice, hits, *damage(ladder, dice, round(hits / dice, 3))

    def _shot_gain(self, post: Post, shot: Shot) -> float:
        n = shot.enemy
        _, _, loss_before, killed_before = self._fire.get(n, _NO_FIRE)
        _, _, loss, killed = self._with(shot)
        threat = SILENCED * self.outlook.fear[n] * root(self._pressure[n] + post.shift.get(n, 0.0))
        return loss - loss_before + (killed - killed_before) * threat + shot.bonus * (1 - killed_before)

    def _aid_gain(self, post: Post) -> float:
        """A unit that is resupplied must be there for it, and loses its battle."""
        if post.aid is None or post.aid.unit.id in self._aided:
            return 0.0
        task = self.tasks.get(post.aid.unit.id)
        if task is None:
            return post.aid.gain
        return max(0.0, post.aid.gain - task.shot_gain) if task.post.at == task.post.unit.at else 0.0


_NO_FIRE = (0, 0.0, 0.0, 0.0)

Choices = dict[int, list[Post]]


def arrange(outlook: Outlook, choices: Choices, fits: Callable[[set[int]], bool] = lambda _: True) -> Plan:
    """Add the unit that adds most, while any fits. Then choose each task again in view of the others."""
    plan = _fill(Plan(outlook), choices, fits)
    if 1 < len(plan.tasks) <= _MOST_REVISED:
        for unit_id in list(plan.tasks):
            others = Plan(outlook, [task for n, task in plan.tasks.items() if n != unit_id])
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

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self._posts: dict[object, list[Post]] = {}

    def plan(self, command: Command) -> Plan:
        """The best that a command can still do, with the orders that it has given and has left."""
        outlook, state, seat = self.outlook, self.outlook.state, command.seat
        taken = fully_ordered(state.orders, seat)
        open_to = {n for quota in command.quotas for n in quota.units if command.phase is Phase.ORDERS}
        choices: Choices = {}
        for unit in outlook.friends:
            order = state.orders.get(unit.id) or (Order(seat) if unit.id in open_to else None)
            if order and order.seat == seat and can_be_ordered(state, unit):
                key = (unit.id, command.effect)
                if key not in self._posts:
                    self._posts[key] = posts(outlook, command, unit, order, may_move=not order.moved)
                choices[unit.id] = self._posts[key]

        def fits(units: set[int]) -> bool:
            ordered = taken.union(units.difference(state.orders))
            return len(ordered) == len(taken) or most_orders(command.quotas, ordered) == len(ordered)

        return arrange(outlook, choices, fits)
