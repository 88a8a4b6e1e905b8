"""Nations, leaders and the rules that a scenario switches on."""

from collections import Counter

import pytest

from core.engine.chance import Draw, RepeatedChance
from core.m44.board import distance
from core.m44.events import Battled, CardsDrawn, Moved, Noted, Rolled
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Exit, Minefield, Pace, Setup
from core.m44.special_rules import (
    AirStrikes,
    ArmorBreakthrough,
    Demolition,
    Night,
    Paradrop,
    Post,
    Reinforcement,
    SpecialRules,
)
from core.m44.topics import TOPICS, Topic, switched_on
from core.m44.unit_kinds import UnitType
from core.m44.units import Recruit
from tests.core.m44.builder import ALLIES, AXIS, Table, at, battle, hexes, scenario

HQ = ["direct-from-hq"]


def test_every_switch_has_its_explanation():
    assert set(TOPICS) == set(Topic) >= set(SpecialRules.__struct_fields__)
    assert switched_on(SpecialRules(fog=True, night=Night())) == [Topic.NIGHT, Topic.FOG]


def test_a_leader_adds_a_die_and_steadies_his_unit():  # T-HERO-1, T-HERO-2
    assert battle("E5 leader", "G5").do("/move E5 F5").dice("F5", "G5") == 4
    assert battle("G4", "G5 leader", dice="FAA").do("/battle G4 G5").can("/choose hold")


def test_the_fate_of_a_leader():  # T-HERO-3, T-ACT-2
    assert battle("G4", "G5 1 leader, A9", dice="GAA IS").do("/battle G4 G5").medals() == 2
    table = battle("G4", "G5 1 leader, G6 truck, H5 armor, I5, A9", dice="GAA IG").do("/battle G4 G5")
    assert (table.medals(), [unit.at for unit in table.view().units if unit.leader]) == (1, [at("I5")])
    tied = battle("G4", "G5 1 leader, E5 2, I5", dice="GAA IG", standing={"leader": "ask"}).do(
        "/battle G4 G5"
    )
    assert (tied.waiting, tied.options()) == (["axis"], ["/choose E5", "/choose I5"])
    assert battle("G4", "G5 1 leader, E5 2, I5", dice="GAA IG").do("/battle G4 G5").unit("I5").leader
    alone = battle("G4", "G5 1 leader", dice="GAA IG").do("/battle G4 G5")
    assert alone.medals() == 1 and not any(unit.leader for unit in alone.view().units)


@pytest.mark.parametrize(("ground", "dice"), [("hospital", 6), ("oasis", 4)])
def test_recovery(ground, dice):  # T-REC-1, T-REC-2, T-REC-3
    position = {ground: "G5", f"{ground}_recovery": True, "dice": "IASFGF"}
    table = battle("G5 1/4", "I5", **position).do("/act G5 recover")
    assert (len(table.seen(Rolled)[0].faces), table.figures("G5"), table.options()) == (dice, 3, ["/end"])
    assert battle("G5 3/4", **position).do("/act G5 recover").figures("G5") == 4
    assert not battle("G5 1/4", "H5", **position).can("/act G5 recover")
    assert not battle("F5 1/4", **position).do("/move F5 G5").can("/act G5 recover")
    assert not battle("G5 armor 1/3", **position).can("/act G5 recover")
    assert not battle("G5 1/4", **{ground: "G5"}).can("/act G5 recover")


def test_an_airlift_takes_one_order():  # T-REI-1, T-ACT-5
    position = {"airfield": "G5", "airlifts": (Post(ALLIES, at("G5")),)}
    table = battle("A1, B1, C1, D1", "H5", **position).do(
        "/act G5 airlift", "/order A1", "/order B1", "/order C1"
    )
    assert (table.unit("G5").type, table.figures("G5"), table.orderable()) == ("infantry", 4, set())
    assert not table.reach("G5") and not table.dice("G5", "H5")
    assert not battle("G5", **position).can("/act G5 airlift")
    assert not battle("A1", card="move-out", **position).can("/act G5 airlift")


def test_reinforcements():  # T-REI-2
    wave = Reinforcement(ALLIES, (Recruit(UnitType.ARMOR), Recruit()), turn=2)
    table = battle(
        "A1", "A9", reinforcements=(wave,), hand=HQ, bunker="B1", river="C1 D1 E1 F1 G1 H1 I1 J1 K1 L1"
    )
    assert table.idle().asked == "card" and not table.figures("B1"), "the armor finds no room, and waits"
    table = battle("A1", "A9", reinforcements=(wave,), hand=HQ, river="B1").idle()
    assert table.options() == [f"/choose {letter}1" for letter in "CDEFGHIJKL"]
    table.do("/choose C1", "/choose D1", "/play direct-from-hq")
    assert (table.figures("C1"), table.figures("D1"), table.orderable()) == (3, 4, {"A1"})
    assert table.idle().do("/play assault-left").orderable() == {"A1", "C1", "D1"}


def test_reinforcements_that_wait_for_a_hex():  # T-REI-2
    wave = Reinforcement(ALLIES, (Recruit(),), holding=hexes("G5"), hexes=hexes("A1 B1"))
    table = battle("G4", "A9", reinforcements=(wave,))
    assert table.do("/move G4 G5").idle().options() == ["/choose A1", "/choose B1"]


def test_a_side_with_units_to_come_has_not_lost():  # M-MED-3
    wave = Reinforcement(AXIS, (Recruit(),))
    table = battle("G4", "G5 1", reserves=False, reinforcements=(wave,), dice="GGG").do("/battle G4 G5")
    assert table.winner is None


def dropped(drop, seed=1, **position):
    table = battle("A1", position.pop("axis", "A9"), paradrops=(drop,), play=False, seed=seed, **position)
    assert table.options()[0] == "/choose G5"
    return table


def test_a_paradrop():  # M-PAR-1, M-PAR-2, M-PAR-4
    table = dropped(Paradrop(ALLIES, 2, at("G5"), drift=0), forest="C5", axis="D5").do("/choose C5")
    assert (table.figures("C5"), len(table.seen(Noted)), table.medals(AXIS)) == (4, 1, 0)
    assert table.do("/play direct-from-hq").dice("C5", "D5") == 3
    assert not dropped(Paradrop(ALLIES, 1, at("G5"), drift=0), river="G5").do("/choose G5").seen(Moved)
    late = dropped(Paradrop(ALLIES, 1, at("G5"), drift=0, turn=1)).do("/choose G5", "/play direct-from-hq")
    assert (late.figures("G5"), late.orderable()) == (4, {"A1"})


def test_paratroops_drift():  # M-PAR-3
    landings = Counter(
        dropped(Paradrop(ALLIES, 1, at("G5"), drift=1), seed).do("/choose G5").seen(Moved)[0].unit.at
        for seed in range(70)
    )
    assert set(landings) == {"G5", "F5", "H5", "F4", "G4", "F6", "G6"} and max(landings.values()) < 25
    spread = dropped(Paradrop(ALLIES, 12, at("G5"))).do("/choose G5").seen(Moved)
    assert 1 < max(distance(at("G5"), at(event.unit.at)) for event in spread) <= 4


def test_engineers():  # X-UNI-13
    assert battle("F5 engineers", "G5", bunker="G5").dice("F5", "G5") == 3
    assert battle("E5 engineers", "G5", bunker="G5").dice("E5", "G5") == 1
    table = battle("F5 engineers", "G5", wire="F5", dice="AA")
    assert table.dice("F5", "G5") == 2 and table.do("/battle F5 G5").obstacles("F5") == set()
    table = battle("F5 engineers, A5", road_block="F5 A5")
    assert (
        not table.can("/act A5 clear-road-block")
        and table.do("/act F5 clear-road-block").obstacles("F5") == set()
    )


def mined(strength=None, side=AXIS, name="G5", **fields):
    return {"minefields": (Minefield(at(name), side, strength=strength, **fields),)}


def test_engineers_and_mines():  # X-UNI-13
    sappers = battle("F5 engineers", "H5", **mined(4))
    preview = sappers.option("/move F5 G5").preview
    assert (preview.hazard, preview.may_battle, sappers.has_target("/move F5 G5")) == (None, False, False)
    table = battle("F5 engineers", "H5", **mined(4)).do("/move F5 G5")
    assert (table.view().minefields, table.figures("G5"), table.options()) == ((), 4, ["/end"])
    assert battle("E5 engineers", dice="II", **mined(2)).do("/move E5 G5").figures("G5") == 2
    standing = battle("G5 engineers", "H5", **mined(2))
    assert standing.refusal("/battle G5 H5").rule == "X-UNI-13"
    assert standing.do("/act G5 clear-mines").view().minefields == ()
    assert (
        battle("F5 engineers", "G5 1", dice="GGG II", **mined(2))
        .do("/battle F5 G5", "/advance")
        .figures("G5")
        == 2
    )


def test_minefields_are_dealt_from_whole_sets():  # X-MINE-1
    def entered(letters):
        fields = tuple(Minefield(at(f"{letter}4"), AXIS) for letter in letters)
        units = ", ".join(f"{letter}3" for letter in letters)
        table = battle(units, card="assault-left", hand=["assault-center"], minefields=fields, dice="S" * 30)
        assert {field.strength for field in table.view("axis").minefields} == {None}
        table.do(*(f"/move {letter}3 {letter}4" for letter in "ABCD")).idle()
        return table.do("/play assault-center", *(f"/move {letter}3 {letter}4" for letter in "EFGHI"))

    assert sorted(field.strength for field in entered("ABCDEFGHI").view().minefields) == [1, 1, 2, 2, 3, 4]
    assert len(entered("ABCDEFGHIJ").state.mine_pile) == 18 - 9


def test_everybody_stops_on_mines():  # X-MINE-2
    table = battle("F5", **mined(2, ALLIES))
    assert not table.can("/move F5 H5") and not table.do("/move F5 G5").seen(Rolled)
    assert battle("F5", dice="II", **mined(2, None)).do("/move F5 G5").figures("G5") == 2


def test_mines_go_off():  # X-MINE-3, X-MINE-4
    table = battle("F5 armor", "H5", dice="AIFS", **mined(4))
    assert table.option("/move F5 G5").preview.hazard == "mines"
    table.do("/move F5 G5")
    assert (table.figures("G5"), table.view().minefields[0].strength, table.dice("G5", "H5")) == (2, 4, 3)
    assert battle("F5", **mined(0)).do("/move F5 G5").view().minefields == ()
    assert not battle("G5", **mined(4)).do("/move G5 H5").seen(Rolled)
    assert (
        not battle("G6", "G7", first=AXIS, dice="FAA", **mined(4))
        .do("/battle G7 G6", "/retreat G5")
        .seen(Rolled)
    )


def test_behind_enemy_lines_crosses_mines():  # X-MINE-5
    table = battle("F5", card="behind-enemy-lines", dice="II", **mined(2)).do("/move F5 I5")
    assert not table.seen(Rolled) and table.do("/move I5 G5").figures("G5") == 2


def test_the_first_decoy_is_a_medal():  # X-MINE-6
    fields = tuple(Minefield(place, AXIS, decoy_medal=True, strength=0) for place in hexes("C5 G5"))
    table = battle("B5, F5", minefields=fields)
    assert table.do("/move B5 C5").medals() == table.do("/move F5 G5").medals() == 1


def test_camouflage():  # X-CAM-1, X-CAM-2
    table = battle("E5, G4", "G5 camouflaged", dice="IAA")
    assert table.refusal("/battle E5 G5").rule == "X-CAM-1"
    assert table.do("/battle G4 G5").unit("G5").camouflaged
    for card in ("barrage", "air-power"):
        assert battle("", "G5 camouflaged", card=card).refusal("/choose G5").rule == "X-CAM-1"
    table = battle("A5 camouflaged, F5 camouflaged, K5 truck 2 camouflaged, K4 3/4", "G5", dice="AAA")
    table.do("/move A5 B5", "/battle F5 G5", "/resupply K5 K4 1")
    assert [table.unit(name).camouflaged for name in ("B5", "F5", "K5")] == [False, False, True]


def test_the_commissar():  # X-RUS-1, X-RUS-2, X-RUS-3
    hand = ["their-finest-hour", "recon-left", "ambush", "counter-attack"]
    table = battle("A1", "A9", card="move-out", hand=hand, commissar=ALLIES, play=False)
    assert table.refusal("/choose ambush").rule == "X-RUS-3"
    table.do("/choose their-finest-hour")
    assert (table.view("allies").chip, table.view("axis").chip, len(table.hand())) == (
        ("their-finest-hour",),
        (),
        5,
    )
    assert table.refusal("/play move-out").rule == "X-RUS-2"
    table.do("/play counter-attack").idle()
    assert table.can("/play recon-left")
    table.do("/play their-finest-hour")
    assert table.asked == "chip" and not table.seen(Rolled)
    assert len(table.do("/choose move-out").seen(Rolled)[0].faces) == 5
    assert table.idle().can("/play move-out")


def test_japanese_infantry_ignores_flags():  # X-JAP-1
    def flagged(dice, **position):
        return battle("G4 artillery", "G5 japanese", dice=dice, **position).do("/battle G4 G5")

    assert flagged("FAA").figures("G5") == flagged("FFA", sandbags="G5").figures("G5") == 4
    assert flagged("FFA").retreats() == flagged("FFF", sandbags="G5").retreats() == {"F6", "G6"}
    assert battle("", "G5 japanese", card="barrage", dice="FAAA").do("/choose G5").retreats() == {"F6", "G6"}


def test_japanese_infantry_at_full_strength():  # X-JAP-2
    table = battle(
        "G5", "F5 japanese, H5 3/4 japanese, G7 japanese", first=AXIS, enemy_hand=["ambush"], dice="IAA AAA"
    )
    assert [table.dice(origin, "G5") for origin in ("F5", "H5", "G7")] == [4, 3, 2]
    assert len(table.do("/battle F5 G5", "/play ambush").seen(Battled)[1].faces) == 3


def test_the_japanese_charge():  # X-JAP-3
    table = battle("G5", "D5 japanese, G9 japanese, J5 japanese", first=AXIS, forest="H5")
    table.do("/move D5 F5", "/move G9 G7", "/move J5 H5")
    assert table.options(verb="battle") == ["/battle F5 G5"]
    assert table.refusal("/battle G7 G5").rule == "X-JAP-3"


LINE = ", ".join(f"{letter}1 3/4" for letter in "ABCDEFGHIJKL")


@pytest.mark.parametrize(
    ("card", "units"),
    [
        ("recon-left", 2),  # X-USM-1
        ("attack-center", 4),
        ("recon-in-force", 4),
        ("pincer-move", 5),
        ("direct-from-hq", 5),  # X-USM-2
        ("firefight", 5),
        ("dig-in", 5),
        ("behind-enemy-lines", 2),
        ("medics-and-mechanics", 2),
        ("armor-assault", 2),
        ("infantry-assault", 5),  # X-USM-3
        ("assault-left", 4),
    ],
)
def test_marines_order_one_more(card, units):
    assert battle(LINE, card=card, marines=True, play=False).option(f"/play {card}").preview.units == units


def test_marines_roll_for_two_and_gain_nothing_from_dice():  # X-USM-2, X-USM-3
    table = battle(LINE, card="medics-and-mechanics", marines=True, dice="IFFF SFFF").do(
        "/order A1", "/order B1"
    )
    assert (table.figures("A1"), table.figures("B1"), len(table.seen(Rolled))) == (4, 4, 2)
    assert not battle(LINE, card="their-finest-hour", marines=True, dice="IFFF").do("/order A1").orderable()


def test_marines_and_counter_attack():  # X-USM-4
    for first, units in ((AXIS, 3), (ALLIES, 2)):
        table = battle(
            LINE, "E9, F9, G9", card="probe-center", first=first, marines=True, enemy_hand=["counter-attack"]
        )
        assert table.do("/end").option("/play counter-attack").preview.units == units


def assault_on_the_british(defender, dice, attacker="G6", **position):
    table = battle(f"G5 {defender} british", attacker, british=True, first=AXIS, dice=dice, **position)
    return table.do(f"/battle {attacker[:2]} G5")


def test_stiff_upper_lip():  # X-BRI-1, X-BRI-2
    table = assault_on_the_british("2/4", "IAA G", "G6 1", bunker="G6")
    assert (table.medals(), table.figures("G5"), table.options()) == (1, 1, ["/end"])
    assert assault_on_the_british("1/4", "AAA F").retreats() == {"G7", "H7"}
    assert len(assault_on_the_british("3/4", "IAA").seen(Battled)) == 1
    assert len(assault_on_the_british("2/4", "IA", "G7").seen(Battled)) == 1
    assert len(assault_on_the_british("2/4", "IFA").do("/retreat G4").seen(Battled)) == 1
    assert assault_on_the_british("2/4", "IAA", standing={"battle-back": "ask"}).waiting == ["allies"]


def test_no_battling_back():  # X-BRI-3
    assert len(assault_on_the_british("2/4", "IAA", ocean="G5").seen(Battled)) == 1
    assert len(assault_on_the_british("sniper", "AAA").seen(Battled)) == 1
    table = battle("G4 2/4 british", "G5", british=True, enemy_hand=["ambush"], dice="IAA AAA")
    assert [roll.kind for roll in table.do("/battle G4 G5", "/play ambush").seen(Battled)] == [
        "ambush",
        "battle",
    ]


def test_italians():  # X-ITA-1, X-ITA-2
    def rows(unit, **rules):
        return {name[1] for name in battle("G4", unit, dice="FII", **rules).do("/battle G4 G5").retreats()}

    assert rows("G5 armor italian", italian=True) == set("678")
    assert rows("G5 armor italian") == rows("G5 armor", italian=True) == {"6"}
    assert (
        battle("G4", "G5 artillery italian", dice="FII", italian=True).do("/battle G4 G5").can("/choose hold")
    )


def test_the_italian_high_command():  # X-ITA-3
    table = battle("A4, D4, G4, J4", "A5 1, D5 1, G5 1, J5 1", italian_high_command=True, dice="G" * 12)
    sizes = [len(table.do(f"/battle {letter}4 {letter}5", "/pass").hand(AXIS)) for letter in "ADGJ"]
    assert sizes == [5, 4, 3, 3] and len(table.do("/end").hand(AXIS)) == 3


def test_night_lifts():  # X-NIGHT-1, X-NIGHT-2
    table = battle("E5 artillery", "G5, L5", night=Night(), dice="IIII SIII SSSS", hand=HQ)
    assert table.refusal("/battle E5 G5").rule == "X-NIGHT-1"
    assert table.idle().do("/play direct-from-hq").can("/battle E5 G5")
    assert table.idle().view().visibility is None
    assert len(table.idle(2).seen(Rolled)) == 3


@pytest.mark.parametrize("card", ["air-power", "barrage"])
def test_no_strikes_in_the_dark(card):  # X-NIGHT-3
    table = battle("A1, B1", "G5", card=card, night=Night(), dice="IIII")
    assert table.orderable() == {"A1", "B1"} and not table.do("/order A1").orderable()
    strikes = {"night": Night(), "air_strikes": (AirStrikes(ALLIES),), "dice": "IIII"}
    assert not battle("G1", "G5", card="recon-center", **strikes).can("/choose air-strike")


def test_nightfall():  # X-NIGHT-4
    table = battle("A1", "A9", night=Night(falling=True, roller=AXIS), dice="SSII SSSS", card="barrage")
    assert table.asked == "targets" and not table.seen(Rolled)
    assert [table.do("/end").view().visibility, table.idle(2).view().visibility] == [4, 1]


def test_blitz():  # X-BLITZ-1, X-BLITZ-2
    blitz = {"slow_armor": (ALLIES,), "air_strikes": (AirStrikes(AXIS),)}
    table = battle("C5 armor", "G9", **blitz)
    assert table.may_battle_after("C5", "E5") and not table.can("/move C5 F5")
    table = battle("G1", "G9 armor", first=AXIS, card="recon-center", **blitz)
    assert table.can("/move G9 J9") and table.can("/choose air-strike")


def test_a_deck_without_air_power():  # X-BLITZ-3
    deck = Counter(scenario(no_air_power=True).deck())
    assert (deck["air-power"], deck["artillery-bombard"], deck.total()) == (0, 2, 60)


def test_the_desert_overrun():  # X-DES-1
    def advanced(**position):
        return battle("F5 armor", "G5 1, I5 1", dice="GGG GGG", **position).do("/battle F5 G5", "/advance")

    assert not advanced().reach("G5")
    table = advanced(desert=True, hedgerow="G6", forest="G4")
    assert table.reach("G5") == {"F5", "H5", "F4", "G4", "F6"} and not table.may_battle_after("G5", "G4")
    assert table.do("/move G5 H5").options() == ["/battle H5 I5", "/pass", "/end"]
    assert table.do("/battle H5 I5", "/advance").options() == ["/end"]
    assert advanced(desert=True, exits=(Exit(ALLIES, hexes("G5")),)).do("/act G5 exit").medals() == 2


def test_fog():  # X-FOG-1
    assert battle("E5 armor", "G5", fog=True, dice="IIG").do("/battle E5 G5").figures("G5") == 3
    assert battle("F5 armor", "G5", fog=True, dice="IIG").do("/battle F5 G5").figures("G5") == 1
    assert battle("", "G5", fog=True, card="barrage", dice="IIAA").do("/choose G5").figures("G5") == 2


def sappers(allies="G1", axis="A9", card="recon-center", dice="", **charge):
    charges = (Demolition(ALLIES, at("G5"), **charge),)
    return battle(allies, axis, river="G5", bridge="G5", demolitions=charges, card=card, dice=dice)


def test_a_bridge_is_blown_with_a_section_card_and_no_orders():  # X-BLOW-1
    assert not sappers(card="probe-left").can("/act G5 blow-bridge")
    assert not sappers(card="direct-from-hq").can("/act G5 blow-bridge")
    assert sappers(card="probe-center").do("/order G1").refusal("/act G5 blow-bridge").rule == "X-BLOW-1"
    assert sappers().do("/act G5 blow-bridge").options() == ["/end"]


def test_blowing_it_for_a_card():  # X-BLOW-2, X-BLOW-4
    table = sappers("G4", "G5, A9", medal=True).do("/act G5 blow-bridge", "/end")
    assert (table.obstacles("G5"), table.figures("G5"), table.medals()) == ({"broken-bridge"}, 0, 2)
    assert len(table.hand()) == 3
    assert not table.idle().do("/play assault-center").can("/move G4 G5")
    assert len(table.do("/end").hand()) == 3


@pytest.mark.parametrize(("dice", "obstacle"), [("SI", "broken-bridge"), ("GI", "bridge")])
def test_blowing_it_by_the_dice(dice, obstacle):  # X-BLOW-3
    assert not sappers(by_dice=True, needs_neighbour=True).can("/act G5 blow-bridge")
    table = sappers("G4", dice=dice, by_dice=True, needs_neighbour=True).do("/act G5 blow-bridge", "/end")
    assert (table.obstacles("G5"), len(table.seen(CardsDrawn)[-1].cards), len(table.hand())) == (
        {obstacle},
        1,
        4,
    )


def test_capturing_a_headquarters():  # X-HQ-1
    table = battle(
        "F5", "G6", headquarters=(Post(AXIS, at("G5")),), enemy_hand=["move-out"] * 2, cards=(4, 3)
    )
    assert table.option("/move F5 H5").commits
    assert len(table.do("/move F5 H5", "/end").hand(AXIS)) == 2
    table.do("/play move-out", "/move G6 G5", "/end")
    assert len(table.hand(AXIS)) == 3


def test_a_smoke_screen():  # X-SMOKE-1, X-TER-41
    table = battle("E5", "G5", smoke_screen=ALLIES, play=False).do("/choose F5")
    assert not table.can("/choose A1")
    table.do("/choose G5", "/choose G6", "/play direct-from-hq")
    assert "smoke on F5" in str(table.refusal("/battle E5 G5"))
    assert table.do("/move E5 F5").dice("F5", "G5") == 3 and table.sees("G5", "I5")
    assert len(table.idle().view().smoke) == 3
    assert table.idle().view().smoke == ()


def test_an_armor_breakthrough():  # X-ABT-1
    rule = ArmorBreakthrough(ALLIES, (Recruit(UnitType.ARMOR),) * 3)
    table = battle("G1", "G8 1, G7", card="probe-center", armor_breakthrough=rule, forest="E9", dice="GGG")
    assert table.options(verb="act") == [f"/act {letter}9 bring-armor" for letter in "EFGHI"]
    table.do("/act G9 bring-armor", "/act E9 bring-armor")
    assert table.options() == ["/battle G9 G8", "/end"]
    assert table.do("/battle G9 G8", "/advance").options() == ["/end"]
    assert not table.idle().do("/play assault-center").options(verb="act")


def test_the_strict_pace_asks_by_default():
    for pace, defaults in ((Pace.QUICK, ["hold", "keep"]), (Pace.STRICT, ["ask", "ask"])):
        state = Table(Setup(scenario(), pace)).state
        assert [order.default for order in MEMOIR.standing_orders(state, "axis")] == defaults


def test_a_leader_lets_japanese_infantry_ignore_a_second_flag():  # X-JAP-1, T-HERO-2
    table = battle("G4 artillery", "G5 japanese leader", dice="FFA").do("/battle G4 G5")
    assert table.retreats() == {"hold", "F6", "G6"}


def test_what_limits_the_desert_overrun():  # X-DES-1
    def advanced(axis="G5 1", **position):
        return battle("F5 armor", axis, dice="GGG GGG", desert=True, **position).do(
            "/battle F5 G5", "/advance"
        )

    assert not advanced(stream="G5").reach("G5")  # X-TER-28
    assert "H5" not in advanced(steep_hill="H5").reach("G5")  # M-MOV-5
    table = advanced("G5 1, I5", jungle="H5")  # X-TER-47
    assert not table.may_battle_after("G5", "H5") and not table.do("/move G5 H5").can("/battle H5 I5")
    table = advanced(minefields=(Minefield(at("H5"), AXIS),), headquarters=(Post(AXIS, at("G6")),))
    assert [table.option(f"/move G5 {to}").commits for to in ("H5", "G6", "G4")] == [True, True, False]


def test_a_paratrooper_lands_where_the_steps_take_him():  # M-PAR-3
    table = battle(paradrops=(Paradrop(ALLIES, 1, at("G5"), 3),), play=False)
    steps = [Draw(0, "paradrop", (), step) for step in ("E", "none", "NE")]
    table.game.chance = RepeatedChance(steps, table.game.chance)
    assert table.do("/choose G5").figures("H6") == 4


@pytest.mark.parametrize(
    ("drop", "night", "turn"),
    [
        ({"side": AXIS, "turn": 1}, None, 2),
        ({"side": ALLIES, "turn": 2}, None, 3),
        ({"side": ALLIES, "turn": 1}, Night(), 1),
        ({"side": ALLIES, "turn": 1, "by_day": True}, None, 1),
        ({"side": ALLIES, "turn": 1, "by_day": True}, Night(), 3),
    ],
)
def test_when_a_later_paradrop_comes(drop, night, turn):  # M-PAR-4
    drops = (Paradrop(units=1, center=at("G5"), **drop),)
    table = battle(paradrops=drops, night=night, dice="SSSA SSAA", play=False)
    while table.asked == "card" and table.game.turn < 5:
        table.idle()
    assert (table.game.turn, table.waiting) == (turn, [drop["side"]])


def test_nightfall_ends_at_one_hex():  # X-NIGHT-4
    table = battle(night=Night(falling=True), dice="SSSS SSAA").idle(3)
    assert table.view().visibility == 1 and len(table.seen(Rolled)) == 2


def test_a_leader_joins_the_nearest_infantry_unasked():  # T-HERO-3
    table = battle("F5", "G5 1 leader, G7 2, A9", dice="GAA AA", standing={"leader": "ask"})
    assert table.do("/battle F5 G5").unit("G7").leader and table.waiting == ["allies"]


def test_a_unit_at_full_strength_does_not_recover():  # T-REC-1
    assert not battle("C3", hospital="C3", hospital_recovery=True).can("/act C3 recover")


def test_only_engineers_are_kept_from_battle_by_mines():  # X-MINE-4, X-UNI-13
    assert battle("F5", "G5", minefields=(Minefield(at("F5"), AXIS),)).can("/battle F5 G5")


@pytest.mark.parametrize("cards", [1, 2])
def test_a_captured_headquarters_leaves_a_card_and_gives_back_what_it_took(cards):  # X-HQ-1
    hand = {"cards": (4, cards), "enemy_hand": ["probe-center"] * cards}
    table = battle("F5 armor", "G7", headquarters=(Post(AXIS, at("G5")),), **hand)
    assert len(table.do("/move F5 H5", "/end").hand(AXIS)) == 1
    assert len(table.do("/play probe-center", "/move G7 G5").hand(AXIS)) == cards - 1
    assert len(table.do("/end").hand(AXIS)) == cards


def test_retaking_one_headquarters_leaves_the_others_captured():  # X-HQ-1
    posts = tuple(Post(AXIS, place) for place in hexes("F5 G5 H5"))
    table = battle("E5 armor", "G7", cards=(4, 5), enemy_hand=["probe-center"] * 5, headquarters=posts)
    table.do("/move E5 H5", "/end", "/play probe-center", "/move G7 G5")
    assert table.state.captured_headquarters == hexes("F5 H5")


def test_the_card_under_the_chip_is_not_offered_again_or_lost():  # X-RUS-1, X-HQ-1
    posts = (Post(AXIS, at("G5")),)
    for seed in range(6):
        table = battle("F5", commissar=AXIS, cards=(4, 2), headquarters=posts, seed=seed, play=False)
        assert table.game.decisions[0].secret_slots == 3
        table.do("/choose assault-left", "/play direct-from-hq", "/move F5 G5")
        assert table.hand(AXIS) == ["assault-left"]


def test_only_a_recon_is_an_air_strike():  # M-AIR-1
    assert not battle("G2", "G8", card="probe-center", air_strikes=(AirStrikes(ALLIES),)).can(
        "/choose air-strike"
    )


def test_a_card_spent_on_an_air_strike_puts_nobody_on_the_move():  # M-AIR-1, X-BRK-4
    strikes = {"air_strikes": (AirStrikes(ALLIES),), "size": "breakthrough"}
    table = battle("G2", "G8", card="recon-center", dice="AA", **strikes)
    assert table.do("/choose air-strike", "/choose G8").options() == ["/end"]


@pytest.mark.parametrize(("cards", "by_dice", "can"), [(1, False, False), (2, False, True), (1, True, True)])
def test_a_side_does_not_give_its_only_card_for_a_bridge(cards, by_dice, can):  # X-BLOW-2
    charges = (Demolition(ALLIES, at("G5"), by_dice),)
    assert (
        battle("A1", card="probe-center", cards=cards, bridge="G5", demolitions=charges).can(
            "/act G5 blow-bridge"
        )
        == can
    )


@pytest.mark.parametrize(("chosen", "other"), [("G5", "H5"), ("H5", "G5")])
def test_each_bridge_is_blown_by_its_own_rule(chosen, other):  # X-BLOW-3, X-BLOW-4
    charges = (Demolition(ALLIES, at(other)), Demolition(ALLIES, at(chosen), by_dice=True, medal=True))
    table = battle("A1", card="probe-center", bridge="G5 H5", demolitions=charges, dice="AS")
    assert table.do(f"/act {chosen} blow-bridge").medals() == 1


TANKS = (Recruit(UnitType.ELITE_ARMOR), Recruit(UnitType.ARMOR))


def test_breakthrough_armor_comes_as_listed_and_only_for_its_side():  # X-ABT-1
    table = battle("A1", armor_breakthrough=ArmorBreakthrough(ALLIES, TANKS))
    table.do("/act C9 bring-armor", "/act D9 bring-armor")
    assert (table.figures("C9"), table.figures("D9")) == (4, 3) and not table.can("/act E9 bring-armor")
    assert not battle("A1", armor_breakthrough=ArmorBreakthrough(AXIS, TANKS)).can("/act C9 bring-armor")


@pytest.mark.parametrize(
    ("ground", "takes_ground"),
    [({}, True), ({"wire": "C9"}, False), ({"oasis": "C9"}, False), ({"jungle": "C9"}, True)],
)
def test_breakthrough_armor_has_entered_its_hex(ground, takes_ground):  # X-ABT-1, M-TG-2, X-TER-47
    table = battle("", "D9 1", armor_breakthrough=ArmorBreakthrough(ALLIES, TANKS[:1]), dice="GGG", **ground)
    assert table.do("/act C9 bring-armor", "/battle C9 D9").can("/advance") == takes_ground


def test_breakthrough_armor_waits_for_a_later_turn():  # X-ABT-1
    table = battle("A1", armor_breakthrough=ArmorBreakthrough(ALLIES, TANKS)).idle()
    assert table.do("/play assault-left").can("/act C9 bring-armor")


def test_marines_may_roll_for_one_patient_only():  # X-USM-2
    table = battle("A1 1/4, C1 1/4", card="medics-and-mechanics", marines=True, dice="IIAA")
    table.do("/order A1", "/choose roll")
    assert (table.figures("A1"), table.figures("C1")) == (3, 1)


def test_a_unit_that_recovers_moves_no_more():  # T-REC-1, M-CARD-16
    ward = {"hospital": "C3", "hospital_recovery": True, "card": "behind-enemy-lines", "dice": "AAAAAA"}
    assert battle("C3 1/4", **ward).do("/act C3 recover").options() == ["/end"]
    assert not battle("B3 1/4", **ward).do("/move B3 C3").can("/act C3 recover")


def test_a_recon_spent_for_a_smaller_hand_draws_nothing():  # M-CARD-1, X-BLOW-2
    table = battle("A1", card="recon-center", bridge="G5", demolitions=(Demolition(ALLIES, at("G5")),))
    assert len(table.do("/act G5 blow-bridge", "/end").hand()) == 3


@pytest.mark.parametrize(("choice", "rolls"), [("/choose roll", 2), ("/pass", 1)])
def test_battling_back_is_a_choice(choice, rolls):  # X-BRI-1
    table = battle("F5", "G5 1 british", british=True, dice="AAA A", standing={"battle-back": "ask"})
    assert table.do("/battle F5 G5").view().focus == hexes("G5 F5")
    assert len(table.do(choice).seen(Battled)) == rolls


def test_ambush_never_goes_under_the_chip():  # X-RUS-3
    table = battle(commissar=ALLIES, hand=["ambush"], play=False)
    assert (table.refusal("/choose ambush").rule, table.refusal("/choose barrage").rule) == ("X-RUS-3", None)


def test_a_card_that_orders_no_armor_brings_none():  # X-ABT-1
    table = battle("A1", card="move-out", armor_breakthrough=ArmorBreakthrough(ALLIES, TANKS))
    assert not table.can("/act C9 bring-armor")


def test_a_paratrooper_who_drifts_off_the_board_is_no_medal():  # M-PAR-1
    table = battle(paradrops=(Paradrop(ALLIES, 1, at("A5"), 1),), play=False)
    table.game.chance = RepeatedChance([Draw(0, "paradrop", (), "W")], table.game.chance)
    assert (len(table.do("/choose A5").view().units), table.medals(AXIS)) == (2, 0)
