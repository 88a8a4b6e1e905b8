"""What goes on from one game of a series to the next, and what a player cannot escape between them."""

import pytest

from bot.store.old_games import remove_some
from tests.bot.chat_table import commands_of
from tests.bot.club import Club


@pytest.fixture
def club():
    return Club()


@pytest.fixture
def company(club):
    club.do("ann", "/campaign green-company pace=together")
    club.do("bob", "/join plt1")
    club.do("cy", "/join plt2")
    return club


def match(club, terms=""):
    club.do("ann", f"/challenge @bob standoff side=allies match=yes {terms}")
    club.do("bob", "/agree yes")


def resign(club, *names):
    for name in names:
        club.do(name, "/resign")
    club.wait()


def test_standing_orders_follow_their_player_to_the_other_side(club):
    match(club)
    club.do("bob", "/standing retreat far")
    resign(club, "ann")

    assert club.game["players"] == {"allies": "bob", "axis": "ann"}
    assert club.table().record.standing == {"allies": {"retreat": "far"}}


def test_a_seat_lent_to_the_computer_is_still_the_lenders_in_the_second_game(club):
    match(club)
    club.do("bob", "/seat computer")
    resign(club, "ann")
    assert [game["id"] for game in club.do("bob", "/games").data["games"]] == [club.table().id]
    club.do("ann", "/cancel")
    assert not club.game["over"]
    resign(club, "ann")

    assert club.game["series"]["winner"] == "bob" and "computer" not in club.public[-1].text
    assert club.record() == {"bob": (2, 0, 0), "ann": (0, 2, 0)}


def test_a_friend_who_takes_over_a_match_does_not_take_its_losses(club):
    match(club)
    club.do("bob", "/seat give @cy")
    club.do("cy", "/join")
    resign(club, "cy")
    resign(club, "cy")

    assert club.record() == {"ann": (2, 0, 0), "bob": (0, 2, 0)}


def test_a_rematch_is_offered_to_the_lender_and_not_to_the_computer(club):
    club.do("ann", "/new standoff opponent=@bob")
    club.do("bob", "/seat computer")
    resign(club, "ann")
    club.do("ann", "/rematch")

    assert club.game["players"] == {"allies": "bob", "axis": "ann"}
    assert club.table().record.unaccepted == ["allies"]


def test_someone_who_never_accepted_a_campaign_gets_none_of_its_results(toy, club):
    club.do("ann", "/campaign tour opponent=@bob")
    club.do("boss", "/seat computer blue", admin=True)
    resign(club, "ann")
    resign(club, "ann")

    assert club.game["series"]["over"] and "bob" not in club.record()


def test_a_leader_keeps_his_orders_and_takes_back_his_platoon_in_the_next_mission(company):
    company.do("bob", "/standing exhort never")
    company.do("bob", "/seat share")
    company.do("cy", "/seat computer")
    resign(company, "ann", "bob")
    company.do("cy", "/agree yes")
    company.wait()
    record = company.table().record

    assert company.game["series"]["stage"] == 2
    assert (record.standing["plt1"], record.shared) == ({"exhort": "never"}, ["plt1"])
    company.refused("dan", "/join plt2", because="seat-taken")
    company.do("cy", "/join")
    assert company.game["players"] == {"co": "ann", "plt1": "bob", "plt2": "cy"}


def test_a_lender_who_stays_out_of_the_next_mission_holds_nothing_up_and_can_be_forgotten(company):
    company.do("cy", "/seat computer")
    resign(company, "ann", "bob")
    company.do("cy", "/agree yes")
    company.wait()
    resign(company, "ann", "bob")
    assert company.game["series"]["stage"] == 3

    company.do("cy", "/forget yes")
    assert "terminal:cy" not in company.stored()


def test_the_host_cannot_close_a_shared_campaign_alone_between_two_missions(company):
    resign(company, "ann", "bob", "cy")
    company.do("ann", "/cancel")
    company.do("bob", "/cancel")
    assert not company.game["series"]["over"]

    company.do("cy", "/cancel")
    assert company.game is None


@pytest.mark.parametrize(
    "slip", [{"text": "/cancel", "one_touch": True}, {"text": "/new standoff replace=yes"}]
)
def test_no_slip_closes_a_campaign_between_two_missions(club, slip):
    club.do("ann", "/campaign green-company")
    resign(club, "ann")
    club.send("ann", **slip)
    club.wait()

    assert (club.game["series"]["stage"], club.game["series"]["over"]) == (2, False)


def test_the_commander_starts_a_campaigns_mission_as_any_other(company):
    resign(company, "ann", "bob", "cy")
    company.refused("bob", "/start_game")
    company.do("ann", "/start_game")

    assert company.game["phase"] != "setup"


def test_a_campaign_that_is_given_up_stays_at_the_stage_that_it_reached(club):
    club.do("ann", "/campaign green-company")
    club.do("ann", "/campaign resign yes")
    club.wait()

    assert (club.game["series"]["stage"], club.game["series"]["over"]) == (1, True)


@pytest.mark.parametrize("games_lost", [0, 1])
def test_being_forgotten_does_not_take_a_rated_match_from_the_opponent(club, games_lost):
    match(club, "rated=yes")
    resign(club, *["bob"] * games_lost)
    club.do("bob", "/forget yes")
    club.wait()

    assert club.game["series"]["winner"] == "ann"
    assert list(club.ratings()) == ["ann"] and club.ratings()["ann"] > 1500


def test_a_campaign_that_is_named_as_a_scenario_is_offered_by_its_own_command(club):
    club.refused("ann", "/new green company", because="other-kind")
    assert commands_of(club.panel("ann")) == ["/campaign green-company side=ask"]
    club.refused("ann", "/campaign first-steps", because="other-kind")
    assert commands_of(club.panel("ann")) == ["/new first-steps side=ask"]


def test_a_tournaments_mission_does_not_give_way_to_another_game(club):
    club.tournament("same-mission", ["ann", "bob"])
    club.refused("ann", "/new standoff replace=yes", place=club.tables("ann")[0], because="place-busy")


def test_a_name_is_forgotten_in_the_threads_of_games_that_were_removed(club):
    club.tournament("round-robin standoff", ["ann", "bob", "cy"])
    club.play_out(["ann", "bob", "cy"])
    club.do("ann", "/new standoff")
    after = 0
    while after is not None:
        after, _ = club.database.run(lambda tx, after=after: remove_some(tx.connection, after, club.now + 1))
    club.do("bob", "/forget yes")

    assert "bob" not in club.stored()


@pytest.mark.wording
def test_the_club_names_our_scenarios_in_its_own_language(club):
    club.do("ann", "/new white-hospital opponent=@bob")
    resign(club, "bob")
    club.do("ann", "/language it")

    for command in ("/club history", "/club player"):
        assert "L'ospedale bianco" in club.do("ann", command).messages[0].text


def test_a_rematch_is_offered_only_where_it_can_be_played(club):
    def offers():
        return sum("/rematch" in commands_of(message) for message in club.public)

    match(club)
    resign(club, "bob")
    assert offers() == 0
    resign(club, "bob")
    assert offers() == 1

    club.do("ann", "/campaign green-company")
    resign(club, "ann")
    assert offers() == 1
    club.do("ann", "/campaign resign yes")
    club.wait()
    assert offers() == 2 and club.press("ann", "/rematch").ok
    assert (club.game["series"]["stage"], club.game["series"]["over"]) == (1, False)
