"""The frame of a campaign, with the toy game's. Each real game's campaign rules have tests of their own."""

import json

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from tests.bot.chat_table import Chat, tells

COURSE = '[course]\nname = "Uphill"\nseats = ["red", "blue"]\ngoal = {goal}\n'
OWN_TOUR = 'name = "Hills"\ncourses = ["sprint", "uphill"]\n'


@pytest.fixture
def tour(toy, database_url):
    chat = Chat(database_url)
    chat.do("north", "/campaign tour opponent=south")
    return chat


def resign(chat, name):
    chat.do(name, "/resign")
    chat.wait()


def test_each_game_opens_the_next_with_what_is_carried_in_and_nobody_changes_side(tour):
    assert tour.game["series"] == {
        "kind": "campaign",
        "name": "The Tour",
        "stage": 1,
        "over": False,
        "winner": None,
    }
    resign(tour, "south")
    tour.restart()

    assert tour.game["players"] == {"red": "north", "blue": "south"} and tour.game["waiting_for"] == ["north"]
    assert (tour.game["series"]["stage"], tour.table().game.state.course.goal) == (2, 11)
    resign(tour, "north")
    # Each resignation gave the other side the race's goal: 10, then 11.
    assert tour.game["series"] == {
        "kind": "campaign",
        "name": "The Tour",
        "stage": 2,
        "over": True,
        "winner": "blue",
    }
    assert tour.press("east", "/campaign diary").messages[0].file.data == b"{'red': 10, 'blue': 11}"


def test_resigning_the_campaign_asks_first_and_ends_it(tour):  # C-SCO-7
    tour.do("north", "/campaign")
    tour.press("north", "/campaign resign")
    assert not tour.game["over"]
    tour.press("north", "/campaign resign yes")
    tour.wait()

    assert tour.game["over"] and tour.game["series"]["winner"] == "blue"


def test_closing_a_game_closes_its_campaign_and_frees_the_place(tour):
    tour.do("east", "/cancel", admin=True)
    tour.do("east", "/new toy sprint")

    assert tour.game["series"] is None


def test_played_again_the_sides_are_swapped_and_both_runs_are_added(tour):  # C-SCO-8
    for name in ("south", "north"):
        resign(tour, name)
    tour.do("north", "/rematch")
    assert tour.game["players"] == {"red": "south", "blue": "north"} and tour.game["series"]["stage"] == 1
    for name in ("south", "south"):
        resign(tour, name)

    # North had 10, and now has 10 and 11. South had 11.
    assert tells(tour.public[-1].text, "Blue", 31, 11)


def test_whoever_resigns_either_campaign_cannot_win_over_both(tour):  # C-SCO-8
    for name in ("south", "south"):
        resign(tour, name)
    tour.do("north", "/rematch")
    tour.do("north", "/campaign resign yes")
    tour.wait()

    # North had 10 and 11, and south is now given the first race's 10.
    assert tells(tour.public[-1].text, 21, 10) and not tells(tour.public[-1].text, "Blue")
    assert (tour.game["series"]["stage"], tour.game["series"]["winner"]) == (1, "red")


def test_a_teammate_who_has_lent_his_seat_is_asked_before_the_campaign_is_resigned(toy):
    chat = Chat()
    chat.do("north", "/campaign opponent=south", file='name = "Relays"\ncourses = ["relay", "relay"]\n')
    for command in ("/join red2", "/start_game", "/seat computer"):
        chat.do("east", command)

    chat.do("north", "/campaign resign yes")
    assert not chat.game["over"]
    chat.do("east", "/agree yes")
    assert chat.game["over"]


def test_the_list_opens_one_by_buttons(toy):
    chat = Chat()
    assert {"name": "The Tour", "ruleset": "toy", "id": "tour"} in chat.do("north", "/campaign").data[
        "campaigns"
    ]
    chat.press("north", "/campaign tour")
    chat.press("north", "/campaign tour side=blue")
    chat.press("south", "/join")

    assert chat.game["players"] == {"red": "south", "blue": "north"} and chat.game["series"]["stage"] == 1


def test_an_uploaded_campaign_keeps_its_own_copy_of_the_scenarios_that_it_names(toy):
    chat = Chat()
    chat.refused("north", "/campaign", file=OWN_TOUR, because="unknown-name")
    chat.do("north", "/scenarios", file=COURSE.format(goal=50))
    chat.do("north", "/campaign opponent=south", file=OWN_TOUR)
    chat.do("north", "/scenarios", file=COURSE.format(goal=70))
    chat.do("north", "/scenarios delete hills")
    resign(chat, "south")

    assert chat.table().game.state.course.goal == 51


def test_on_the_command_line_a_campaign_names_the_files_beside_it(toy, tmp_path):
    (tour := tmp_path / "hills.toml").write_text(OWN_TOUR)
    assert CliRunner().invoke(app, ["scenario", "check", str(tour)]).exit_code == 1
    (tmp_path / "uphill.toml").write_text(COURSE.format(goal=1))
    assert CliRunner().invoke(app, ["scenario", "check", str(tour)]).exit_code == 0

    played = CliRunner().invoke(
        app, ["selfplay", "toy", "--campaign", str(tour), "--games", "3", "--agents", "computer"]
    )
    totals = json.loads(played.stdout.splitlines()[-1])
    assert (totals["games"], totals["finished"], sum(totals["wins"].values())) == (3, 3, 3)
