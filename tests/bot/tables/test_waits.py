import pytest

from tests.bot.chat_table import Chat
from tests.bot.toy_game import play_turn


@pytest.fixture
def relay(toy):
    """North and east (red) against south and west, with a limit of one hour. The turns go in that round."""
    chat = Chat()
    chat.do("north", "/new toy relay limit=1h")
    for name in ("south", "east", "west"):
        chat.do(name, "/join")
    return chat


def pinged(chat):
    return [person.name for person in chat.public[-1].mentions]


def test_a_vanished_teammate_is_waited_for_once_and_then_his_team_is_called(relay):
    relay.wait(1)
    for name in ("east", "south", "east", "west"):
        play_turn(relay, name)

    assert pinged(relay) == ["north", "east"]
    relay.do("east", "/choose ruby")
    relay.do("north", "/move A 3")
    relay.refused("east", "/end", because="not-your-move")


def test_a_shared_seat_calls_the_team(relay):
    relay.do("west", "/seat share")
    for name in ("north", "south", "east"):
        play_turn(relay, name)
    assert pinged(relay) == ["west", "south"]


def test_a_player_who_comes_back_is_no_longer_replaced(relay):
    relay.wait(1)
    relay.press("south", "/seat replace")
    relay.do("north", "/choose ruby")
    relay.refused("centre", "/join red", because="seat-taken")


def test_a_pause_does_not_bring_an_absent_player_back(relay):
    relay.wait(1)
    relay.do("south", "/pause")
    play_turn(relay, "east")


def test_an_absent_teammate_holds_up_no_vote_but_an_absent_opponent_does(relay):
    relay.wait(1)
    relay.do("east", "/adjust red 3")
    assert pinged(relay) == ["south", "west"]
    relay.do("south", "/adjust blue 3")
    assert "north" in pinged(relay)


def test_the_ways_on_stay_in_the_menu(relay):
    relay.wait(1)
    assert "/seat replace red" in [b.command for b in relay.do("south", "/more").messages[0].buttons]


def test_a_reminder_leaves_the_buttons_on_an_offered_seat(race):
    race.do("north", "/seat give")
    race.wait(12)
    offer, reminder = (sent.outgoing for sent in race.sent[-2:])
    assert offer.message.buttons[0].command == "/join red" and offer.slot != reminder.slot


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_proposer_whose_move_it_is_hears_the_answer(race, answer):
    race.do("north", "/adjust red 7")
    race.do("south", f"/agree {answer}")
    assert pinged(race) == ["north"]


def test_a_leader_who_came_too_late_is_called_again_in_the_same_turn():
    chat = Chat()
    chat.do("north", "/new fof", file='name = "drill"\ntype = "offensive"\nmap = { columns = 3, rows = 2 }\n')
    chat.do("south", "/join plt1")
    chat.do("east", "/join plt2")
    chat.do("north", "/start_game")
    while "south" not in chat.game["waiting_for"]:
        chat.do("north", "/end")
    assert {"south", "east"} <= set(pinged(chat))

    chat.do("south", "/impulse hq1")
    chat.do("east", "/turn")
    chat.do("south", "/end")

    assert pinged(chat) == ["east", "north"]  # the third platoon is the commander's


def test_waiting_for_a_forgotten_player_sets_no_timer_that_rings_for_ever(race):
    race.do("north", "/forget yes")
    race.do("south", "/seat wait red")
    assert all(wait.absent for wait in race.table().record.waits.values())


def test_the_teammate_of_an_absent_player_is_reminded_in_his_place(relay):
    relay.do("north", "/limit off")
    for name in ("south", "east", "west"):
        relay.do(name, "/agree")
    relay.do("north", "/forget yes")
    relay.wait(12)
    assert relay.sent[-1].outgoing.slot.startswith("reminder") and pinged(relay) == ["east"]
