"""The tree, what carries over, special effects and the score."""

import pytest
from msgspec.structs import replace

from core.engine.ruleset import Result
from core.m44.campaign.carried import Bonus
from core.m44.campaign.definition import Level
from core.m44.campaign.progress import in_hand, points, score_of, verdict
from core.m44.events import Purpose, Rolled
from core.m44.medals import objective_medals
from core.m44.scenario import Exit, Objective, Placement, SuddenDeath
from core.m44.sides import BySide, Flank, Nation
from core.m44.special_rules import AirStrikes, Night
from core.m44.unit_kinds import UnitType
from tests.core.m44.builder import ALLIES, AXIS, at, hexes, scenario
from tests.core.m44.campaign.campaigning import RULES, begin, fight, in_a_row, offered, opening, read, stock

TREE = """
[[battles]]
scenario = "a"
next = [{ winner = "allies", margin = 2, to = "c" }, { winner = "allies", to = "b" }]
[[battles]]
scenario = "b"
next = [{ to = "c" }]
[[battles]]
scenario = "c"
"""
ALLIES_WIN, AXIS_WINS = (6, 3), (3, 6)


def set_up(campaign, *results):
    return RULES.scenario(campaign, fight(campaign, *results)).scenario


def types(battle, side):
    return {battle.board.names[unit.at]: unit.type for unit in battle.units if unit.side is side}


@pytest.mark.parametrize(
    ("results", "following"),
    [
        ([(6, 4)], 2),
        ([(6, 5)], 1),
        ([AXIS_WINS], None),
        ([(2, 2)], None),
        ([(6, 5), AXIS_WINS], 2),
        ([(6, 5), (1, 1)], 2),
    ],
)
def test_the_first_branch_that_fits_is_taken_and_with_none_it_ends(results, following):  # C-GEN-2, C-GEN-3
    campaign = read(TREE)
    progress = fight(campaign, *results)
    assert in_hand(campaign, progress) == following
    assert (RULES.result(campaign, progress) is None) == (following is not None)


def test_a_battle_is_set_up_afresh_with_tokens_and_wins():  # C-GEN-1, C-GEN-4, C-EVT-1, C-RES-1
    field = scenario("C2, D2 truck 3", "C8", dice="IIII")
    campaign = read(in_a_row("a", "b", "c", allies={"tokens": 3}), a=field, b=field)
    first = begin(campaign, RULES.begin(campaign)).do("/choose infantry", "/choose A1", "/pass")
    assert {roll.purpose for roll in first.seen(Rolled)} == {Purpose.RESERVES}
    first.state.put(replace(first.unit("C2"), figures=1))
    first.state.armies[AXIS].truck_tally = 2
    progress = RULES.after(campaign, RULES.begin(campaign), first.state, Result("allies"), resigned=False)

    second = RULES.scenario(campaign, progress).scenario
    assert replace(second, campaign=None) == field
    assert [
        (terms.tokens, terms.event_dice)
        for terms in (second.campaign.terms.allies, second.campaign.terms.axis)
    ] == [(2, 3), (0, 2)]
    third = begin(campaign, fight(campaign, ALLIES_WIN, progress=progress))
    assert [len(roll.faces) for roll in third.seen(Rolled)] == [4, 2, 2, 2]


def test_points_win_the_campaign_and_battles_do_not():  # C-GEN-5, C-SCO-1
    campaign = read(in_a_row("a", "b", "c"))
    progress = fight(campaign, (0, 6), (6, 5), (6, 5))
    assert points(campaign, progress) == BySide(12, 16) and RULES.result(campaign, progress) == Result("axis")


@pytest.mark.parametrize(("winner", "tokens"), [("allies", 1), ("axis", 0)])
def test_only_the_winner_gets_back_the_token_of_a_unit_still_staged(
    winner, tokens
):  # C-STG-7, C-EX-3, C-SPE-2
    field = scenario("K2", "C8", dice="AA II", hands=(["probe-left"], []))
    effects = {"add": {"side": "allies", "type": "artillery"}}
    campaign = read(in_a_row("a", "b", allies={"tokens": 2}, effects=effects), a=field)
    table = begin(campaign, RULES.begin(campaign)).do(
        "/choose stage", *["/choose armor", "/choose stage"] * 2
    )
    table.do("/play probe-left", "/choose armor", "/choose C1", "/move C1 C3")
    assert len(stock(table).staged) == 2

    assert (
        RULES.after(
            campaign, RULES.begin(campaign), table.state, Result(winner), resigned=False
        ).tokens.allies
        == tokens
    )


def test_bonuses_and_entry_are_the_battles_or_else_the_campaigns():  # C-RES-10, C-RES-11, C-STG-6
    keys = in_a_row("a", "b", axis={"star_flag": "wire"}, entry={"axis": "left"})
    keys["battles"][1] |= {"axis": {"star_star": "advance"}, "entry": {"axis": ["right"]}}
    campaign = read(keys)
    first, second = set_up(campaign).campaign.terms, set_up(campaign, ALLIES_WIN).campaign.terms
    assert [
        (each.star_flag, each.star_star, each.entry) for each in (first.allies, first.axis, second.axis)
    ] == [
        (Bonus.ADVANCE, Bonus.AIR_POWER, ()),
        (Bonus.WIRE, Bonus.AIR_POWER, (Flank.LEFT,)),
        (Bonus.WIRE, Bonus.ADVANCE, (Flank.RIGHT,)),
    ]


def test_tokens_and_cards_change_but_have_a_floor():  # C-SPE-1, C-SPE-4
    effects = {"tokens": {"allies": 2, "axis": -5}, "cards": {"allies": 1, "axis": -3}}
    campaign = read(
        in_a_row("a", effects=effects, axis={"tokens": 1}),
        a=replace(scenario("C2", "C8", cards=4), practice=None),
    )
    battle = set_up(campaign)
    assert (battle.campaign.terms.allies.tokens, battle.campaign.terms.axis.tokens) == (2, 0)
    assert battle.cards == BySide(5, 2)


def test_the_italian_hand_is_changed_too():  # C-SPE-4
    field = replace(scenario("C2", "C8", italian_high_command=True), practice=None)
    campaign = read(in_a_row("a", effects={"cards": {"axis": -1}}), a=field)
    assert begin(campaign, RULES.begin(campaign)).state.armies[AXIS].hand_limit == 5


def test_units_are_added_and_removed():  # C-SPE-2, C-SPE-3, C-RES-13
    add = [{"side": "axis", "type": "armor", "at": where} for where in ("D8", "C2", None)]
    field = scenario("C2", "C8 japanese, G8 artillery japanese", dice="IIII")
    campaign = read(in_a_row("a", effects={"add": add, "remove": "G8"}), a=field)
    table = begin(campaign, RULES.begin(campaign)).do("@axis /choose A9")

    assert [(table.unit(name).type, table.unit(name).nation) for name in ("D8", "A9")] == [
        (UnitType.ARMOR, Nation.JAPANESE)
    ] * 2
    assert table.unit("G8") is None and table.medals() == 0 and table.unit("C2").side is ALLIES
    assert [(each.recruit.type, each.bought) for each in stock(table, AXIS).staged] == [
        (UnitType.ARMOR, False)
    ]


def test_the_first_player_and_special_rules_are_the_campaigns():  # C-SPE-5, C-SPE-6
    effects = {"first": "axis", "rules": {"commissar": "allies", "Night": False, "blitz": True}}
    battle = set_up(read(in_a_row("a", effects=effects), a=scenario("C2", "C8", night=Night(), fog=True)))
    rules = battle.rules
    assert (battle.first, rules.commissar, rules.night, rules.fog, rules.slow_armor) == (
        AXIS,
        ALLIES,
        None,
        True,
        (ALLIES,),
    )


def test_a_campaign_can_switch_the_blitz_off():  # C-SPE-6, X-BLITZ-1
    blitzed = scenario("C2", "C8", slow_armor=(ALLIES,), air_strikes=(AirStrikes(AXIS),))
    rules = set_up(read(in_a_row("a", effects={"rules": {"blitz": False}}), a=blitzed)).rules
    assert (rules.slow_armor, rules.air_strikes) == ((), ())


def test_a_campaigns_national_rules_reach_a_side_that_has_no_nation():  # C-SPE-6, X-BRI-1, X-ITA-1
    germans = [Placement(at("C8"), AXIS, nation=Nation.GERMAN), Placement(at("D8"), AXIS)]
    file = in_a_row("a", effects={"rules": {"british": True, "italian": True}})

    plain, mixed = (
        set_up(read(file, a=scenario("C2", axis, units=units, reserves=False)))
        for axis, units in (("C8", []), ("", germans))
    )

    assert [unit.nation for unit in plain.units] == [Nation.BRITISH, Nation.ITALIAN]
    assert plain.campaign.terms.allies.nation is Nation.BRITISH
    assert [unit.nation for unit in mixed.units if unit.side is AXIS] == [Nation.GERMAN, None]


def test_a_note_is_listed_as_not_enforced():  # C-SPE-7
    campaign = read(in_a_row("a", effects={"note": "No smoking."}))
    assert RULES.scenario(campaign, RULES.begin(campaign)).not_enforced == ("No smoking.",)


def test_the_campaigns_effects_come_first_then_the_battles_then_the_branchs():  # C-SPE-8
    keys = in_a_row("a", "b", "c", effects={"first": "axis", "tokens": {"allies": 1}})
    keys["battles"][0]["next"][0]["effects"] = {"first": "axis", "remove": "D4", "tokens": {"axis": 1}}
    keys["battles"][1]["effects"] = {
        "first": "allies",
        "add": {"side": "allies", "at": "D4"},
        "tokens": {"axis": -3},
    }
    campaign = read(keys)
    battles = [set_up(campaign, *[ALLIES_WIN] * n) for n in range(3)]

    assert [battle.first for battle in battles] == [AXIS] * 3 and "D4" not in types(battles[1], ALLIES)
    assert [battle.campaign.terms.allies.tokens for battle in battles] == [1, 2, 3]
    assert [battle.campaign.terms.axis.tokens for battle in battles] == [0, 1, 1]


def played(allies, axis="C8", dice="", **options):
    table = opening(allies, axis, dice="IIII" + dice, hands=(["direct-from-hq"], []), **options)
    return table.do("/play direct-from-hq")


def test_held_objectives_and_exits_are_objective_medals_and_units_and_tallies_are_not():  # C-SCO-2, C-SCO-3
    goals = (Objective(hexes("C3"), ALLIES, medals=2), Objective(hexes("E3"), ALLIES))
    table = played(
        "C3, E3, A8, K4",
        "C4 infantry 1/4, K5 truck 3",
        "III III",
        objectives=goals,
        exits=(Exit(ALLIES, hexes("A9")),),
        medals=9,
    )
    table.do("/move E3 E2", "/act A8 exit", "/battle C3 C4", "/pass", "/battle K4 K5")
    assert (table.medals(), objective_medals(table.state, ALLIES)) == (5, 3)


def test_the_cap_cuts_off_whatever_came_last():  # C-SCO-1, C-SCO-3
    goals = (Objective(hexes("C4"), ALLIES, medals=2),)
    table = played("C3", "C4 infantry 1/4", "III", objectives=goals, medals=2).do("/battle C3 C4", "/advance")
    assert (table.winner, table.medals(), objective_medals(table.state, ALLIES)) == ("allies", 2, 1)

    prize = Placement(at("C5"), AXIS, figures=1, medals=2)
    table = played("C4", dice="III", objectives=goals, units=(prize,), medals=3).do("/battle C4 C5")
    assert (table.winner, table.medals(), objective_medals(table.state, ALLIES)) == ("allies", 3, 2)


def test_a_sudden_death_adds_no_objective_medals():  # C-SCO-3
    table = played("C3", sudden_death=(SuddenDeath(ALLIES, hexes("C4"), 1),)).do("/move C3 C4")
    assert (table.medals(), objective_medals(table.state, ALLIES)) == (6, 0)


@pytest.mark.parametrize(("objectives", "entry"), [(0, -1), (1, 0), (2, 5), (4, 5)])
def test_a_side_scores_the_one_entry_of_its_track(objectives, entry):  # C-SCO-4, C-SCO-5
    campaign = read(in_a_row("a", allies={"track": [-1, 0, 5]}))
    assert points(campaign, fight(campaign, (6, 0, objectives, 0))).allies == 6 + entry


def test_the_level_grows_with_the_lead():  # C-SCO-6
    usual, own = read(in_a_row("a")).levels, read(in_a_row("a", levels={"major": 2, "decisive": 3})).levels
    assert [usual.of(lead) for lead in (0, 1, 3, 4, 7, 8)] == [
        "draw",
        "minor",
        "minor",
        "major",
        "major",
        "decisive",
    ]
    assert [own.of(lead) for lead in (1, 2, 3)] == ["minor", "major", "decisive"]
    campaign = read(in_a_row("a", "b"))
    assert RULES.result(campaign, fight(campaign, ALLIES_WIN, AXIS_WINS)) == Result(None)


def test_resigning_keeps_a_battles_medals_but_loses_a_campaign_decisively():  # C-SCO-7, C-SCO-3
    campaign = read(in_a_row("a", "b", "c"))
    table = played("C3", objectives=(Objective(hexes("C3"), ALLIES, medals=2),))
    progress = RULES.after(campaign, fight(campaign, (6, 0)), table.state, Result("axis"), resigned=True)
    assert [
        (score.medals, score.objectives)
        for score in (score_of(campaign, progress, side) for side in (ALLIES, AXIS))
    ] == [(8, 2), (6, 0)]
    assert RULES.stage(campaign, progress) == 3 and RULES.result(campaign, progress) is None

    progress = RULES.given_up(campaign, progress, "axis")
    assert verdict(campaign, progress) == (AXIS, Level.DECISIVE) and RULES.stage(campaign, progress) == 2


def test_two_runs_are_compared_by_points_then_figures():  # C-SCO-8
    campaign = read(in_a_row("a", axis={"track": [1]}))
    table = played("C3", "C4 infantry 2/4", "III", medals=1).do("/battle C3 C4")
    progress = RULES.after(campaign, RULES.begin(campaign), table.state, Result("allies"), resigned=False)
    assert RULES.score(campaign, progress) == {"allies": (1, 2), "axis": (1, 0)}


def test_an_unspent_air_power_token_is_lost():  # C-BON-3
    campaign = read(in_a_row("a", "b"), b=scenario("C2", "C8", dice="AAA AA II II"))
    table = offered("SS", tokens=0).do("/choose air-power")
    progress = RULES.after(campaign, RULES.begin(campaign), table.state, Result("allies"), resigned=False)
    assert not stock(begin(campaign, progress)).air_power


def normandy(battles, ends, tokens, tracks, more=None):
    """`ends` is a battle's number and the side whose win there ends the campaign."""
    sides = {
        side: {"tokens": n, "track": track}
        for side, n, track in zip(("allies", "axis"), tokens, tracks, strict=True)
    }
    keys = in_a_row(*battles.split(), **sides)
    if ends:
        keys["battles"][ends[0] - 1]["next"].insert(0, {"winner": ends[1]})
    if more:
        keys["battles"][more - 1]["effects"] = {"tokens": {"allies": 1, "axis": 1}}
    return read(keys)


FLANKING_CAEN = ("4187 4185 4186 1558", (3, "allies"), (3, 1), ([0, 2, 2, 3, 3, 4], [-1, 1]))


def test_flanking_caen_as_scored():  # C-EX-5, C-NOR-1
    campaign = normandy(*FLANKING_CAEN)
    progress = fight(campaign, (3, 5, 1, 0), (6, 4, 1, 0), (6, 4))
    assert RULES.result(campaign, progress) == Result("allies")
    assert points(campaign, progress) == BySide(17, 12) and verdict(campaign, progress) == (
        ALLIES,
        Level.MAJOR,
    )


@pytest.mark.parametrize(
    ("shape", "result", "battles", "scored", "tokens"),
    [
        (FLANKING_CAEN, AXIS_WINS, 4, (12, 23), (3, 1)),  # C-NOR-1
        (
            ("4152 4172 15 16", (3, "allies"), (3, 2), ([0, 1, 2, 2, 3], [-2, -1, 0]), 4),
            AXIS_WINS,
            4,
            (12, 22),
            (4, 3),
        ),  # C-NOR-2
        (("4087 4089 4088", None, (3, 1), ([-1, 0, 1, 2], [0])), ALLIES_WIN, 3, (17, 9), (3, 1)),  # C-NOR-3
        (
            ("4272 4258 4090", (2, "axis"), (3, 1), ([-1, 0, 1, 1, 2], [0])),
            AXIS_WINS,
            2,
            (5, 12),
            (3, 1),
        ),  # C-NOR-4
        (
            ("4085 4086 4090", None, (2, 1), ([-1, 0, 1, 1, 2], [0]), 3),
            AXIS_WINS,
            3,
            (8, 18),
            (3, 2),
        ),  # C-NOR-5
    ],
)
def test_the_shapes_of_the_normandy_campaigns(shape, result, battles, scored, tokens):
    campaign = normandy(*shape)
    progress = fight(campaign, *[result] * battles)
    assert in_hand(campaign, progress) is None
    assert (points(campaign, progress), progress.tokens) == (BySide(*scored), BySide(*tokens))


@pytest.mark.parametrize(("escort", "may_exit"), [(False, False), (True, True)])
def test_new_units_cannot_leave_where_the_sides_troops_cannot(escort, may_exit):  # C-RES-13
    field = scenario("C2 truck", "C8", units=(Placement(at("D2"), ALLIES, may_exit=escort),), dice="AI II")
    keys = in_a_row("a", allies={"tokens": 1}, effects={"add": {"side": "allies", "at": "E2"}})
    campaign = read(keys, a=field)
    table = begin(campaign, RULES.begin(campaign)).do("/choose armor", "/choose A1")
    assert table.unit("A1").may_exit == table.unit("E2").may_exit == may_exit
