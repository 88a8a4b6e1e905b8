"""The series and the challenge that a release left unfinished go on to their ends."""

import pytest

from tests.upgrades.freeze_series import (
    CHALLENGE,
    ENTRANTS,
    MATCH,
    TOURNAMENT,
    campaign_place,
    give_up_a_game,
    tournament_tables,
)
from tests.upgrades.thawing import FILES, thawed

# Release 0.1.0 had none of them but matches, which test_same_as_released.py covers.
SINCE_THE_FIRST = [file for file in FILES if not file.name.startswith("0.1.0")]


@pytest.fixture(params=SINCE_THE_FIRST, ids=lambda file: file.name)
def chat(request, tmp_path, database_url):
    chat = thawed(request.param, tmp_path, database_url)
    yield chat
    chat.close()


def series_at(chat, place):
    return chat.service.public_state(place)["series"]


def finish_the_campaign(chat, place):
    assert (series_at(chat, place)["kind"], series_at(chat, place)["over"]) == ("campaign", False)
    assert chat.do("anna", "/campaign", place=place).messages[0].text
    for _ in range(20):
        if not series_at(chat, place)["over"]:
            give_up_a_game(chat, place)
    assert series_at(chat, place)["over"] and series_at(chat, place)["stage"] > 1


def finish_the_match(chat):
    assert series_at(chat, MATCH)["stage"] == 2
    chat.do("anna", "/resign", place=MATCH)
    chat.wait()
    assert series_at(chat, MATCH)["winner"] == "bruno"
    assert [line["name"] for line in chat.do("anna", "/club", place=MATCH).data["ratings"]] == [
        "bruno",
        "anna",
    ]


def finish_the_tournament(chat):
    for _ in ENTRANTS:
        for name in ENTRANTS:
            for place in tournament_tables(chat, name):
                chat.do(name, "/resign", place=place)
        chat.wait()
    final = chat.do("anna", "/tournament standings", place=TOURNAMENT).data
    # Three pairings and three byes are worth a point each.
    assert final["over"] and sum(line["points"] for line in final["standings"]) == 6


def accept_the_challenge(chat):
    chat.do("dario", "/agree yes", place=CHALLENGE)
    assert chat.service.public_state(CHALLENGE)["players"] == {"allies": "dario", "axis": "carla"}


def test_campaigns_a_match_a_tournament_and_a_challenge_go_on(chat):
    for ruleset in ("m44", "fof"):
        finish_the_campaign(chat, campaign_place(ruleset))
    finish_the_match(chat)
    finish_the_tournament(chat)
    accept_the_challenge(chat)
