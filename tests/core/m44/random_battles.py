"""Crowded battles in which anything may meet anything, and a player who goes looking for trouble."""

import random

from msgspec.structs import replace

from core.engine.selfplay import Agent
from core.m44.board import BOARDS, BoardSize, Face
from core.m44.cards import Card
from core.m44.obstacles import Obstacle
from core.m44.scenario import (
    Exit,
    Fixture,
    Hold,
    Map,
    Minefield,
    Objective,
    Pace,
    Placement,
    Scenario,
    Setup,
    SuddenDeath,
    Tile,
)
from core.m44.sides import BySide, Nation, Side
from core.m44.special_rules import (
    AirStrikes,
    ArmorBreakthrough,
    BarredCards,
    CardSwap,
    Closure,
    Demolition,
    EmptySection,
    Night,
    Paradrop,
    Post,
    Reinforcement,
    SpecialRules,
)
from core.m44.terrain import Terrain
from core.m44.unit_kinds import UNITS, Arm, UnitType
from core.m44.units import Only, Powers, Recruit, Release


class Brawler(Agent):
    """Random, but it seldom passes up a battle, so that games are short and eventful."""

    def choose(self, view, decision):
        weights = {"end": 0.05, "pass": 0.3, "battle": 30, "resupply": 30, "act": 10, "advance": 3}
        odds = [
            weights.get(option.action.verb, 4 if getattr(option.preview, "may_battle", False) else 1)
            for option in decision.options
        ]
        return self.random.choices(decision.options, odds)[0].action


def random_setup(seed, size=BoardSize.STANDARD, medals=3):
    chance, board = random.Random(seed), BOARDS[size]
    middle = board.rows // 2
    track, road = board.row(middle), board.row(middle - 1)
    tiles = {
        at: Tile(at, chance.choice(list(Terrain)), course=(0, 3)) for at in chance.sample(board.hexes, 35)
    }
    tiles |= {at: Tile(at, Terrain.ROAD, road=(0, 3)) for at in road}
    tiles |= {at: Tile(at, chance.choice([Terrain.RAILWAY, Terrain.STATION]), rail=(0, 3)) for at in track}
    fixtures = [Fixture(at, chance.choice(list(Obstacle))) for at in chance.sample(board.hexes, 16)]
    bridge = road[5]
    tiles[bridge] = Tile(bridge, Terrain.RIVER)
    fixtures = [*(fixture for fixture in fixtures if fixture.at != bridge), Fixture(bridge, Obstacle.BRIDGE)]
    battlefield = Map(size, chance.choice(list(Face)), tuple(tiles.values()), tuple(fixtures))

    near = [at for row in range(middle - 3, middle + 4) for at in board.row(row) if at not in track[2:4]]
    places = chance.sample(near, 2 * len(board.row(0)))
    units = [_unit(chance, battlefield, at, tiles) for at in places]
    train = chance.choice([UnitType.SUPPLY_TRAIN, UnitType.ARMORED_TRAIN])
    riders = (Recruit(), Recruit(UnitType.ARMOR)) if train is UnitType.SUPPLY_TRAIN else ()
    units.append(Placement(track[3], chance.choice(list(Side)), train, car=track[2], passengers=riders))

    def spot():
        return chance.choice(near)

    scenario = Scenario(
        "Anything goes",
        battlefield,
        tuple(units),
        BySide(chance.randint(1, 6), chance.randint(1, 6)),
        BySide(medals, medals),
        bottom=chance.choice(list(Side)),
        first=chance.choice(list(Side)),
        objectives=(Objective((spot(),), None, chance.choice(list(Hold)), turn_start=chance.random() < 0.5),),
        exits=(Exit(chance.choice(list(Side)), (spot(),)),),
        minefields=tuple(Minefield(at, chance.choice([*Side, None])) for at in chance.sample(near, 6)),
        rules=_rules(chance, spot, bridge),
    )
    return Setup(scenario, chance.choice(list(Pace)))


def with_every_theme(setup, seed):
    """The same battle with the rules of single scenarios on top (X-SCN-1 to X-SCN-18)."""
    chance, scenario = random.Random(seed), setup.scenario
    one, other = chance.sample(list(Side), 2)

    def spots(count):
        return tuple(chance.sample(scenario.board.hexes, count))

    ace = Powers(1, 1, 2, clears_mines=True, battles_in_water=True)
    traits = [{}, {}, {"powers": ace}, {"frozen": Release(turn=3, medals=1)}]
    armor = (Recruit(UnitType.ARMOR, may_exit=False),) * 2
    rules = replace(
        scenario.rules,
        no_unit_medals=(one,),
        removed_cards=(Card.DIG_IN,),
        barred_cards=(BarredCards(one, (Card.AIR_POWER, Card.PROBE_LEFT, Card.AMBUSH)),),
        card_swaps=(
            CardSwap((Card.PROBE_CENTER, Card.MOVE_OUT), Card.BARRAGE, optional=True),
            CardSwap((Card.PROBE_RIGHT,), Card.INFANTRY_ASSAULT, optional=True),
            CardSwap((Card.ATTACK_LEFT,), Card.FINEST_HOUR, one, optional=True),
            CardSwap((Card.BARRAGE, Card.COUNTER_ATTACK), Card.ATTACK_CENTER, other),
            CardSwap((Card.ATTACK_RIGHT,), Card.AIR_POWER, one),
            CardSwap((Card.AIR_POWER, Card.BARRAGE), Card.ARMOR_ASSAULT, optional=True),
        ),
        impassable=(Closure(spots(12), one), Closure(spots(12), None, (Arm.ARMOR,))),
        recovery=spots(20),
        general_winter=one,
        winter_weather=True,
        armor_breakthrough=(ArmorBreakthrough(one, armor), ArmorBreakthrough(other, armor)),
        paradrops=tuple(Paradrop(side, 3, spots(1)[0], for_orders=True) for side in Side),
        reinforcements=(Reinforcement(other, (Recruit(),), medals=1),),
    )
    themed = replace(
        scenario,
        units=tuple(replace(unit, **chance.choice(traits)) for unit in scenario.units),
        objectives=(
            Objective(spots(8), one, default_holder=other),
            Objective(spots(8), one, compulsory=True, only=Only((Arm.ARMOR,))),
        ),
        sudden_death=(SuddenDeath(other, spots(9), 5, turn_end=True),),
        rules=rules,
    )
    return replace(setup, scenario=themed)


def _unit(chance, battlefield, at, tiles):
    kinds = [kind for kind in UnitType if UNITS[kind].arm is not Arm.TRAIN]
    kind = chance.choice([*kinds, *[UnitType.INFANTRY, UnitType.TRUCK, UnitType.ARMOR] * 6])
    figures = chance.randint(1, 3) if UNITS[kind].supplies else UNITS[kind].figures
    soldiers = kind is UnitType.INFANTRY
    at_sea = (tiles[at].terrain if at in tiles else battlefield.bare_ground(at)) is Terrain.OCEAN
    return Placement(
        at,
        chance.choice(list(Side)),
        kind,
        figures,
        losses=chance.randrange(figures),
        nation=chance.choice([None, Nation.BRITISH, Nation.ITALIAN, Nation.JAPANESE]),
        boats=soldiers and chance.random() < 0.3,
        leader=soldiers and chance.random() < 0.3,
        aboard=at_sea and kind in (UnitType.INFANTRY, UnitType.TRUCK, UnitType.ARMOR),
        camouflaged=chance.random() < 0.1,
    )


def _rules(chance, spot, bridge):
    def side():
        return chance.choice(list(Side))

    switches = ("marines", "italian_high_command", "british", "italian", "desert", "fog", "hospital_recovery")
    choices = dict.fromkeys((*switches, "oasis_recovery"), True) | {
        "commissar": side(),
        "growing_hand": BySide(1, 2),
        "air_strikes": (AirStrikes(side()),),
        "slow_armor": (side(),),
        "night": Night(chance.random() < 0.5, side()),
        "smoke_screen": side(),
        "headquarters": (Post(side(), spot()),),
        "demolitions": (Demolition(side(), bridge, by_dice=chance.random() < 0.5),),
        "paradrops": (Paradrop(side(), 2, spot(), turn=chance.randrange(3)),),
        "reinforcements": (Reinforcement(side(), (Recruit(), Recruit(UnitType.ARMOR)), turn=2),),
        "airlifts": (Post(side(), spot()),),
        "armor_breakthrough": ArmorBreakthrough(side(), (Recruit(UnitType.ARMOR),) * 2),
        "empty_sections": (EmptySection(side(), (0,)),),
    }
    return SpecialRules(**{name: value for name, value in choices.items() if chance.random() < 0.4})
