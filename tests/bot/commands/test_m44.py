import pytest

from tests.bot.chat_table import Chat, tells
from tests.bot.games.m44.games import EDITOR_FILE, figures, labels, scenario, start

LINE = (
    "B3 allies infantry, G3 allies infantry, H3 allies armor,"
    "G5 axis infantry, H5 axis infantry, A9 axis armor"
)


def card_in_play(chat):
    return [(play.card, play.sections) for play in chat.table().game.view("allies").in_play]


@pytest.mark.parametrize("typed", ["Attack Center", "ATTACK-CENTER", "attack centre", "att", "attackc"])
def test_a_card_is_found_by_any_spelling_or_a_beginning_that_is_unique_in_the_hand(typed):
    chat = start(LINE, allies=("Attack Center", "Probe Left"))
    chat.do("north", f"/play {typed}")
    assert card_in_play(chat) == [("attack-center", (1,))]


@pytest.mark.parametrize(
    ("typed", "because", "fact"),
    [
        ("/play atack centr", "unknown-name", "Attack Center?"),
        ("/play attack", "ambiguous-name", "Attack Center, Attack Left"),
        ("/play barrage", "M-TRN-1", "M-TRN-1"),
        ("/play zzz", "unknown-name", "Attack Center, Attack Left"),
        ("/play attack center G3 B3", None, "B3"),
        # The game's own parser gives these no id, so only their words tell the cause.
        pytest.param("/play attack left right", None, "takes no section", marks=pytest.mark.wording),
        pytest.param("/resupply G3 H3 x", None, "no number of figures", marks=pytest.mark.wording),
        pytest.param("/play attack center Z99", None, 'no hex "Z99"', marks=pytest.mark.wording),
        pytest.param("/reach C7", None, "no unit on C7", marks=pytest.mark.wording),
        pytest.param("/los A1 B1 C1", None, "too many hexes", marks=pytest.mark.wording),
    ],
)
def test_a_wrong_command_names_the_cause_and_changes_nothing(typed, because, fact):
    chat = start(LINE, allies=("Attack Center", "Attack Left"))
    assert fact in chat.refused("north", typed, because=because)
    assert card_in_play(chat) == []


@pytest.mark.parametrize(
    "typed", ["g3 g4", "G3-G4", "G3, G4", "G3→G4", "g3g4", "G 3 G 4", "infantry from G3 to G4", "da G3 a G4"]
)
def test_hexes_are_read_as_people_write_them(typed):
    chat = start(LINE, allies=("Attack Center",))
    chat.do("north", "/play attack center")
    chat.do("north", f"/move {typed}")
    assert "G4" in figures(chat) and "G3" not in figures(chat)


def test_a_target_alone_is_enough_where_one_unit_can_attack_it():
    chat = start(LINE, allies=("Attack Center",), dice=("infantry", "star", "star"))
    chat.do("north", "/play attack center G3 H3")
    assert "/battle G3 G5, /battle H3 G5" in chat.refused("north", "/battle G5")

    chat.do("north", "/move G3 E3")
    chat.do("north", "/battle G5")
    assert "Armor H3 → infantry G5" in chat.last.messages[0].text and figures(chat)["G5"] == 3


def test_a_weakened_unit_alone_is_enough_where_one_unit_of_trucks_is_next_to_it():  # T-RES-10
    chat = start(
        "G3 allies truck figures=3, H3 allies infantry losses=3, A9 axis armor", allies=("Probe Center",)
    )
    chat.do("north", "/play probe center G3 H3")
    assert tells(chat.do("north", "/resupply H3 2").messages[0].text, "H3", 1)
    assert figures(chat) == {"G3": 1, "H3": 3, "A9": 3}


def test_many_attacks_wait_behind_one_button_while_units_wait_for_orders():
    troops = "F3 allies armor, G3 allies armor, H3 allies armor, G5 axis infantry, H5 axis infantry"
    chat = start(troops, allies=("Assault Center",))
    panel = chat.do("north", "/play assault center").messages[0]
    assert labels(panel)[:4] == ["Armor F3", "Armor G3", "Armor H3", "Battle now ▸"]

    chat.press("north", panel.buttons[3])
    attacks = [button.command for button in chat.panel("north").buttons]
    assert {"/battle F3 G5", "/battle G3 G5", "/battle G3 H5", "/battle H3 G5", "/battle H3 H5"} <= set(
        attacks
    )


def test_several_orders_are_one_step_to_undo():
    chat = start(LINE, allies=("Attack Center",))
    chat.do("north", "/play attack center")
    assert "infantry G3, armor H3" in chat.do("north", "/order g3 h3").messages[0].text
    assert not tells(chat.do("north", "/undo").messages[0].text, "G3")


def test_infantry_assault_takes_its_section():  # M-CARD-11
    chat = start(LINE, allies=("Infantry Assault",))
    assert "left, center" in chat.refused("north", "/play infantry assault right")
    chat.do("north", "/play Infantry Assault LEFT")
    assert card_in_play(chat) == [("infantry-assault", (0,))]


def test_a_section_that_needs_no_question_may_still_be_typed():
    chat = start("G3 allies infantry, G9 axis infantry", allies=("Infantry Assault",))
    chat.refused("north", "/play infantry assault left")
    chat.do("north", "/play infantry assault center")
    assert card_in_play(chat) == [("infantry-assault", (1,))]


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("air power G5", {"G5": 2, "H5": 4}),  # M-CARD-20: the Allies roll 2 dice, and stars hit
        ("air power h5 g5", {"G5": 2, "H5": 2}),
        ("barrage H5", {"G5": 4, "H5": 2}),  # M-CARD-19: 4 dice, and stars miss
    ],
)
def test_a_strike_is_one_command(typed, left):
    chat = start(LINE, allies=("Air Power", "Barrage"), dice=("star", "infantry") * 2)
    text = chat.do("north", f"/play {typed}").messages[0].text
    assert left.items() <= figures(chat).items()
    assert "not possible" not in text


@pytest.mark.parametrize("typed", ["air power A9 G5", "air power G5 A9", "barrage G5 H5", "barrage G3"])
def test_a_strike_with_one_wrong_target_rolls_at_none(typed):
    chat = start(LINE, allies=("Air Power", "Barrage"), dice=("grenade",) * 4)
    before = figures(chat)
    chat.refused("north", f"/play {typed}")
    assert figures(chat) == before and card_in_play(chat) == []


def test_resupply_gives_one_figure_unless_told():  # T-RES-10, T-RES-11
    units = "G3 allies truck figures=3, H3 allies infantry losses=3, G9 axis infantry"
    chat = start(units, allies=("Recon Center",))
    chat.do("north", "/play recon center")
    chat.do("north", "/order G3")
    chat.do("north", "/resupply g3 h3")
    assert figures(chat) == {"G3": 2, "H3": 2, "G9": 4}
    for figures_asked in ("3", "0", "-1", "many"):
        chat.refused("north", f"/resupply g3 h3 {figures_asked}")
    chat.do("north", "/resupply g3 h3 2")
    assert figures(chat) == {"H3": 4, "G9": 4}


@pytest.mark.parametrize(
    ("answer", "ends_on"), [("/retreat hold", "G5"), ("/retreat g5", "G5"), ("/retreat f6", "F6")]
)
def test_a_retreat_is_typed_as_a_hex_or_hold(answer, ends_on):  # M-RET-6
    chat = start(
        "G4 allies infantry, G5 axis infantry",
        allies=("Recon Center",),
        dice=("flag", "star"),
        more='[obstacles]\nsandbags = ["G5"]',
    )
    chat.do("south", "/standing retreat ask")
    chat.do("north", "/play recon center G4")
    chat.do("north", "/battle G4 G5")
    chat.do("south", answer)
    assert set(figures(chat)) == {"G4", ends_on}


def test_wire_is_cleared_with_act():  # M-TER-22
    chat = start(
        "G4 allies infantry, G9 axis infantry", allies=("Recon Center",), more='[obstacles]\nwire = ["G4"]'
    )
    chat.do("north", "/play recon center G4")
    assert tells(chat.do("north", "/act g4 clear the wire").messages[0].text, "G4", "wire")
    assert "wire" not in chat.do("north", "/map text").messages[0].text.lower()


def test_a_command_without_arguments_asks_with_buttons():
    chat = start(LINE, allies=("Attack Center",))
    chat.do("north", "/play attack center G3 H3")
    assert all("→" in label for label in labels(chat.do("north", "/battle").messages[0]))
    for command, key in (("/odds", "dice"), ("/los", "sight")):
        chat.do("north", command)
        assert "infantry" in chat.button("north", "G3 ").label
        chat.press("north", "G3 ")
        assert chat.press("north", "G5 ").data[key]


def test_reach_goes_by_the_card_only_for_whoever_knows_it():  # M-CARD-11
    chat = start("A1 allies infantry, M9 axis infantry", allies=("Infantry Assault",))
    plain = {"B1", "C1", "A2", "B2", "A3", "B3"}
    assert set(chat.do("north", "/reach a1").data["hexes"]) == plain
    chat.do("north", "/play infantry assault")

    mine = chat.do("north", "/reach a1")
    assert set(mine.data["hexes"]) == plain | {"D1", "C2", "C3", "B4", "A4"} and mine.messages[0].secret
    assert set(chat.do("south", "/reach a1").data["hexes"]) == plain


def test_odds_gives_dice_reasons_and_chances():  # M-TER-2, M-BAT-7
    chat = start(LINE, more='[terrain]\nforest = ["G5"]')
    reply = chat.do("north", "/odds G3 G5")
    assert reply.data["dice"] == 1
    assert tells(reply.messages[0].text, 2, 2, "-1", "forest")
    assert tells(reply.messages[0].text, "50%", "17%", "0%")

    too_far = chat.do("north", "/odds B3 A9")
    assert too_far.data["dice"] == 0 and "M-BAT-3" in too_far.messages[0].text


def test_line_of_sight_names_what_blocks_it():  # M-LOS-2
    chat = start(LINE, more='[terrain]\ntown = ["D7"]')
    blocked = chat.do("spectator", "/los c7 e7")
    assert blocked.data == {"sight": False} and tells(blocked.messages[0].text, "town", "D7")
    assert chat.do("spectator", "/los c6 e6").data == {"sight": True}


def test_the_map_as_text_holds_units_ground_and_score():
    chat = start(LINE, more='[terrain]\nforest = ["C6", "D6", "E6", "K2"]\n[obstacles]\nwire = ["G4"]')
    text = chat.do("north", "/map text").messages[0].text
    for fact in ("H3 armor 3/3", "A9 armor 3/3", "Forest: C6–E6, K2.", "Wire: G4.", "Allies 0/4"):
        assert fact in text


def test_the_game_object_has_the_public_keys():
    game = start("C4 axis truck figures=2, G1 allies infantry losses=1").game
    assert game["medals"] == {"allies": 0, "axis": 0}
    assert game["units"] == [
        {"at": "C4", "side": "axis", "type": "truck", "figures": 2},
        {"at": "G1", "side": "allies", "type": "infantry", "figures": 3},
    ]


@pytest.mark.wording
def test_the_briefing_names_what_is_left_out_and_what_is_not_enforced():  # X-GEN-1, X-GEN-2
    chat = Chat()
    chat.do("north", "/new", file=EDITOR_FILE)
    lobby = chat.public[0].text
    assert "C5" in lobby and "without these, or /cancel" in lobby
    assert "are not enforced" in lobby and lobby.count("All the hills are impassable.") == 1
    assert "All the hills are impassable." in chat.do("south", "/story").messages[0].text


def test_a_suggested_rule_comes_first_and_is_off_until_a_player_switches_it_on():  # X-GEN-1
    chat = Chat()
    chat.do("north", "/new opponent=computer", file=EDITOR_FILE)
    suggested = chat.do("north", "/special").messages[0].buttons[1]
    assert suggested.label.startswith("★") and "impassable" in suggested.label.lower()
    assert "F2" in chat.do("north", "/reach G1").data["hexes"]

    chat.press("north", suggested)
    if not chat.last.data["on"]:
        suggested = chat.panel("north").buttons[1]
        chat.press("north", suggested)
    chat.press("north", suggested)  # a doubled tap does not switch it off again
    assert "F2" not in chat.do("north", "/reach G1").data["hexes"]
    assert tells(chat.public[-1].text.lower(), "allies", "impassable")

    switch_off = suggested.command.removesuffix("on") + "off"
    chat.refused("spectator", switch_off, because="no-seat")
    chat.do("north", chat.do("north", "/options").data["options"][0])
    chat.refused("north", switch_off, because="set-up-fixed")


def test_a_rule_is_switched_by_its_name():  # X-FOG-1
    chat = Chat()
    chat.do("north", "/new opponent=south", file=scenario(LINE))
    chat.do("south", "/special heavy fog on")
    chat.do("north", "/agree yes")
    foggy = chat.do("north", "/odds G3 G5").messages[0].text
    assert "grenade." in foggy and "infantry, grenade" not in foggy
    chat.do("south", "/special fog off")
    chat.do("north", "/agree yes")
    assert "infantry, grenade." in chat.do("north", "/odds G3 G5").messages[0].text


def test_switching_a_rule_deals_nobody_a_new_hand():
    chat = Chat()
    chat.do("north", "/new m44 crossroads opponent=south")
    hands = [chat.do(name, "/hand").data for name in ("north", "south")]
    for state in ("on", "off"):
        chat.do("south", f"/special fog {state}")
        chat.do("north", "/agree yes")
        assert [chat.do(name, "/hand").data for name in ("north", "south")] == hands


def test_rules_are_proposed_together_and_apply_only_once_the_opponent_agrees():
    chat = start(LINE)
    chat.do("south", "/special heavy fog on")
    chat.do("south", "/special flooded fields on")
    assert all(rule in chat.public[-1].text.lower() for rule in ("heavy fog", "flooded fields"))
    assert chat.do("north", "/special").data["on"] == []

    chat.do("north", "/agree yes")
    assert len(chat.do("north", "/special").data["on"]) == 2


@pytest.mark.parametrize(
    ("player", "typed"),
    [("north", "/agree no"), ("south", "/special fog off"), ("north", "/play recon left")],
)
def test_a_proposed_rule_that_is_refused_withdrawn_or_overtaken_never_applies(player, typed):
    chat = start(LINE)
    chat.do("south", "/special heavy fog on")
    chat.do(player, typed)

    chat.refused("north", "/agree yes")
    assert chat.last.refusal in ("proposal-closed", "proposal-lapsed")
    assert chat.do("north", "/special").data["on"] == []


@pytest.mark.wording
def test_the_buttons_that_give_up_orders_say_so():  # M-ORD-2
    chat = start(LINE, allies=("Attack Center",))

    def last_two(typed):
        return labels(chat.do("north", typed).messages[0])[-2:]

    assert last_two("/play attack center") == ["No more orders", "End turn, ordering nobody…"]
    assert last_two("/order G3") == ["No more orders", "End turn…"]
    assert last_two("/order H3") == ["Done moving", "End turn…"]


@pytest.mark.parametrize("typed", ["/battle A9", "/battle C7", "/resupply G3"])
def test_a_lone_hex_that_no_unit_can_act_on_is_refused_by_name(typed):
    chat = start(LINE, allies=("Attack Center",))
    chat.do("north", "/play attack center")

    assert tells(chat.refused("north", typed, because="refused"), typed[-2:])
