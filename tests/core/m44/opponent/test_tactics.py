"""Positions with a plainly right answer."""

import pytest

from core.m44.board import distance
from core.m44.opponent import AGENTS
from core.m44.scenario import Exit, Hold, Objective, Pace
from core.m44.sides import Side
from core.m44.unit_kinds import UnitType
from tests.core.m44.builder import at, battle, hexes

ALLIES, AXIS = Side
MISSES = "S" * 20


@pytest.fixture(params=["computer", "expert"])
def level(request):
    return request.param


def advice(table, level):
    decision = table.game.decisions[0]
    agent, view = AGENTS[level]("seed"), table.view(decision.seat)
    action = agent.choose(view, decision)
    return str(action), str(agent.reason(view, decision, action))


def choice(table, level):
    return advice(table, level)[0]


def play_turn(table, level):
    turn, commands = table.game.turn, []
    while table.game.turn == turn and not table.game.result:
        commands.append(choice(table, level))
        table.do(commands[-1])
    return commands


def targets(commands):
    return [command.split()[2] for command in commands if command.startswith("/battle")]


def place_of(table, kind):
    return next(unit.at for unit in table.state.forces(ALLIES) if unit.type is kind)


@pytest.mark.parametrize("level", ["greedy", "computer", "expert"])
def test_it_plays_the_card_for_the_section_with_the_fight(level):
    hand = ("probe-left", "probe-center")
    table = battle("K4, L4", "K5", card="probe-right", hand=hand, cards=3, play=False)

    assert choice(table, level) == "/play probe-right"


def test_greedy_takes_the_shot_with_the_most_hits():
    table = battle("G3 artillery", "G5, E5 armor, I5 artillery, G9", dice=MISSES)

    assert targets(play_turn(table, "greedy")) == ["G5"]


@pytest.mark.parametrize("level", AGENTS)
def test_every_level_closes_in_when_nothing_is_in_reach(level):
    table = battle("G1 armor", "G9")
    play_turn(table, level)

    assert distance(place_of(table, UnitType.ARMOR), at("G9")) < 8


def test_it_finishes_a_weak_unit_before_it_scratches_a_whole_one(level):
    table = battle("G4", "G5, H5 infantry 1/4", dice=MISSES)

    assert targets(play_turn(table, level)) == ["H5"]


def test_it_brings_its_fire_together(level):
    table = battle("F4 armor, G4 armor", "F6, G6", card="armor-assault", dice=MISSES)
    first, second = targets(play_turn(table, level))

    assert first == second


def test_it_keeps_a_strong_card_while_a_plain_one_does_as_much(level):
    table = battle("G4", "G5", card="direct-from-hq", hand=("probe-center",), cards=2, play=False)

    assert choice(table, level) == "/play probe-center"


@pytest.mark.parametrize("enemy_medals", [6, 1])
def test_it_gives_up_a_shot_to_pull_a_last_figure_out_of_reach(enemy_medals, level):
    table = battle("G3 infantry 1/4", "G6", medals=(6, enemy_medals))
    play_turn(table, level)

    assert distance(place_of(table, UnitType.INFANTRY), at("G6")) == 5


def test_it_pulls_back_a_weak_unit_that_has_no_shot(level):
    table = battle("G3 infantry 1/4", "G6", hill="G6 F5 G5 H5", sandbags="G6", wire="F4 G4")
    play_turn(table, level)

    assert distance(place_of(table, UnitType.INFANTRY), at("G6")) > 3


def test_it_takes_cover_from_armor(level):
    table = battle("G3", "F7 armor, H7 armor", forest="F3")

    assert play_turn(table, level)[0] == "/move G3 F3"


def test_it_stays_behind_its_sandbags_to_fire(level):
    table = battle("G3", "F5, H5", sandbags="G3", dice=MISSES)
    commands = play_turn(table, level)

    assert targets(commands) and not [command for command in commands if command.startswith("/move")]


@pytest.mark.parametrize("level", ["greedy", "normal", "computer", "expert"])
def test_it_takes_the_objective_that_wins(level):
    prize = Objective(hexes("E5"), ALLIES, Hold.TEMPORARY)
    table = battle("G5", "H5 infantry 2/4", objectives=(prize,), medals=1, dice=MISSES)
    play_turn(table, level)

    assert table.winner == "allies"


def test_it_drives_a_truck_off_the_board_for_a_medal(level):
    table = battle("G8 truck 2, A1", "A9", exits=(Exit(ALLIES, hexes("G9")),))

    assert "/act G8 exit" in play_turn(table, level)


def test_it_brings_up_a_truck_and_resupplies(level):
    table = battle("G1 truck 2, G4 infantry 1/4", "A9")
    play_turn(table, level)

    assert [unit.figures for unit in table.state.forces(ALLIES) if unit.type is UnitType.INFANTRY] == [3]


def test_it_gives_up_a_poor_battle_for_resupply(level):
    table = battle("G2 truck 3, G3 infantry 1/4", "G6 armor").do("/order G2", "/order G3", "/pass")

    assert table.can("/battle G3 G6")
    assert choice(table, level) == "/resupply G2 G3 3"


def test_it_does_not_give_up_a_likely_medal_for_one_figure(level):
    table = battle("G2 truck 3, G3 infantry 3/4", "G4 infantry 1/4").do("/order G2", "/order G3", "/pass")

    assert table.can("/resupply G2 G3 1")
    assert choice(table, level) == "/battle G3 G4"


def test_it_takes_a_truck_out_of_fire(level):
    table = battle("G4 truck 3, G1", "G7")
    play_turn(table, level)

    assert distance(place_of(table, UnitType.TRUCK), at("G7")) > 4


def test_it_retreats_into_cover(level):
    table = battle("G5", "G6 armor", first=AXIS, forest="F4", dice="FSS").do("/battle G6 G5")

    assert choice(table, level) == "/retreat F4"


def test_it_ambushes_a_weak_attacker(level):
    table = battle("G5", "G6 infantry 1/4", first=AXIS, enemy_hand=("ambush",), pace=Pace.STRICT)

    assert choice(table.do("/battle G6 G5"), level) == "/play ambush"


def test_armor_takes_ground_to_overrun(level):
    table = battle("G4 armor", "G5 infantry 1/4, G6 infantry 1/4", dice="ISS").do("/battle G4 G5")

    assert advice(table, level) == ("/advance", "From G5 it can battle again.")


def test_infantry_does_not_leave_its_sandbags_to_take_open_ground(level):
    table = battle("G4", "G5 infantry 1/4, F7 armor, H7 armor", sandbags="G4", dice="ISS").do("/battle G4 G5")

    assert choice(table, level) == "/pass"


@pytest.mark.parametrize(
    ("level", "medals", "other"),
    # Far from the end, the expert prefers wearing down armor to a medal that it expects to get anyway.
    [("computer", 1, "armor"), ("computer", 6, "armor"), ("expert", 1, "armor"), ("expert", 6, "infantry")],
)
def test_a_barrage_falls_on_the_unit_that_it_can_destroy(level, medals, other):
    table = battle("A1", f"C7, G7 infantry 1/4, K7 {other}", card="barrage", medals=medals)

    assert choice(table, level) == "/choose G7"


def test_the_reason_names_the_attack_that_follows(level):
    table = battle("G3", "G6 infantry 1/4", dice=MISSES)
    move, reason = advice(table, level)

    assert reason == f"From {move.split()[2]} it can attack G6."
    assert targets(play_turn(table, level)) == ["G6"]


def test_there_is_no_reason_for_an_action_that_it_would_not_take():
    table = battle("G4", "G5 infantry 1/4")
    decision = table.game.decisions[0]
    ending = table.option("/end").action

    assert AGENTS["computer"](1).reason(table.view("allies"), decision, ending) is None
