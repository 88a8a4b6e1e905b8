"""Setting up a battle (M-SET-1 to M-SET-4)."""

from core.m44.board import STRIDE, direction
from core.m44.campaign.preparation import prepare
from core.m44.events import CardsDrawn
from core.m44.ground.map_facts import map_facts_of
from core.m44.hands import take
from core.m44.medals import review
from core.m44.obstacles import Obstacle
from core.m44.referee import Referee
from core.m44.scenario import Placement, Practice, Scenario, Setup
from core.m44.sides import SIDES, BySide, Side
from core.m44.specials.arrivals import Drop
from core.m44.specials.commissar import PlaceChip
from core.m44.specials.mines import strengths_for
from core.m44.specials.nations import HIGH_COMMAND_CARDS
from core.m44.state import Army, Position, State
from core.m44.steps import Task
from core.m44.turn.flow import BeginTurn
from core.m44.turn_summary import TurnSummary
from core.m44.unit_kinds import UNITS, Arm, usual_figures
from core.m44.units import Unit


def lay_out(setup: Setup) -> State:
    """The board as the scenario has it, before any card is dealt."""
    scenario, rules = setup.scenario, setup.scenario.rules
    units = [_unit(scenario, number, placed) for number, placed in enumerate(scenario.units, 1)]
    fixtures = scenario.map.fixtures
    armor = [*(rule.units for rule in rules.breakthroughs), (), ()]
    return Position(
        scenario,
        setup.pace,
        scenario.first,
        armies={side: Army([], hand_size(scenario, side)) for side in SIDES},
        deck=scenario.deck(),
        trail=TurnSummary(scenario.first),
        units={at: unit for unit in units for at in unit.hexes},
        sandbags={fixture.at for fixture in fixtures if fixture.obstacle is Obstacle.SANDBAGS},
        wire={fixture.at for fixture in fixtures if fixture.obstacle is Obstacle.WIRE},
        mines={field.at: field for field in scenario.minefields},
        discards=[],
        stack=[],
        prompts=[],
        commands=[],
        orders={},
        next_id=len(units) + 1,
        fixed_dice=(scenario.practice or Practice()).dice,
        holders=(None,) * len(scenario.objectives),
        mine_pile=strengths_for(sum(field.strength is None for field in scenario.minefields)),
        visibility=1 if rules.night and not rules.night.falling else None,
        paradrops=rules.paradrops,
        reinforcements=rules.reinforcements,
        breakthrough_armor=armor[0],
        second_breakthrough_armor=armor[1],
    )


def begin(referee: Referee) -> None:
    state = referee.state
    early = [drop for drop in state.paradrops if not (drop.turn or drop.by_day or drop.for_orders)]
    drops = [Drop(drop.side.value, drop) for drop in early]
    opening = [*prepare(referee, drops), Deal()] if state.scenario.campaign else [Deal(), *drops]  # C-SEQ-1
    referee.then(*opening, *(PlaceChip(side.value) for side in SIDES), BeginTurn())


class Deal(Task, frozen=True):
    def run(self, referee: Referee) -> None:
        referee.state.preparing = False
        _deal(referee)
        review(referee)


def hand_size(scenario: Scenario, side: Side) -> int:
    """A campaign has settled the hands already, and may have changed even the Italian one."""
    italian = scenario.rules.italian_high_command and side is Side.AXIS and not scenario.campaign
    fixed = (scenario.practice or Practice()).hands[side]
    return max(HIGH_COMMAND_CARDS if italian else scenario.cards[side], len(fixed))


def _deal(referee: Referee) -> None:
    state = referee.state
    hands = (state.scenario.practice or Practice()).hands
    fixed = BySide(*(hands[side][: state.armies[side].hand_limit] for side in SIDES))
    for card in (*fixed.allies, *fixed.axis):
        state.deck.remove(card)
    for side, army in state.armies.items():
        army.hand = list(fixed[side])
        army.hand += take(referee, side, army.hand_limit - len(army.hand), f"opening hand, {side}")
        referee.emit(CardsDrawn(side, tuple(army.hand), audience=(side.value,)))


def _unit(scenario: Scenario, number: int, placed: Placement) -> Unit:
    strength = placed.figures or usual_figures(placed.type, placed.nation)
    return Unit(
        number,
        placed.at,
        placed.side,
        placed.type,
        figures=strength - placed.losses,
        strength=strength,
        nation=placed.nation,
        boats=placed.boats,
        leader=placed.leader,
        aboard=placed.aboard,
        camouflaged=placed.camouflaged,
        steadfast=placed.steadfast,
        medals=placed.medals,
        may_exit=placed.may_exit,
        car=placed.car,
        rear=_rear(scenario, placed) if UNITS[placed.type].arm is Arm.TRAIN else None,
        passengers=placed.passengers,
        powers=placed.powers,
        frozen=placed.frozen,
    )


def _rear(scenario: Scenario, train: Placement) -> int:
    """A lone locomotive has its back to its own baseline, unless the scenario says otherwise."""
    if train.car is not None:
        return direction(train.at, train.car)
    if train.rear is not None:
        return train.rear
    homeward = 1 if train.side is scenario.bottom else -1
    track = sorted(map_facts_of(scenario).rails.get(train.at, ()))
    return direction(train.at, max(track, key=lambda at: homeward * (at // STRIDE))) if track else 0
