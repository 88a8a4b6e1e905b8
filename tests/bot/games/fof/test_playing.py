"""Missions played through the chat, as players would."""

import random
from collections import Counter

import pytest

from bot.adapters.terminal.chat import TerminalChat
from bot.adapters.terminal.json_lines import as_json
from bot.adapters.terminal.picture_folder import PictureFolder
from tests.bot.chat_table import Chat
from tests.bot.games.fof.playing import COMPANY, FOUR, MOST_TAPS, SMALL, begun, favourite, opened, taps


def labels(message):
    return [button.label for button in message.buttons]


@pytest.mark.parametrize("kind", SMALL)
def test_each_type_of_mission_is_played_to_its_end_by_buttons_on_the_terminal_table(kind, tmp_path):
    (tmp_path / "mission.toml").write_text(SMALL[kind])
    chat, chooser = Chat(seed=3), random.Random(3)
    table = TerminalChat(chat.service, "table", PictureFolder(tmp_path / "pictures"))

    answer = table.send("north", f"/new fof {tmp_path / 'mission.toml'}")
    phases = set()
    for tap in range(MOST_TAPS):
        if answer.game["over"]:
            break
        phases.add(answer.game["phase"])
        buttons = next(shown for shown in answer.shown if shown.to == "north").message.buttons
        commands = [button.command for button in buttons]
        # Each tap draws a picture, so after the first orders he only ends his impulses.
        hurried = tap > 12 and "/end" in commands
        answer = table.press(
            "north", buttons[commands.index("/end") if hurried else favourite(commands, chooser)]
        )
        assert answer.ok, answer.shown[0].message.text

    answer = as_json(answer)
    ending = answer["messages"][-1]
    assert ending["to"] is None and ending["images"] and "Commands drawn" in ending["text"]
    assert answer["game"]["winner"] in ("us", "enemy")
    assert {"setup", "3.3.1b", "3.3.2d"} <= phases


def test_a_turn_of_four_players_posts_at_most_four_messages():
    chat = begun(COMPANY, FOUR, seed=2)
    posted, turn, before = Counter(), 1, len(chat.public)

    for reply in taps(chat, seed=2):
        # The report that opens a turn counts with the turn that it closes.
        posted[turn] += len(chat.public) - before
        if reply.game["turn"] == turn and len(chat.public) > before:
            # Telling a leader that his HQ has fallen calls nobody to play, and comes on top (F-PACE-5).
            told = {person.name for person in chat.public[-1].mentions}
            posted[turn] -= bool(told) and told.isdisjoint(reply.game["waiting_for"])
        turn, before = reply.game["turn"], len(chat.public)
        if turn > 3:
            break

    assert len(posted) == 3
    assert 1 <= min(posted.values()) <= max(posted.values()) <= 4


def test_vehicle_orders_add_a_fifth_message_when_another_player_gives_them():  # F-3.6
    chat = begun(COMPANY + '[us]\nattached = [{ kind = "m4", platoon = 1 }]\n', FOUR, seed=2)
    before = len(chat.public)

    chat.do("north", "/order hq1 activate")
    chat.do("north", "/end")
    chat.do("south", "/order tank1 ready")
    while (game := chat.game)["turn"] == 1:
        name = game["waiting_for"][0]
        options = chat.do(name, "/options").data["options"]
        chat.do(name, next(typed for typed in options if typed.startswith(("/end", "/pass", "/impulse"))))

    posted = chat.public[before:]
    assert [sorted(person.name for person in message.mentions) for message in posted] == [
        ["south"],
        ["east", "west"],
        ["north"],
        ["south"],
        ["north"],
    ]
    assert "Vehicles" in posted[3].title and "Turn 2" in posted[4].title


def test_one_tap_takes_the_suggested_set_up():
    chat = opened(COMPANY)
    chat.press("north", "Take turn")

    assert labels(chat.panel("north"))[0].startswith("Start the mission")
    assert chat.press("north", "Start the mission").game["phase"] == "3.3.1b"


def test_a_typed_change_of_set_up_opens_its_own_part():
    chat = opened(COMPANY)

    chat.do("north", "/setup Light MG 1 at 0.4")
    chat.do("north", "/setup signals red star flare move to the signal")
    reply = chat.do("north", "/setup controls casualty collection point 1.4")

    assert next(unit["at"] for unit in reply.game["units"] if unit["name"] == "mg1") == "0.4"
    assert "Casualty collection point: 1.4" in reply.messages[0].text
    assert "Red star flare: Move to the signal" in chat.do("north", "/setup signals").messages[0].text


def test_a_leader_changes_only_his_own_set_up_and_nobody_does_after_the_start():  # F-PACE-2
    chat = opened(COMPANY, FOUR)

    chat.refused("south", "/setup hq2 at 0.4", because="F-PACE-2")
    chat.do("north", "/start_game")
    chat.refused("north", "/setup hq1 at 0.4", because="set-up-fixed")


def test_the_commanders_panel_shows_commands_contact_and_activation_in_one_tap():
    chat = begun(COMPANY)
    panel = chat.panel("north")

    assert panel.title.endswith("CO's impulse")
    assert "Commands left:" in panel.text and "In communication: XO" in panel.text
    assert labels(panel)[:3] == ["HQ1: Activate ①", "HQ2: Activate ①", "HQ3: Activate ①"]
    assert panel.buttons[-1].command == "/end"
    assert "Why not?" in [button.label for button in panel.navigation]


def test_an_order_shows_its_cost_and_chance():
    chat = begun(SMALL["defensive"])
    chat.do("north", "/order hq1 activate")
    chat.do("north", "/end")

    chat.do("north", "/turn 1/1")
    by_command = {button.command: button.label for button in chat.panel("north").buttons}
    chat.do("north", "/turn")

    assert by_command["/turn 1/1 move"] == "Move ① ▸"
    assert "Move the platoon ② ▸" in labels(chat.panel("north"))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("/move co 2.2", "F-MOV-1"),
        ("/order 1/1 move 1.1", "F-COM"),
        ("/order co seek cover", "F-MOV-5"),
        ("/order co spot 9.9", "no card at 9.9"),
        ("/order fo1 call 1.2", "F-IND-1"),
        ("/order co dance", 'no order "dance"'),
        ("/move nobody 1.1", 'no unit "nobody"'),
        ("/move co yonder", "is not a card"),
        ("/move 0.2 1.2", "Name the unit"),
        ("/impulse hq1", "F-3.3s"),
    ],
)
def test_an_illegal_order_spends_no_command_and_draws_no_card(typed, reason, company):  # F-OPEN-23
    before = company.table().stored

    assert reason in company.refused("north", typed)

    after = company.table().stored
    assert (after.snapshot, after.counter) == (before.snapshot, before.counter)


@pytest.fixture(scope="module")
def company():
    return begun(COMPANY)


def test_why_not_gives_the_reason_and_its_rule(company):
    company.do("north", "/why")
    first = company.panel("north").buttons[0]

    assert "(F-COM-" in company.press("north", first).messages[0].text
    assert "Seek cover: " in company.do("north", "/why company hq").messages[0].text


def test_sight_is_asked_for_with_buttons_and_answered_with_its_reason(company):
    company.do("north", "/los")
    all_round = company.press("north", "/los 1.1")

    assert {"1.2", "2.1", "2.2"} <= set(all_round.data["seen"])
    assert company.do("north", "/los 1.1 2.2").data["sight"] is True
    crooked = company.do("north", "/los 1.1 3.2")
    assert crooked.data["sight"] is False and "F-LOS-1" in crooked.messages[0].text
    assert "no card 9.9" in company.refused("north", "/los 1.1 9.9")


def test_every_view_has_a_text_twin_and_a_picture_that_draws(company):
    everything = company.do("north", "/map text").messages[0].text
    tags = [unit["name"].upper() for unit in company.game["units"]]

    assert all(f"{tag} (" in everything for tag in tags)
    for typed, word in (("/map", "HQ3"), ("/map co", "First Sergeant"), ("/hand", "HQ3"), ("/los 1.1", "CO")):
        picture = company.do("north", typed).messages[0].picture
        assert word in picture.alt and picture.encoded().startswith(b"\xff\xd8")


@pytest.fixture(scope="module")
def finished():
    title = 'title = "<b>{turn}</b> *raid* @everyone"\n'
    chat = begun(title + SMALL["offensive"], seed=3)
    for _ in taps(chat, seed=3):
        pass
    return chat


def test_details_open_where_the_news_begins_and_page_through_the_mission(finished):
    report = next(message for message in finished.public if "Turn 2" in message.title)
    page = finished.press("north", report.navigation[0]).messages[0]

    assert page.title.startswith("Details of turn 1") and page.text.startswith("— 3.3")
    page, text = finished.do("north", "/details 1").messages[0], ""
    while later := [button for button in page.navigation if button.label.startswith("Later")]:
        text += page.text
        page = finished.press("north", later[0]).messages[0]
    assert page.title.startswith(f"Details of turn {finished.game['turn']}")
    assert "Activated commands" in text and "NCM" in text and "(#" in text
    finished.refused("north", "/details 99", because="no-such-turn")


def test_the_mission_log_is_shown_and_downloaded_with_the_players_own_words(finished):  # F-LOG-1
    shown = finished.do("north", "/mission_log").messages[0]
    file = finished.press("north", "Download").messages[0].file
    text = file.data.decode()

    assert "— Contacts —" in shown.text and file.name == "mission-log.txt"
    assert text.startswith("<b>{turn}</b> *raid* @everyone\n")
    for part in ("— Roster —", "— Losses, in steps —", "— Fire missions left —", "===== Turn 2 =====", "▸ "):
        assert part in text


def test_a_tip_is_shown_with_its_section_and_cut_to_fit():
    tips = f'tips = [{{ phase = "3.3.1b", text = "Activate a platoon. {"Go on. " * 100}" }}]\n'
    chat = opened(tips + COMPANY)

    assert "Activate a platoon" not in chat.do("north", "/turn").messages[0].text
    panel = chat.do("north", "/start_game").messages[0]
    assert "💡 Activate a platoon" in panel.text and len(panel.text) <= 900


def test_the_game_object_has_the_phase_and_the_units(company):
    game = company.game

    assert (game["ruleset"], game["phase"], game["turn"]) == ("fof", "3.3.1b", 1) and "medals" not in game
    assert {"name": "1/1", "at": "0.1", "side": "us", "type": "squad", "steps": 3}.items() <= next(
        unit for unit in game["units"] if unit["name"] == "1/1"
    ).items()


def test_a_leader_queues_orders_from_a_menu_of_his_own_units():
    chat = begun(COMPANY, ("north", "south"))

    commands = [button.command for button in chat.do("south", "/queue").messages[0].buttons]

    assert any(command.startswith("/queue at 1/1") for command in commands)


def test_a_refusal_names_units_as_their_counters_do():  # F-COM-1
    chat = begun(COMPANY)

    assert chat.refused("north", "/move mg1 1.1").startswith("MG1 is not in the same area as CO,")


def test_no_page_of_the_mission_log_ends_with_a_heading(monkeypatch):
    monkeypatch.setattr("bot.commands.fof.play.PAGE_LENGTH", 1)
    chat = begun(SMALL["offensive"])

    pages = [chat.do("north", f"/mission_log page={page}").messages[0].text for page in range(1, 12)]

    assert any(page.startswith("— Roster —\n") for page in pages)
    assert not any(page.endswith("—") for page in pages)


def test_a_tip_leaves_the_panel_at_the_first_order_and_stays_in_the_status():
    chat = begun('tips = [{ phase = "3.3.1b", text = "Activate a platoon." }]\n' + COMPANY)

    assert "💡" not in chat.do("north", "/order hq1 activate").messages[0].text
    assert "💡 Activate a platoon." in chat.do("north", "/status").messages[0].text
    assert "💡 Activate a platoon." in chat.do("north", "/undo").messages[0].text


def test_a_lost_mission_is_announced_once():
    chat = begun(SMALL["offensive"])
    while not chat.game["over"]:
        chat.do("north", "/end")

    last = chat.public[-1]
    assert last.text.startswith("Time has run out. Score: 0.")
    for message in (
        last,
        *(chat.do("north", command).messages[0] for command in ("/turn", "/status", "/since")),
    ):
        told = f"{message.title}\n{message.text}"
        assert told.count("failed") == 1 and "Victory" not in told


def test_catching_up_offers_the_details():
    chat = begun(SMALL["offensive"])
    while chat.game["turn"] == 1:
        chat.do("north", "/end")

    assert "Details" in labels(chat.do("south", "/since").messages[0])
