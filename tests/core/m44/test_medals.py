import pytest

from core.m44.events import BattleEnded, CardsDrawn, MedalsChanged
from core.m44.scenario import Exit, Hold, Objective, SuddenDeath
from core.m44.special_rules import ArmorBreakthrough, EmptySection, MustExit, Paradrop, Reinforcement
from core.m44.unit_kinds import UnitType
from core.m44.units import Recruit
from tests.core.m44.builder import ALLIES, AXIS, at, battle, hexes

HQ = ["direct-from-hq"]
GATE = (Exit(ALLIES, hexes("G9")),)


def goal(names, side=ALLIES, **fields):
    return (Objective(hexes(names), side, **fields),)


def test_the_battle_ends_at_once_and_the_score_is_capped():  # M-MED-2
    table = battle("F5", objectives=goal("G5", medals=3), medals=2).do("/move F5 H5")
    assert (table.winner, table.medals(), table.figures("G5"), table.waiting) == ("allies", 2, 4, [])


def test_winning_on_the_enemys_turn():  # M-MED-2
    table = battle("G4", "G5", objectives=goal("G6", AXIS), medals=1, dice="FAA")
    assert table.do("/battle G4 G5", "/retreat G6").winner == "axis"


def test_winning_by_taking_ground():  # E-19
    table = battle("G4 armor, A5", "G5, B5", objectives=goal("G5"), medals=4, dice="FAA")
    table.state.armies[ALLIES].medals = 3
    table.do("/battle G4 G5", "/retreat G6", "/advance")
    assert isinstance(table.events[-1], BattleEnded) and len(table.seen(CardsDrawn)) == 2
    assert (table.winner, table.waiting) == ("allies", [])


def test_a_side_with_no_units_loses():  # M-MED-3
    assert battle("G4", "G5 1", reserves=False, dice="GGG").do("/battle G4 G5").winner == "allies"


def test_the_side_on_turn_wins_a_tie():  # M-MED-3
    both = goal("A1") + goal("A9", AXIS)
    assert battle("A1", "A9", objectives=both, medals=1, first=AXIS, play=False).winner == "axis"


def test_whose_objective_how_many_hexes_and_what_worth():  # M-MED-4
    assert battle("", "G5", objectives=goal("G5")).medals(AXIS) == 0
    assert battle("", "G5 artillery", objectives=goal("G5", None)).medals(AXIS) == 1
    table = battle("G5, A4", objectives=goal("G5 A5 K5", needed=2, medals=2))
    assert (table.medals(), table.do("/move A4 A5").medals()) == (0, 2)


@pytest.mark.parametrize("commands", [("/end", "/play direct-from-hq", "/move G5 H5"), ("/battle G4 G5",)])
def test_held_from_the_start(commands):  # E-20, M-MED-5, M-SET-4
    table = battle("G4", "G5 1", objectives=goal("G5", AXIS), dice="GGG", enemy_hand=HQ, play=False)
    assert table.medals(AXIS) == 1
    assert table.do("/play direct-from-hq", *commands).medals(AXIS) == 0


def test_passing_through_takes_a_permanent_medal_once():  # M-MED-6, M-MED-13
    table = battle("F5, G4", objectives=goal("G5", hold=Hold.PERMANENT))
    assert table.do("/move F5 H5").medals() == table.do("/move G4 G5").medals() == 1
    assert battle("F5", objectives=goal("G5")).do("/move F5 H5").medals() == 0


def test_majority():  # M-MED-7
    table = battle("A5", "K6", objectives=goal("A5 G5 K5", None, hold=Hold.MAJORITY), first=AXIS)
    assert table.medals() == 1
    assert (table.do("/move K6 K5").medals(), table.medals(AXIS)) == (0, 0)


def test_last_to_occupy():  # M-MED-8
    table = battle("G5", "G6", objectives=goal("G5", None, hold=Hold.LAST_TO_OCCUPY), enemy_hand=HQ)
    assert table.do("/move G5 G4").medals() == 1
    table.do("/end", "/play direct-from-hq", "/move G6 G5")
    assert (table.medals(), table.medals(AXIS)) == (0, 1)


def test_sole_control():  # M-MED-9
    table = battle("A5, G5", "K6", objectives=goal("A5 G5 K5", hold=Hold.SOLE_CONTROL), first=AXIS)
    assert (table.medals(), table.do("/move K6 K5").medals()) == (1, 0)


def test_turn_start():  # M-MED-10
    table = battle("G4", "A9", objectives=goal("G5", turn_start=True), hand=HQ).do("/move G4 G5")
    assert [table.medals(), table.do("/end").medals(), table.idle().medals()] == [0, 0, 1]
    assert [table.do("/play direct-from-hq", "/move G5 G4").medals(), table.do("/end").medals()] == [1, 0]


def test_exits():  # M-MED-11
    table = battle("G8, G7, F8", exits=GATE).do("/act G8 exit")
    assert (table.figures("G9"), table.medals(), table.medals(AXIS)) == (0, 1, 0)
    assert table.refusal("/act G7 exit").rule == "M-MED-11"
    assert not battle("G8 armor", exits=GATE, forest="G9").can("/act G8 exit")
    assert battle("G9", exits=GATE, forest="G9", infantry_exit_counts_2=True).do("/act G9 exit").medals() == 2
    assert not battle("", "G9", exits=GATE, first=AXIS).can("/act G9 exit")
    assert (
        battle("G8", "G9", exits=(Exit(AXIS, hexes("G9")),), dice="FAA").do("/battle G8 G9").figures("G9")
        == 3
    )


def test_sudden_death():  # M-MED-12
    table = battle("A5, G4", sudden_death=(SuddenDeath(ALLIES, hexes("A5 G5 K5"), 2),))
    assert table.winner is None
    assert (table.do("/move G4 G5").winner, table.medals()) == ("allies", 6)


def test_a_side_that_must_exit_to_win():  # M-MED-14
    table = battle("G9, G4", objectives=goal("G5"), exits=GATE, must_exit=MustExit(ALLIES, 1), medals=1)
    assert table.do("/move G4 G5").winner is None
    assert table.do("/act G9 exit").winner == "allies"


def test_an_empty_section():  # M-MED-14
    table = battle("", "D5", empty_sections=(EmptySection(ALLIES, (0,), 2),), first=AXIS)
    assert (table.medals(), table.do("/move D5 E5").medals()) == (0, 2)


def changes(table):
    return [(e.side, e.change, e.total, e.at) for e in table.seen(MedalsChanged) if e.merit != "unit"]


def test_an_objective_is_announced_as_it_changes_hands():  # M-MED-5
    table = battle("G5", "H7", objectives=(Objective(hexes("G5 H6"), None, medals=2),))
    table.do("/move G5 G4", "/end", "/play assault-center", "/move H7 H6")
    assert changes(table) == [(ALLIES, 2, 2, "G5"), (ALLIES, -2, 0, "G5"), (AXIS, 2, 2, "G5")]


def test_an_empty_section_is_announced_once_and_lost_again():  # M-MED-14
    table = battle("G1", "E7", empty_sections=(EmptySection(ALLIES, (0,), 2),))
    table.do("/move G1 H1", "/end", "/play assault-center", "/move E7 D7")
    assert changes(table) == [(ALLIES, 2, 2, None), (ALLIES, -2, 0, None)]


@pytest.mark.parametrize("side", [ALLIES, AXIS])
@pytest.mark.parametrize("kind", ["paradrops", "reinforcements", "armor_breakthrough"])
def test_only_its_own_units_to_come_save_a_side(kind, side):  # M-MED-3
    coming = {
        "paradrops": (Paradrop(side, 1, at("C5"), turn=5),),
        "reinforcements": (Reinforcement(side, (Recruit(),), turn=5),),
        "armor_breakthrough": ArmorBreakthrough(side, (Recruit(UnitType.ARMOR),)),
    }
    table = battle("F5", "G5 1", reserves=False, dice="GGG", **{kind: coming[kind]}).do("/battle F5 G5")
    assert table.winner == (None if side is AXIS else "allies")


def test_units_that_wait_for_a_hex_do_not_save_a_side():  # M-MED-3
    waiting = (Reinforcement(AXIS, (Recruit(),), holding=hexes("C5")),)
    table = battle("F5", "G5 1", reserves=False, dice="GGG", reinforcements=waiting)
    assert table.do("/battle F5 G5").winner == "allies"


def test_each_unit_that_exits_counts_once():  # M-MED-14
    table = battle("G9, H9", exits=(Exit(ALLIES, hexes("G9 H9")),), must_exit=MustExit(ALLIES, 2), medals=1)
    assert not table.do("/act G9 exit").winner and table.do("/act H9 exit").winner == "allies"


@pytest.mark.parametrize(
    ("unit", "gate", "position", "can"),
    [
        ("G5 armor", "H5", {}, True),
        ("G5 armor", "H5", {"wire": "H5"}, False),
        ("G1 destroyer", "H1", {"face": "beach"}, True),
        ("G1 destroyer", "I1", {"face": "beach"}, False),
    ],
)
def test_an_exit_needs_a_hex_to_spare_and_no_stop(unit, gate, position, can):  # M-MED-11
    assert battle(unit, exits=(Exit(ALLIES, hexes(gate)),), **position).can(f"/act {unit[:2]} exit") == can


def test_a_unit_lost_on_its_way_out_has_not_left():  # M-MED-11, X-TER-45
    table = battle("G8 1", frozen_river="G9", exits=(Exit(ALLIES, hexes("G9")),), dice="SA")
    assert (table.do("/act G8 exit").medals(), table.medals(AXIS)) == (0, 1)
