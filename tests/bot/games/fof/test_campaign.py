"""Campaigns in the chat."""

import random

import pytest

from tests.bot.chat_table import Chat, buttons_of, tells
from tests.bot.games.fof.playing import favourite

SKIRMISH = """
name = "skirmish"
play_on = true
us = { platoons = 2, units = [{ kind = "co_hq" }] }

[[missions]]
type = "defensive"
turns = 1
map = { columns = 3 }
controls = []
contacts = []
won = "Nobody came."

[[missions]]
type = "offensive"
"""
AMBUSH = """
name = "ambush"
us = {{ platoons = 1, units = [{{ kind = "co_hq" }}] }}

[[missions]]
type = "offensive"
turns = 1
attempts = {attempts}
contacts = [{{ row = 1, letters = ["a"] }}]
enemy.table.a = [
    "sniper", "sniper", "sniper", "sniper", "sniper",
    "sniper", "sniper", "sniper", "sniper", "sniper",
]
"""


def tap(chat, name, command):
    reply = chat.press(name, command)
    assert reply.ok, reply.messages[0].text
    chat.wait()
    return reply


def second_mission(*friends):
    chat = Chat()
    chat.do("north", "/campaign", file=SKIRMISH)
    for number, name in enumerate(friends, 1):
        chat.do(name, f"/join plt{number}")
    chat.do("north", "/refit done")
    chat.do("north", "/start_game")
    while chat.game["series"]["stage"] == 1:
        name = chat.game["waiting_for"][0]
        chat.do(name, "/turn")
        commands = [button.command for button in chat.panel(name).buttons]
        tap(chat, name, next((each for each in commands if each in ("/end", "/pass")), commands[0]))
    return chat


def test_a_newcomer_reaches_the_next_missions_first_order_in_at_most_five_taps():
    chat, taps = second_mission(), 1
    reply = chat.press("north", next(each for each in buttons_of(chat.public[-1]) if each.command == "/turn"))

    while not (command := reply.messages[0].buttons[0].command).startswith(("/order", "/move")):
        reply, taps = tap(chat, "north", command), taps + 1

    assert tap(chat, "north", command).game["turn"] == 1 and taps + 1 <= 5
    assert chat.table().game.state.tagged("hq1").training == "line"


def test_the_suggestion_is_changed_by_buttons_and_undone():  # F-CAM-14
    chat = second_mission()
    chat.do("north", "/turn")

    for command in (
        "/refit clear",
        "/turn units",
        "/turn units p1",
        "/turn units p1 hq1",
        "/refit hq1 promote",
    ):
        tap(chat, "north", command)
    tap(chat, "north", "/turn buy")
    tap(chat, "north", "/refit hq1 buy sure_cover")
    chat.do("north", "/refit HQ1 buy Sure spotting")
    tap(chat, "north", "/undo")

    company = chat.table().game.state.campaign.company
    assert (company.member("hq1").skills, company.points[0]) == (["sure_cover"], 10 - 1 - 1)
    assert chat.panel("north").picture


@pytest.mark.parametrize(("friends", "advice"), [((), "/refit done"), (("south",), "/refit ready")])
def test_only_a_commander_who_has_leaders_waits_for_them_or_shares_out(friends, advice):  # F-CAM-14
    chat = second_mission(*friends)
    chat.do("north", "/refit clear")

    options = chat.do("north", "/options").data["options"]

    for advised in ("/refit suggest", advice):
        assert chat.do("north", "/hint").messages[0].buttons[0].command == advised
        chat.do("north", advised)
    assert ("/refit ready" in options, "/refit share 1 1" in options) == (bool(friends), bool(friends))


@pytest.mark.parametrize(
    "typed", ["/move 1/1 1.1", "/order hq1 activate", "/setup hq1 0.1", "/why", "/map reach"]
)
def test_what_needs_units_on_the_map_waits_for_the_company_to_be_settled(typed):  # F-CAM-2
    chat = Chat()
    chat.do("north", "/campaign", file=SKIRMISH)

    chat.refused("north", typed, because="F-CAM-2")


@pytest.mark.wording
@pytest.mark.parametrize(
    ("change", "told"),
    [
        ("hq1 buy luck", "sure_cover"),
        ("1/1 buy sure_cover", "Only an HQ"),
        ("1/1 add green", "spare step"),
        ("hq1 remove green", "HQ's never"),
        ("1/1 all_reserve", "whole company"),
    ],
)
def test_a_change_that_is_refused_is_given_its_own_reason(change, told):  # F-CAM-2 F-CAM-5 F-CAM-13
    chat = second_mission()
    chat.do("north", "/refit clear")

    reply = chat.send("north", f"/refit {change}")

    assert not reply.ok and told in reply.messages[0].text


def test_a_skill_is_used_by_buttons():  # F-CAM-5
    chat = second_mission()
    for command in ("clear", "co buy initiative", "done"):
        chat.do("north", f"/refit {command}")
    chat.do("north", "/start_game")
    while chat.game["phase"] != "3.3.2d":
        commands = [button.command for button in chat.panel("north").buttons]
        tap(chat, "north", next((each for each in commands if each in ("/end", "/pass")), commands[0]))
    commands = chat.game["commands"]

    assert tap(chat, "north", "/skill co initiative").game["commands"] == commands + 1


def test_a_leader_names_his_own_units_and_the_name_stays_text():  # F-CAM-14
    chat = second_mission("south")

    chat.do("south", "/roster 1/1 {Old} <b>Guard")
    chat.refused("south", "/roster 1/2 Mine", because="F-CAM-14")
    chat.refused("south", f"/roster 1/1 {'x' * 21}", because="F-CAM-14")
    chat.refused("east", "/roster 1/1 Mine")
    chat.do("north", "/campaign resign yes"), chat.send("south", "/agree yes"), chat.wait()

    diary = chat.do("east", "/campaign diary").messages[0].file.data.decode()
    assert tells(diary, "1/1", "{Old} <b>Guard") and "Nobody came." in diary


@pytest.mark.parametrize("language", ["en", "it"])
def test_every_menu_between_missions_opens(language):
    chat = second_mission("south")
    chat.do("north", f"/language {language}")
    chat.do("north", "/refit clear")
    seen, waiting = set(), ["/turn"]

    while waiting:
        panel = chat.do("north", waiting.pop()).messages[0]
        assert len(panel.text) <= 900 and all(len(button.label) <= 45 for button in panel.buttons)
        menus = {each.command for each in panel.buttons if each.command.startswith("/turn ")} - seen
        seen |= menus
        waiting += [menu for menu in menus if "p2" not in menu]

    assert {"/turn share p1", "/turn units p1 hq1 buy"} <= seen


def test_only_a_campaign_has_a_roster():
    chat = Chat()
    chat.do("north", "/new fof first-steps")

    chat.refused("north", "/roster", because="no-campaign")


def play_by_buttons(chat, choose):
    holder = None
    while not (game := chat.game)["series"]["over"]:
        name = game["waiting_for"][0]
        buttons = chat.panel(name).buttons if holder == (name, game["over"]) else ()
        if buttons:
            reply = chat.press(name, buttons[choose([button.command for button in buttons])])
        else:
            reply = chat.press(
                name, next(each for each in buttons_of(chat.public[-1]) if each.command == "/turn")
            )
        assert reply.ok, reply.messages[0].text
        holder = name, reply.game["over"]
        chat.wait()


def test_the_long_campaign_is_played_to_its_end_by_buttons():
    """The player is in a hurry: he gives an order now and then, and otherwise ends every impulse."""
    chat, chooser = Chat(), random.Random(1)
    chat.do("north", "/campaign")
    tap(chat, "north", "/campaign road-to-the-river")

    def choose(commands):
        ending = [place for place, command in enumerate(commands) if command in ("/end", "/pass")]
        if commands[0] == "/refit done":
            return 0
        return ending[0] if ending and chooser.random() < 0.93 else favourite(commands, chooser)

    play_by_buttons(chat, choose)

    assert chat.game["series"]["stage"] == 7 and chat.game["series"]["winner"] in ("us", "enemy")
    diary = chat.press("north", "/campaign diary").messages[0].file.data.decode()
    assert all(f"\n{number}. " in diary for number in range(1, 8))


@pytest.mark.wording
def test_the_working_of_a_failed_attempt_tells_nothing_of_the_enemy_that_stays():  # F-GEN-5 F-CAM-6
    def log_after(attempts):
        chat = Chat()
        chat.do("north", "/campaign", file=AMBUSH.format(attempts=attempts))
        for command in ("/refit done", "/start_game"):
            chat.do("north", command)
        while not chat.game["over"]:
            if not chat.send("north", "/move 1/1 1.1").ok:
                commands = [button.command for button in chat.do("north", "/turn").messages[0].buttons]
                chat.do("north", next((each for each in commands if each in ("/end", "/pass")), commands[0]))
        return chat.do("north", "/mission_log download").messages[0].file.data.decode()

    assert log_after(attempts=2).count("Sniper") < log_after(attempts=1).count("Sniper")


@pytest.mark.wording
def test_a_patrols_briefing_names_its_own_line():  # F-MIS-4
    chat = Chat()
    chat.do("north", "/new fof", file='name = "far"\ntype = "patrol"\nmap.line_row = 2')

    assert any("back to row 2" in message.text for message in chat.public)
