"""The referee's options for a card as a menu for the search, and its answer as a plan."""

from itertools import accumulate

from msgspec.structs import replace

from core.m44.actions import Ask
from core.m44.board import distance
from core.m44.combat.advance import may_take_ground
from core.m44.effects import EFFECTS, PLAIN, Effect
from core.m44.opponent.candidates import Candidate
from core.m44.opponent.evaluation import Shot
from core.m44.opponent.expert import search
from core.m44.opponent.expert.judgement import SECOND_OPINION, Judgement, in_medals
from core.m44.opponent.expert.search import LOSSES, UNKNOWN, Menu
from core.m44.opponent.expert.sketch import NONE
from core.m44.opponent.plan import Choices, Plan, Planner, Task
from core.m44.state import Command, Order, Quota
from core.m44.turn.orders import fully_ordered

# How many plans it tries for each card, before it has chosen one.
_CARD_TRIALS = 3
# What an overrun is worth to the hard level, as a rule.
_OVERRUN = 0.4


class ExpertPlanner(Planner):
    evaluation: Judgement

    def worth_trying(self, every: list[Candidate]) -> list[Candidate]:
        return every

    def plan(self, command: Command) -> Plan:
        choices = self.choices(command)
        plan = self._search(choices, command)
        helped = {task.candidate.aid.unit.id: n for n, task in plan.tasks.items() if task.candidate.aid}
        if len(helped) < sum(task.candidate.aid is not None for task in plan.tasks.values()):
            # Two trucks are making for one unit.
            choices = choices | _without_aid({n: choices[n] for n in choices.keys() - helped.values()})
            plan = self._search(choices, command)
        aided = {task.candidate.aid.unit.id for task in plan.tasks.values() if task.candidate.aid}
        busy = {
            n for n, task in plan.tasks.items() if task.shot or task.candidate.at != task.candidate.unit.at
        }
        if aided.isdisjoint(busy):
            return plan
        # A unit that is resupplied must wait for it, and loses its battle.
        waiting = choices | {n: [choices[n][0]._replace(shots=())] for n in aided & busy}
        unaided = _without_aid(choices)
        return max((self._search(each, command) for each in (waiting, unaided)), key=lambda each: each.value)

    def aim(self, choices: Choices) -> Plan:
        """Its value stays the hard level's, which is weighed against that level's idea of resupply."""
        plan = super().aim(choices)
        if sum(len(own[0].shots) for own in choices.values()) > 1:
            tasks = self._search(choices, None).tasks
            plan.tasks = tasks if any(task.shot for task in tasks.values()) else plan.tasks
        return plan

    def _search(self, choices: Choices, command: Command | None) -> Plan:
        judgement = self.evaluation
        options = [candidate for own in choices.values() for candidate in own]
        shots = [shot for option in options for shot in option.shots]
        menu, now = self._menu(options, command), judgement.value()
        plan = Plan(judgement)
        plan.value = in_medals(
            search.plan(judgement.sketch, menu, search.TRIALS if judgement.kind != Ask.CARD else _CARD_TRIALS)
            - now
        )
        # Those in front go first, and may leave a good hex to those behind.
        for unit in sorted(judgement.friends, key=lambda unit: judgement.gap(unit.at)):
            n = judgement.units[unit.id]
            if menu.task[n] != NONE:
                shot = None if menu.shot[n] == NONE else shots[menu.shot[n]]
                gain = judgement.harm(shot) if shot else 0.0
                plan.tasks[unit.id] = Task(options[menu.task[n]], shot, gain, gain)
        return plan

    def _menu(self, options: list[Candidate], command: Command | None) -> Menu:
        judgement, state, count = self.evaluation, self.evaluation.state, self.evaluation.sketch.count
        effect, hexes = EFFECTS[command.effect] if command else PLAIN, judgement.hexes
        quotas: tuple[Quota, ...] = command.quotas if command else ()
        shots = [(option, shot) for option in options for shot in option.shots]
        units = (*judgement.friends, *judgement.enemies)
        paid = fully_ordered(state.orders, command.seat) if command else ()
        return Menu(
            options=len(options),
            unit=[judgement.units[option.unit.id] for option in options],
            to=[self._end(option, effect) for option in options],
            digs=[effect.digs_in and option.at not in state.sandbags for option in options],
            extra=[*map(judgement.extra, options)],
            first_shot=[0, *accumulate(len(option.shots) for option in options)],
            target=[len(judgement.friends) + shot.enemy for _, shot in shots],
            dice=[shot.dice for _, shot in shots],
            chance=[shot.hits / shot.dice for _, shot in shots],
            sequel=[search.NOTHING if effect.moves_again else self._sequel(*each) for each in shots],
            lane=[[*(hexes.get(at, NONE) for at in shot.lane), NONE, NONE] for _, shot in shots],
            ordered=[unit.id in state.orders for unit in units],
            payers=[
                sum(1 << n for n, quota in enumerate(quotas) if unit.id in quota.units)
                * (unit.id in paid or unit.id not in state.orders)
                for unit in units
            ],
            quotas=len(quotas),
            room=[quota.count for quota in quotas],
            overrun=search.OVERRUN + SECOND_OPINION * _OVERRUN,
            priors=judgement.priors,
            gains=judgement.gains,
            losses=judgement.losses,
            task=[NONE] * count,
            shot=[NONE] * count,
            dice_on=[0] * count,
            hits_on=[0.0] * count,
            starts=[NONE] * count,
            trial_losses=[0.0] * LOSSES,
            estimates=[UNKNOWN] * len(options),
            best_shots=[NONE] * len(options),
        )

    def _end(self, option: Candidate, effect: Effect) -> int:
        """A unit that moves again after its battle is taken to come back. A train is sketched at its guns."""
        if option.at is None:
            return NONE
        stays = option.at == option.unit.at or (effect.moves_again and option.shots)
        return self.evaluation.hexes[option.unit.guns if stays else option.at]

    def _sequel(self, option: Candidate, shot: Shot) -> int:
        state, unit = self.evaluation.state, option.unit
        assert option.at is not None
        if not unit.kind.takes_ground or distance(option.at, shot.target) > 1:
            return search.NOTHING
        order = state.orders.get(unit.id) or Order(unit.side.value, moved=option.at != unit.at)
        if not may_take_ground(state, replace(unit, at=option.at), order, shot.target):
            return search.NOTHING
        hindered = unit.kind.arm in state.field.ground[shot.target].no_battle_on_entry
        return (
            search.OVERRUNS if unit.kind.overruns and not (hindered or order.battles) else search.TAKES_GROUND
        )


def _without_aid(choices: Choices) -> Choices:
    return {n: [each._replace(aid=None) for each in own] for n, own in choices.items()}
