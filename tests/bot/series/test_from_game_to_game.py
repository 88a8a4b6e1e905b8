"""What goes on from one game of a series to the next, and what a player cannot escape between them."""

import pytest

from bot.chat import Place
from bot.store.old_games import remove_some
from tests.bot.chat_table import commands_of, tells
from tests.bot.club import Club

GROUP, PRIVATE = Place("telegram", "-100", community="-100"), Place("telegram", "ann", private=True)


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
    "slip",
    [{"text": "/cancel"}, {"text": "/cancel", "one_touch": True}, {"text": "/new standoff replace=yes"}],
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


@pytest.mark.parametrize(("name", "admin"), [("ann", False), ("boss", True)])
def test_a_campaign_is_closed_only_when_that_is_confirmed(toy, club, name, admin):
    club.do("ann", "/campaign tour opponent=computer")
    resign(club, "ann")
    club.do(name, "/cancel", admin=admin)
    assert not club.game["over"]

    assert club.press(name, "/cancel yes", admin=admin).ok and club.table().over


@pytest.fixture
def after_one_battle(toy):
    """Ann has the first battle's last panel in her private chat, and the second battle has opened."""
    club = Club(place=GROUP)
    club.do("ann", "/campaign tour")
    club.do("bob", "/join")
    club.do("ann", "1/turn", pressed=True, place=PRIVATE)
    resign(club, "bob")
    club.do("ann", "1/turn", pressed=True, place=PRIVATE)
    return club


def games_behind(reply):
    return {button.guard.game for button in (*reply.messages[0].buttons, *reply.messages[0].navigation)}


def test_a_private_chat_goes_on_to_the_next_battle(after_one_battle):
    assert games_behind(after_one_battle.last) == {1}
    assert games_behind(after_one_battle.do("ann", "/turn", place=PRIVATE)) == {2}


def test_a_battles_last_panel_leads_to_the_next_and_at_last_to_the_campaigns_end(after_one_battle):
    club = after_one_battle
    assert games_behind(club.press("ann", "/onward", place=PRIVATE)) == {2}

    club.do("bob", "/campaign resign yes")
    club.do("ann", "2/turn", pressed=True, place=PRIVATE)
    club.wait()
    assert "/rematch" in commands_of(club.press("ann", "/onward", place=PRIVATE).messages[0])


@pytest.mark.parametrize("undo", ["/undo", "/undo roll", "/undo turn"])
def test_undo_does_not_reach_back_into_the_last_battle(after_one_battle, undo):
    after_one_battle.refused("bob", undo, because="nothing-to-undo")
    after_one_battle.refused("bob", f"1{undo}", pressed=True, because="game-over")


def test_the_two_games_of_a_match_have_different_buttons():
    club = Club(place=GROUP)
    match(club, "match=together")

    labels = [button.label for button in club.do("ann", "/games", place=PRIVATE).messages[0].buttons]
    assert len(set(labels)) == 2


def test_a_stand_in_is_told_whose_result_it_is_and_the_leaver_that_his_seat_is_taken(club):
    match(club)
    club.do("bob", "/seat give")
    offer = club.sent[-1].outgoing

    assert tells(club.press("cy", "/join").messages[0].text, "bob")
    taken = [each.outgoing.message for each in club.sent if each.outgoing.slot == offer.slot][-1]
    assert [each.name for each in taken.mentions] == ["bob"] and tells(taken.text, "cy") and not taken.buttons


def test_an_offer_keeps_a_button_for_each_seat_that_is_still_to_be_had(company):
    def on_offer():
        return commands_of(
            [e.outgoing for e in company.sent if e.outgoing.slot.startswith("offer")][-1].message
        )

    company.do("bob", "/seat give")
    company.do("cy", "/seat give")
    assert on_offer() == ["/join plt1", "/join plt2"]
    company.do("dan", "/join plt1")
    assert on_offer() == ["/join plt2"]
    company.do("cy", "/seat keep")
    assert on_offer() == []


def test_a_forgotten_commanders_teammates_are_awaited_in_his_stead(company):
    company.do("ann", "/forget yes")

    assert company.game["waiting_for"] == ["bob", "cy"] and company.game["players"].keys() == {"plt1", "plt2"}
    assert company.do("bob", "/games").data["games"][0]["waiting_for"] == ["bob", "cy"]
    assert all(company.do(name, "/options").data["options"] for name in ("bob", "cy"))


def test_a_forgotten_opponent_is_not_awaited(club):
    club.do("ann", "/new standoff")
    club.do("bob", "/join")
    club.do("ann", "/forget yes")
    assert (club.game["waiting_for"], club.game["players"]) == ([], {"axis": "bob"})

    club.do("cy", "/join")
    assert club.game["waiting_for"] == ["cy"]
