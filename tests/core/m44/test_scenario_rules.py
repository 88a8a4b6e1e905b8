import msgspec
import pytest

from core.engine.chance import SeededChance
from core.engine.game import Game
from core.m44.board import BoardSize
from core.m44.cards import Card
from core.m44.events import Battled, CardPlayed, Noted
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Exit, Hold, Minefield, Objective, Placement, Setup, SuddenDeath
from core.m44.special_rules import (
    ArmorBreakthrough,
    BarredCards,
    CardSwap,
    Closure,
    Night,
    Paradrop,
    Reinforcement,
)
from core.m44.unit_kinds import Arm, UnitType
from core.m44.units import Only, Powers, Recruit, Release
from tests.core.m44.builder import ALLIES, AXIS, ROAD, Table, at, battle, hexes, scenario
from tests.core.m44.random_battles import Brawler, random_setup, with_every_theme

G5 = hexes("G5")


def noted(table, rule):
    return [event for event in table.seen(Noted) if event.rule == rule]


def test_a_side_may_win_no_medals_for_units():  # X-SCN-1
    table = battle("C3, F3", "C4 1, F4 truck 3", dice="GSS GGG", no_unit_medals=(ALLIES,))
    table.do("/battle C3 C4", "/pass", "/battle F3 F4")
    other = battle("C3", "C4 1", dice="GSS", no_unit_medals=(AXIS,)).do("/battle C3 C4")

    assert (table.figures("C4"), table.figures("F4"), table.medals(), other.medals()) == (0, 0, 0, 1)


def test_a_unit_may_be_worth_no_medal():  # X-SCN-1
    table = battle("C3", units=[Placement(at("C4"), AXIS, figures=1, medals=0)], dice="GSS")

    assert (table.do("/battle C3 C4").figures("C4"), table.medals()) == (0, 0)


def test_medals_do_not_win_without_the_compulsory_objective():  # X-SCN-2
    goal = Objective(hexes("C4"), ALLIES, compulsory=True)
    table = battle("C3", "C4 1", dice="GSS", medals=1, objectives=(goal,)).do("/battle C3 C4")

    assert (table.medals(), table.winner) == (1, None)
    assert table.do("/advance").winner == "allies"


def test_the_default_holder_has_the_medal_whenever_the_other_side_has_not():  # X-SCN-3
    table = battle(
        "G4", objectives=(Objective(hexes("G5 H5"), ALLIES, default_holder=AXIS),), hand=["move-out"]
    )

    def score():
        return table.medals(ALLIES), table.medals(AXIS)

    assert score() == (0, 1)
    table.do("/move G4 G5")
    assert score() == (1, 0)
    table.idle().do("/play move-out", "/move G5 G4")
    assert score() == (0, 1)


@pytest.mark.parametrize(
    "only", [Only(arms=(Arm.ARMOR,)), Only(types=(UnitType.ARMOR,)), Only(starts=hexes("F4"))]
)
def test_an_objective_counts_only_for_its_units(only):  # X-SCN-4
    table = battle("G4, F4 armor", objectives=(Objective(hexes("F5 G5"), ALLIES, only=only),))

    assert table.do("/move G4 G5").medals() == 0
    assert table.do("/move F4 F5").medals() == 1


def test_an_exit_is_open_only_to_its_units():  # X-SCN-4
    table = battle("C9, D9 armor", exits=(Exit(ALLIES, hexes("C9 D9"), Only((Arm.ARMOR,))),))

    assert (table.can("/act C9 exit"), table.can("/act D9 exit")) == (False, True)


def test_sudden_death_may_wait_for_the_end_or_the_start_of_the_turn():  # X-SCN-5
    def entered(**when):
        return battle("G4", sudden_death=(SuddenDeath(ALLIES, hexes("G5 H5"), 1, **when),)).do("/move G4 G5")

    assert [entered().winner, entered(turn_end=True).winner] == ["allies", None]
    assert entered(turn_end=True).do("/end").winner == "allies"
    late = entered(turn_start=True).do("/end")
    assert late.winner is None
    assert late.idle().winner == "allies"


def test_a_line_of_hexes_gives_one_medal():  # X-SCN-6
    table = battle("C4, G4", objectives=(Objective(hexes(ROAD), ALLIES),))

    assert [table.do(move).medals() for move in ("/move C4 C5", "/move G4 G5")] == [1, 1]


def test_a_captured_depot_is_removed():  # X-SCN-7
    table = battle(
        "G4 armor", supply_depot="G5", objectives=(Objective(G5, ALLIES, Hold.PERMANENT, removed=True),)
    )
    assert not table.sees("F5", "H5")

    table.do("/move G4 G5").idle().do("/play assault-center", "/move G5 G7")

    assert (table.medals(), table.sees("F5", "H5"), table.view().scenario.map.tiles) == (1, True, ())


def test_a_removed_card_is_nowhere():  # X-SCN-8
    table = battle("C3", "G7", removed_cards=(Card.AIR_POWER, Card.AMBUSH), play=False)

    assert len(table.state.deck) == 60 - 2 - 8
    assert {Card.AIR_POWER, Card.AMBUSH}.isdisjoint(table.state.deck)


def test_a_barred_card_is_shown_and_replaced():  # X-SCN-9
    barred = tuple(card for card in Card if card.startswith(("probe", "attack")))
    laid = scenario("C3", "G7", cards=6, barred_cards=(BarredCards(AXIS, barred),))
    table = Table(Setup(msgspec.structs.replace(laid, practice=None)))

    assert (len(table.hand(AXIS)), set(table.hand(AXIS)) & set(barred)) == (6, set())
    assert set(table.hand(ALLIES)) & set(barred)
    assert 0 < len(noted(table, "X-SCN-9")) == len(table.view().discards)


def test_counter_attack_cannot_copy_a_barred_card():  # X-SCN-9
    def copied(**rules):
        table = battle("C3", "G7", card="barrage", enemy_hand=["counter-attack"], **rules).do("/end")
        return table.option("/play counter-attack").preview.acts_as

    assert [copied(), copied(barred_cards=(BarredCards(AXIS, (Card.BARRAGE,)),))] == [Card.BARRAGE, None]


def test_a_card_acts_as_another_for_one_side():  # X-SCN-10
    swap = (CardSwap((Card.AIR_POWER,), Card.ARTILLERY_BOMBARD, ALLIES),)
    table = battle("C3 artillery, D3", "G7 artillery", card="air-power", card_swaps=swap)

    assert table.orderable() == {"C3"}
    assert battle("C3, K3", "G7", card="air-power", first=AXIS, card_swaps=swap).asked == "targets"


def test_a_player_may_choose_what_his_card_acts_as():  # X-SCN-10
    swap = (CardSwap((Card.RECON_LEFT,), Card.BARRAGE, optional=True),)
    table = battle("C3", "G7", card="recon-left", card_swaps=swap, dice="GGSS")

    table.do("/choose barrage", "/choose G7").idle(0)

    assert (table.figures("G7"), table.waiting, len(table.hand())) == (2, ["axis"], 4)
    assert [(each.card, each.acts_as) for each in table.seen(CardPlayed)] == [(Card.RECON_LEFT, Card.BARRAGE)]
    assert not battle("C3", "G7", card="recon-left", card_swaps=swap).do("/order C3").can("/choose barrage")


@pytest.mark.parametrize("card", [Card.AIR_POWER, Card.BARRAGE, Card.MEDICS])
def test_a_card_that_opens_with_a_question_may_be_played_as_another(card):  # X-SCN-10
    swap = (CardSwap((card,), Card.ARTILLERY_BOMBARD, optional=True),)
    table = battle("C3 artillery, D3 infantry 2/4", "G7", card=card.value, card_swaps=swap)

    assert table.do("/choose artillery-bombard").orderable() == {"C3"}
    assert table.do("/end").seen(CardPlayed)[0].acts_as is Card.ARTILLERY_BOMBARD


def test_in_overlord_a_general_may_get_air_power_as_another_card():  # X-SCN-10, X-OVL-18
    swap = (CardSwap((Card.AIR_POWER,), Card.ARTILLERY_BOMBARD, optional=True),)
    table = battle("C3 artillery, D3", "G7", card="air-power", card_swaps=swap, size="overlord")

    assert set(table.options()) == {"/choose air-power", "/choose left", "/choose center", "/choose right"}
    assert table.do("/choose left", "/pass").orderable("allies-left") == {"C3"}


def test_in_overlord_the_commander_plays_a_card_as_barrage():  # X-SCN-10, X-OVL-18
    swap = (CardSwap((Card.RECON_LEFT,), Card.BARRAGE, optional=True),)
    table = battle("C3", "G7", card="recon-left", card_swaps=swap, size="overlord", dice="GGSS")

    assert set(table.options()) == {"/choose barrage", "/choose left"}
    assert table.do("/choose barrage", "/pass", "/choose G7").figures("G7") == 2


def gifted(name, kind=UnitType.INFANTRY, side=ALLIES, **powers):
    return [Placement(at(name), side, kind, powers=Powers(**powers))]


def test_a_unit_may_have_extra_dice():  # X-SCN-11
    table = battle("", "G5", units=gifted("G3", UnitType.ARMOR, dice=1, dice_unmoved=1))

    assert table.dice("G3", "G5") == 5
    assert table.do("/move G3 H3").dice("H3", "G5") == 4


def test_a_unit_may_ignore_several_flags():  # X-SCN-11
    table = battle("G4", units=gifted("G5", side=AXIS, flags=2), dice="FFS").do("/battle G4 G5")

    assert table.can("/choose hold")


def test_a_unit_may_clear_mines():  # X-SCN-11
    table = battle(units=gifted("G4", clears_mines=True), minefields=(Minefield(at("G5"), AXIS, strength=4),))

    assert (table.do("/move G4 G5").figures("G5"), table.view().minefields) == (4, ())


def test_a_unit_may_battle_from_the_water():  # X-SCN-11
    table = battle("F2", "G3", face="beach", units=gifted("G1", battles_in_water=True))

    assert (table.dice("G1", "G3"), table.dice("F2", "G3"), table.may_battle_after("G1", "G2")) == (
        2,
        0,
        True,
    )


def test_both_sides_break_through_with_their_own_armor():  # X-SCN-12
    allied = ArmorBreakthrough(ALLIES, (Recruit(UnitType.ARMOR, may_exit=False),) * 2)
    both = (allied, ArmorBreakthrough(AXIS, (Recruit(UnitType.ELITE_ARMOR),)))
    table = battle("C3", "G7", armor_breakthrough=both, exits=(Exit(ALLIES, hexes("C9")),))

    table.do("/act C9 bring-armor", "/end", "/play assault-center", "/act G1 bring-armor", "/end")
    table.do("/play assault-left")

    assert [table.unit(name).type for name in ("C9", "G1")] == [UnitType.ARMOR, UnitType.ELITE_ARMOR]
    assert table.options(verb="act") == []


def test_reinforcements_and_frozen_units_wait_for_a_medal():  # X-SCN-13
    table = battle(
        "G4",
        "G7",
        units=[Placement(at("H4"), ALLIES, frozen=Release(medals=1))],
        objectives=(Objective(G5, ALLIES),),
        reinforcements=(Reinforcement(ALLIES, (Recruit(),), medals=1),),
    )
    assert table.refusal("/move H4 H5").rule == "X-SCN-13"

    assert table.do("/move G4 G5").idle().asked == "reinforce"
    assert "H4" in table.do("/choose A1", "/play assault-center").orderable()


def test_a_unit_is_frozen_until_its_turn():  # X-SCN-13
    table = battle("G4", "G7", units=[Placement(at("H4"), ALLIES, frozen=Release(turn=3))])

    assert [bool(table.idle(turns).unit("H4").frozen) for turns in (1, 2)] == [True, False]


def test_each_aiming_hex_has_its_own_units():  # X-SCN-14
    drops = (Paradrop(ALLIES, 1, at("B4"), 0), Paradrop(ALLIES, 1, at("F6"), 0, Recruit(UnitType.ENGINEERS)))
    table = battle("C3", "G7", paradrops=drops, play=False)
    for _ in drops:
        table.do(table.options()[0])

    assert [table.unit(name).type for name in ("B4", "F6")] == [UnitType.INFANTRY, UnitType.ENGINEERS]


def test_a_later_drop_costs_an_order_for_each_unit_even_if_it_is_lost():  # X-SCN-14
    def table(card, **rules):
        drop = Paradrop(ALLIES, 3, at("G5"), 0, by_day=True, for_orders=True)
        return battle("G3", "G9", card=card, paradrops=(drop,), **rules)

    dropped = table("probe-center").do("/act G5 paradrop", "/act G5 paradrop")

    assert (dropped.figures("G5"), dropped.options(), dropped.state.paradrops[0].units) == (4, ["/end"], 1)
    assert table("probe-left").refusal("/act G5 paradrop").rule == "X-SCN-14"
    assert not table("probe-center", night=Night(), dice="IIII").can("/act G5 paradrop")


def test_ground_may_be_closed_to_a_side_or_a_class():  # X-SCN-15
    closed = (Closure(hexes("G5 G4"), ALLIES, (Arm.ARMOR,)), Closure(hexes("F6 G6"), AXIS))
    table = battle("G4 armor, F4", "A9", impassable=closed)

    assert {"G5", "F6", "G6"} & table.reach("G4") == {"F6", "G6"}
    assert "G5" in table.reach("F4")
    assert table.refusal("/move G4 G5").rule == "X-SCN-15"


def test_closed_ground_blocks_retreat_and_taking_ground():  # X-SCN-15
    closed = (Closure(hexes("F6 G6"), AXIS), Closure(G5, ALLIES))
    table = battle("G4", "G5 1", impassable=closed, dice="FSS").do("/battle G4 G5")

    assert (table.medals(), table.can("/advance")) == (1, False)


def test_infantry_recovers_on_the_named_hexes():  # X-SCN-16
    table = battle("C3 2/4, D3 2/4", "G7", recovery=hexes("C3"), dice="IFFF")

    assert not table.can("/act D3 recover")
    assert table.do("/act C3 recover").figures("C3") == 3


def test_general_winter_takes_a_figure_for_each_grenade():  # X-SCN-17
    table = battle("C3 1, D3", "G7", general_winter=ALLIES, dice="GG", play=False)

    table.do("/choose D3", "/choose C3")

    assert (table.figures("D3"), table.medals(AXIS), table.asked) == (3, 1, "card")
    assert battle("C3, D3", "G7", general_winter=AXIS, dice="GG", play=False).asked == "card"


@pytest.mark.parametrize(
    ("unit", "card"),
    [("armor", "armor-assault"), ("truck", "infantry-assault"), ("half-track", "direct-from-hq")],
)
def test_winter_weather_slows_armor_and_vehicles(unit, card):  # X-SCN-18
    table = battle(f"A5 {unit}", "K9", roads=ROAD, card=card, winter_weather=True)

    assert {"A7", "A8", "D5", "E5"} & table.reach("A5") == {"A7", "D5"}
    assert table.refusal("/move A5 E5").rule == "X-SCN-18"


@pytest.mark.parametrize(("weather", "dice"), [({"winter_weather": True}, 1), ({"face": "winter"}, 2)])
def test_winter_weather_weakens_air_power(weather, dice):  # X-SCN-18
    table = battle("C3", "G7", card="air-power", dice="AA", **weather).do("/choose G7")

    assert len(table.seen(Battled)[0].faces) == dice


@pytest.mark.parametrize(
    ("seed", "size", "agent", "steps"),
    [
        *((seed, BoardSize.STANDARD, None, 300) for seed in range(8)),
        *((seed, BoardSize.OVERLORD, None, 200) for seed in range(3)),
        *((seed, BoardSize.STANDARD, "computer", 90) for seed in range(3)),
        (0, BoardSize.OVERLORD, "computer", 60),
    ],
)
def test_any_mixture_can_be_played_and_saved(seed, size, agent, steps):
    setup = with_every_theme(random_setup(seed, size, medals=6), seed)
    game, _ = Game.start(MEMOIR, setup, SeededChance(seed), {})
    player = (MEMOIR.agents()[agent] if agent else Brawler)(seed)
    for _ in range(steps):
        for decision in game.decisions[:1]:
            game.act(decision.seat, player.choose(game.view(decision.seat), decision))

    assert game.turn > 1
    assert msgspec.json.decode(msgspec.json.encode(game.state), type=MEMOIR.state_type) == game.state
