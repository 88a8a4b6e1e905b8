"""The network's judgement in a real game, together with the hard level's."""

from collections.abc import Iterable
from functools import cached_property

from core.engine.decision import Decision
from core.m44.actions import Ask
from core.m44.board import BoardSize, Hex
from core.m44.cards import Card
from core.m44.opponent.candidates import Candidate
from core.m44.opponent.cards import promise
from core.m44.opponent.evaluation import Evaluation, Shot
from core.m44.opponent.expert import search
from core.m44.opponent.expert.network import shipped
from core.m44.opponent.expert.search import LOSSES, MOST_HITS, UNKNOWN
from core.m44.opponent.expert.sketching import grid_of, open_goals, side_number, sketch
from core.m44.opponent.expert.value import CARD_NUMBERS, hold, take_turn, value
from core.m44.opponent.styles import COMPUTER
from core.m44.opponent.unit_value import hit_chance, medals_needed
from core.m44.previews import BattlePreview
from core.m44.sides import side_of
from core.m44.state import State
from core.m44.units import Unit

_PRACTISED = (
    Ask.CARD,
    Ask.SECTION,
    Ask.TARGETS,
    Ask.KEEP,
    Ask.ORDERS,
    Ask.BATTLES,
    Ask.TAKE_GROUND,
    Ask.OVERRUN,
    Ask.RETREAT,
)
# The hard level's opinion counts for so much beside the network's. They err in different ways.
SECOND_OPINION = 1.0


def is_practised(state: State, decision: Decision) -> bool:
    """Not on a large board, nor once a side has its medals and must still do something else to win."""
    standard = state.board.size is BoardSize.STANDARD
    return standard and decision.kind in _PRACTISED and all(medals_needed(state).values())


def in_medals(both_opinions: float) -> float:
    return both_opinions / (1 + SECOND_OPINION)


class Judgement(Evaluation):
    """In the sketch, its own units come first."""

    def __init__(self, state: State, decision: Decision, seed: str) -> None:
        super().__init__(state, side_of(decision.seat), COMPUTER, seed)
        self.kind = decision.kind
        self.hexes = grid_of(state.board).numbers
        self.units = {unit.id: n for n, unit in enumerate((*self.friends, *self.enemies))}
        self.sketch = sketch(state, (*self.friends, *self.enemies), shipped())
        # The hexes that matter in ways that the network is not told of.
        self.unsketched = {at for goal in open_goals(state) if not goal.plain for at in goal.hexes}
        self.unsketched.update(each.at for each in state.scenario.rules.headquarters)
        self.gains = [[UNKNOWN] * (len(self.hexes) + 1) for _ in self.friends]
        self.losses = [[UNKNOWN] * LOSSES for _ in self.units]
        take_turn(self.sketch, side_number(state, state.active))
        self.hand = state.armies[self.side].hand
        if state.active is self.side:
            self.holding(self.hand)

    def holding(self, cards: Iterable[Card]) -> None:
        counts = [0] * len(CARD_NUMBERS)
        for card in cards:
            counts[CARD_NUMBERS[card]] += 1
        hold(self.sketch, counts)

    def value(self) -> float:
        return value(self.sketch) * (1 if self.state.active is self.side else -1)

    def think_without(self, card: Card) -> None:
        if self.kind in (Ask.CARD, Ask.KEEP) and card in self.hand:
            place = self.hand.index(card)
            self.holding(self.hand[:place] + self.hand[place + 1 :])

    def impatience(self, unit: Unit, at: Hex) -> float:
        """The network has had no practice in errands, and would wait for ever for an enemy who stays away."""
        scenario = self.state.scenario
        errand = bool(unit.passengers or not unit.kind.weapon or scenario.exits_for(unit))
        errand |= bool(self.unsketched) or any(goal.side is self.side for goal in scenario.sudden_death)
        drive = self.style.drive * (self.boldness - (not errand))
        return drive * (self.hex_value.remoteness(unit, unit.at) - self.hex_value.remoteness(unit, at))

    def extra(self, option: Candidate) -> float:
        """All that an option gains, apart from its shots and the network's opinion."""
        unit, at = option.unit, option.at
        ground = self.prize_gain(self.held, unit.at, at) - self.cost(option.shift)
        special = option.merit + (option.aid.gain if option.aid else 0.0)
        both = SECOND_OPINION * (ground + special) + special + self._unsketched_prize(unit, at)
        if at is None or at == unit.at:
            return both
        # The network has its own opinion of the hex itself.
        return both - (self.merit(unit, at) - self.merit(unit, unit.at)) + self.impatience(unit, at)

    def _unsketched_prize(self, unit: Unit, to: Hex | None) -> float:
        return 0.0 if self.unsketched.isdisjoint((unit.at, to)) else self.prize_gain(self.held, unit.at, to)

    def standing(self, unit: Unit, at: Hex) -> float:
        places, figures, n = self.sketch.at, self.sketch.figures, self.units[unit.id]
        start, had, figures[n] = places[n], figures[n], unit.figures
        before, places[n] = self.value(), self.hexes[unit.guns if at == unit.at else at]
        gain = self.value() - before + self._unsketched_prize(unit, at)
        places[n], figures[n] = start, had
        return in_medals(gain + SECOND_OPINION * super().standing(unit, at))

    @cached_property
    def priors(self) -> list[list[float]]:
        rows = [[0.0] * LOSSES for _ in self.friends]
        for n, enemy in enumerate(self.enemies):
            ladder, (destroyed, driven) = self.ladder(enemy), self.other_gains(n)
            lost = [ladder[-1] - left for left in reversed(ladder[1:])] + [ladder[-1] + destroyed] * MOST_HITS
            rows.append([SECOND_OPINION * gain for gain in (*lost[: MOST_HITS + 1], driven)])
        return rows

    def harm(self, shot: Shot) -> float:
        n = len(self.friends) + shot.enemy
        if self.losses[n][0] == UNKNOWN:
            search.weigh_losses(self.sketch, n, self.value(), self.priors[n], self.losses[n])
        return in_medals(search.fire_gain(self.losses[n], self.sketch.figures[n], shot.dice, shot.hits)[0])

    def shot(self, unit: Unit | None, battle: BattlePreview, *, overrun: bool = False) -> Shot:
        """Flags are reckoned with later."""
        shot = super().shot(unit, battle, overrun=overrun)
        return shot._replace(hits=shot.dice * hit_chance(battle.hits_on, self.enemies[shot.enemy].type))


@promise.register
def _promise(judgement: Judgement, card: Card) -> float:
    judgement.holding(judgement.hand)
    with_it = judgement.value()
    judgement.think_without(card)
    return in_medals(
        with_it - judgement.value() + SECOND_OPINION * promise.dispatch(Evaluation)(judgement, card)
    )
