import msgspec

from core.m44.board import BOARDS, BoardSize, col_row
from renderers.m44.marks import Marking
from renderers.m44.sheets import MapSheet
from tests.bot.chat_table import Chat, buttons_of
from tests.bot.games.m44.games import figures, labels, scenario, start

NAMES = BOARDS[BoardSize.STANDARD].names


def sheet_of(message):
    return msgspec.json.decode(message.picture.sheet, type=MapSheet)


def test_a_three_unit_turn_takes_twelve_taps_one_public_message_and_one_ping():
    chat = start(
        "E3 allies infantry, G3 allies infantry, H2 allies infantry, F1 allies artillery,"
        "E5 axis armor, G5 axis infantry, M9 axis infantry",
        allies=("Attack Center", "Recon Left"),
        dice=("armor", "star", "star", "flag", "star", "star"),
    )
    before = len(chat.public)
    taps = [
        *("Take turn", "Attack Center (3 units)"),
        *("Infantry E3", "E4", "Infantry G3", "G4", "Infantry H2", "Stay"),
        *("E4 → armor E5, 3 dice", "G4 → infantry G5, 3 dice", "Take ground", "End turn"),
    ]
    for tap in taps:
        assert len(chat.public) == before
        assert chat.press("north", tap).ok, tap

    assert len(taps) == 12
    (table,) = chat.public[before:]
    assert [person.name for person in table.mentions] == ["south"]
    assert labels(table) == ["Take turn", "Hand", "More"]
    assert table.text.startswith("Allies played Attack Center.\nMoved: infantry E3 → E4, infantry G3 → G4.")
    assert "Infantry E4 → armor E5, 3 dice (range 1): armor, star, star. 1 hit, 2 left." in table.text
    assert "The attacker took the ground." in table.text
    assert "You drew: " in chat.panel("north").text and "drew" not in table.text


def test_the_hand_says_how_many_units_each_card_can_order():
    chat = start(
        "A1 allies infantry, B1 allies infantry, G1 allies armor, G9 axis infantry",
        allies=("Attack Left", "Probe Center", "Probe Right", "Ambush"),
    )
    assert labels(chat.do("north", "/turn").messages[0]) == [
        "Attack Left (2 units)",
        "Probe Center (1 unit)",
        "Probe Right (0 units)",
        "Ambush (no effect)",
    ]


def test_hexes_with_a_target_come_first_and_are_marked_on_a_close_up():  # M-BAT-2
    chat = start("G1 allies infantry, G5 axis infantry", allies=("Probe Center",))
    chat.do("north", "/play probe center")
    panel = chat.do("north", "/turn G1").messages[0]

    # One hex forward brings G5 within 3; one sideways does not; after two it may not battle.
    assert labels(panel)[:5] == ["Stay ⚔", "F2 🎯", "G2 🎯", "F1 ⚔", "H1 ⚔"]
    assert set(labels(panel)[5:]) == {"E1", "E2", "F3", "G3", "H3", "H2", "I1"}
    sheet = sheet_of(panel)
    marks = {NAMES[mark.at]: mark.marking for mark in sheet.marks}
    assert (marks["F2"], marks["F1"], marks["G3"]) == (
        Marking.REACH_AND_BATTLE,
        Marking.REACH_AND_READY,
        Marking.REACH,
    )
    assert "G5" in map(NAMES.get, sheet.focus) and "M9" not in map(NAMES.get, sheet.focus)


def test_none_of_armors_36_hexes_is_dropped():
    chat = start("G5 allies armor, A9 axis infantry", allies=("Probe Center",))
    chat.do("north", "/play probe center")
    first = chat.do("north", "/turn G5").messages[0]
    second = chat.press("north", "More (1/2)").messages[0]
    assert len({button.command for button in (*first.buttons, *second.buttons)}) == 36 + 1


def test_a_roll_says_why_it_has_that_many_dice_before_and_after():  # M-TER-2
    chat = start(
        "G4 allies infantry, G5 axis infantry",
        allies=("Probe Center",),
        dice=("star", "armor"),
        more='[terrain]\nforest = ["G5"]',
    )
    offer = chat.do("north", "/play probe center G4").messages[0]
    assert "G4 → infantry G5, 2 dice 🎲" in labels(offer)
    assert "3 for range 1, -1 forest" in offer.text

    rolled = chat.press("north", "G4 → infantry G5").messages[0]
    assert "2 dice (3 for range 1, -1 forest): star, armor. No effect." in rolled.text
    assert sheet_of(rolled).roll.faces == ("star", "armor")
    assert "Dice: star, armor." in rolled.picture.alt


def test_resupply_shows_its_result_first():  # T-RES-10
    chat = start(
        "G3 allies truck figures=2, H3 allies infantry losses=3, G9 axis infantry", allies=("Recon Center",)
    )
    offer = chat.do("north", "/play recon center G3").messages[0]
    assert labels(offer)[:2] == ["Resupply H3 from G3: 1→2", "Resupply H3 from G3: 1→3"]
    assert "Infantry H3 would have 3 of 4, and not battle. That uses up the trucks." in offer.text

    chat.press("north", "Resupply H3 from G3: 1→3")
    assert figures(chat) == {"H3": 3, "G9": 4}


def test_whoever_holds_ambush_can_set_its_trigger_with_a_button():
    chat = start("G4 allies infantry, G5 axis infantry", allies=("Probe Center",), axis=("Ambush",))
    chat.do("south", "/turn")
    chat.press("south", "Set Ambush")
    assert chat.press("south", "At the first chance").ok
    assert "Set Ambush" not in [button.label for button in buttons_of(chat.do("north", "/turn").messages[0])]

    chat.do("north", "/play probe center G4")
    assert "Ambush: infantry G5 → infantry G4" in chat.do("north", "/battle G4 G5").messages[0].text


def test_the_defender_is_told_what_he_is_retreating_from():
    chat = start(
        "G4 allies infantry, G5 axis infantry",
        pace="strict",
        allies=("Probe Center",),
        dice=("flag", "star", "star"),
        more='[terrain]\nforest = ["G6"]',
    )
    chat.do("north", "/play probe center G4")
    chat.do("north", "/battle G4 G5")
    assert "Enemy infantry G4 against your infantry G5." in chat.do("south", "/turn").messages[0].text
    chat.press("south", "No Ambush")

    panel = chat.do("south", "/turn").messages[0]
    assert "Rolled against your infantry G5: flag, star, star." in panel.text
    assert {label.removesuffix(" 🎲") for label in labels(panel)} == {"To F6", "To G6 (forest)"}


def test_the_lesson_can_be_played_by_its_tips():
    chat = Chat()
    chat.do("north", "/new m44 first-lesson opponent=south")
    steps = [
        ("Take turn", "1. Play Probe Center"),
        ("Probe Center", "2. Drive the trucks"),
        ("Supply trucks E1", "2. Drive the trucks"),
        ("G5", "3. Move the armor"),
        ("Armor I3", "3. Move the armor"),
        ("I5", "4. Resupply"),
        ("Resupply F6 from G5: 2→4", "5. Battle I6"),
        ("I5 → infantry I6", "6. End your turn"),
    ]
    for tap, next_step in steps:
        text = chat.press("north", tap).messages[0].text
        assert f"👉 {next_step}" in text and "💡" in text
    assert chat.game["medals"]["allies"] == 1


def test_the_lesson_points_to_the_trucks_if_the_armor_has_moved_first():
    chat = Chat()
    chat.do("north", "/new m44 first-lesson opponent=south")
    chat.do("north", "/play probe center")

    assert "👉 2. Drive the trucks" in chat.do("north", "/move I3 I5").messages[0].text


def test_other_practice_games_get_no_tips():
    assert "💡" not in start("G1 allies infantry, G9 axis infantry").do("north", "/turn").messages[0].text


def test_in_overlord_a_general_sees_only_his_own_cards_and_front():  # X-OVL-2
    chat = start(
        "B3 allies infantry, M3 allies infantry, X3 allies infantry, M9 axis infantry",
        allies=("Attack Left", "Move Out!", "Firefight"),
        more='board = "overlord"',
    )
    chat.do("left", "/join allies-left")
    chat.do("right", "/join allies-right")
    if not chat.game["started"]:
        chat.do("north", "/start_game")
    chat.do("north", "/turn")
    for tap in ("Attack Left", "Move Out!", "General: right"):
        assert chat.press("north", tap).ok
    assert "✓ Left general: Attack Left\n✓ Right general: Move Out!" in chat.panel("north").text
    chat.press("north", "Send the cards")

    assert {"left", "right"} <= {person.name for person in chat.public[-1].mentions}
    assert chat.do("left", "/hand").data["cards"] == ["Attack Left"]
    assert chat.do("right", "/hand").data["cards"] == ["Move Out!"]
    for name, cols, others in (("left", range(18), "Move Out"), ("right", range(33, 51), "Attack Left")):
        panel = chat.do(name, "/turn").messages[0]
        focus = sheet_of(panel).focus
        assert focus and all(col_row(at)[0] in cols for at in focus)
        assert others not in repr(panel) and "Firefight" not in repr(panel)
    assert "Attack Left" not in repr(chat.public) and "Move Out" not in repr(chat.public)


def test_a_cut_report_offers_the_log_of_its_turn_in_one_tap():
    columns = "BCDEFGHIJK"
    chat = start(
        ",".join(f"{column}3 allies infantry, {column}4 axis infantry" for column in columns),
        allies=("Close Assault", "Recon Left"),
        dice=("infantry", "star", "star", "star") * len(columns),
    )
    chat.do("north", "/play close assault")
    for column in columns:
        chat.do("north", f"/battle {column}3 {column}4")
    chat.do("north", "/end")

    assert "… and more in the log." in chat.public[-1].text
    log = chat.press("south", "Log").messages[0]
    assert log.title == "Log of turn 1" and "rolled infantry, star, star, star" in log.text


def test_a_unit_that_may_only_move_is_told_so():
    chat = Chat(seed=1)
    ground = scenario(
        "B3 allies infantry, G3 allies infantry, M9 axis infantry",
        allies=("Probe Center", "Recon Left"),
        more='board = "breakthrough"',
    )
    chat.do("north", "/new m44 opponent=south", file=ground)
    chat.do("north", "/play probe center")

    assert "but not battle this turn" in chat.do("north", "/turn B3").messages[0].text
    assert "but not battle this turn" not in chat.do("north", "/turn G3").messages[0].text
