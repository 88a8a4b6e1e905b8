import pytest

from bot.chat import Place
from tests.bot.chat_table import Chat, tells
from tests.bot.toy_game import play_turn

pytestmark = pytest.mark.usefixtures("toy")

PRIVATE = Place("terminal", "north", private=True)


def commands(reply):
    return [button.command for button in reply.messages[0].buttons]


@pytest.mark.parametrize(
    ("opening", "name"),
    [
        (["/new toy marathon"], "north"),
        (["/new toy marathon side=blue opponent=south"], "north"),
        (["/new toy marathon opponent=south", "/resign"], "east"),
    ],
    ids=["in the lobby", "before his first move", "an onlooker at the end"],
)
def test_no_button_of_the_menu_leads_to_a_refusal(opening, name):
    chat = Chat()
    for command in opening:
        chat.do("north", command)
    for button in chat.do(name, "/more").messages[0].buttons:
        assert chat.press(name, button).ok, button


def test_a_doubled_tap_undoes_one_roll():
    chat = Chat()
    chat.do("north", "/new toy marathon opponent=north")
    for _ in range(2):
        play_turn(chat, "north")
    chat.do("north", "/more")
    undo = chat.button("north", "/undo roll")
    assert [chat.press("north", undo).ok for _ in range(2)] == [True, False]


def test_the_last_human_is_not_offered_the_computer():
    chat = Chat()
    chat.do("north", "/new toy marathon opponent=computer")
    assert commands(chat.do("north", "/seat")) == ["/seat give"]


def test_a_seat_lent_to_the_computer_is_taken_back_by_buttons_in_private(race):
    menu = race.button("north", "/more")
    race.press("north", menu, place=PRIVATE)
    assert commands(race.do("north", "/seat computer", place=PRIVATE)) == ["/join red"]
    race.press("north", menu, place=PRIVATE)
    assert race.press("north", "/join red", place=PRIVATE).ok
    assert race.game["players"]["red"] == "north"


def test_a_seat_given_to_the_computer_is_played_by_it_at_once(race):
    assert "Red" in race.do("north", "/seat give Computer").messages[0].text
    assert race.game["players"]["red"] == "computer"


def test_whoever_played_both_sides_can_take_either_back():
    chat = Chat()
    chat.do("north", "/new toy marathon opponent=north")
    chat.do("north", "/seat computer blue")
    chat.do("north", "/join blue")


def test_statistics_opened_in_private_are_those_of_the_group(toy):
    race = Chat(seed=None)
    race.do("north", "/new toy marathon opponent=south")
    race.do("south", "/resign")
    race.press("north", "/more", place=PRIVATE)
    assert tells(race.press("north", "/stats", place=PRIVATE).messages[0].text, "north", 1, 0, 0)


def test_an_overlord_player_alone_on_his_side_has_the_standing_orders_of_all_its_seats():
    scenario = """
    name = "Wide"
    board = "overlord"
    medals = 1
    cards = { allies = 5, axis = 5 }
    units = [
      { at = "A1", side = "allies", type = "infantry" },
      { at = "A9", side = "axis", type = "infantry" },
    ]
    """
    chat = Chat()
    chat.do("north", "/new m44 opponent=computer", file=scenario)
    assert {"/standing ambush", "/standing retreat"} <= set(commands(chat.do("north", "/standing")))
    chat.do("north", "/standing retreat ask")
    assert list(chat.table().record.standing.values()).count({"retreat": "ask"}) == 3
