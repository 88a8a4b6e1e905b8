"""Tournaments by their commands, against docs/tournaments.md."""

import re

import msgspec
import pytest

from bot.chat import Person, Place
from bot.games.registry import PRESENTERS
from bot.series.tournament.games import settle_played
from bot.series.tournament.ranking import standings
from bot.series.tournament.state import Entrant, Format, Pairing, Round, Tournament
from bot.store import copying
from bot.store.results import Results, SeatResult
from renderers.club.bracket import BracketSheet
from tests.bot.chat_table import HOUR, Chat, commands_of, tells
from tests.bot.club import Club

DAY = 24 * HOUR
THREE = ["anna", "bruno", "carla"]
FOUR = [*THREE, "dario"]
SIX = [*FOUR, "elena", "fabio"]


@pytest.fixture
def club():
    return Club()


def notices(club):
    return [sent.outgoing for sent in club.sent if sent.outgoing.slot.startswith("series")]


def test_a_round_robin_starts_when_full_and_runs_to_its_trophy(club):
    club.tournament("round robin standoff players=4", FOUR, start=False)
    first, second = map(club.players_at, club.tables("anna"))
    assert (first["allies"], first["axis"]) == (second["axis"], second["allies"])
    table = club.tables("anna")[0]

    club.play_out(FOUR)

    final = club.standings()
    assert final["over"] and final["winners"] == ["anna"]
    assert [(line["name"], line["points"], line["medals"]) for line in final["standings"]] == [
        ("anna", 3, 24), ("bruno", 2, 16), ("carla", 1, 8), ("dario", 0, 0),
    ]  # fmt: skip
    assert [person.name for person in club.public[-1].mentions] == ["anna"]
    assert list(club.ratings()) == FOUR and club.record()["bruno"] == (4, 2, 0)
    series = club.service.public_state(table)["series"]
    assert (series["kind"], series["stage"], series["over"], series["winner"]) == (
        "tournament",
        3,
        True,
        "anna",
    )
    assert [each.edit for each in notices(club)].count(False) == 1
    assert tells(notices(club)[-1].message.text, 1, "anna", 3, 24) and not notices(club)[-1].message.mentions


def test_it_is_opened_set_up_and_started_by_taps_and_each_round_draws_another_scenario(club):
    club.do("boss", "/tournament")
    for tap in (
        "/tournament new",
        "/tournament new round-robin",
        "/tournament organise",
        "/tournament terms match=no",
    ):
        assert club.press("boss", tap).ok
    for name in THREE:
        assert club.press(name, "/tournament join").ok
    assert club.press("boss", "/tournament start").ok
    titles = set()
    while not club.standings()["over"]:
        loser = next(name for name in THREE if club.tables(name))
        (game,) = club.do(loser, "/games").data["games"]
        titles.add(game["title"])
        club.resign_all(loser)

    assert len(titles) == 3 and sum(club.points().values()) == 6 and club.ratings() == {}


def test_bad_input_is_refused_in_private(club):
    club.refused("anna", "/tournament join", because="no-tournament")
    club.refused("anna", "/tournament new swiss first steps", because="wrong-scenario")
    club.refused("anna", "/tournament new same-mission standoff", because="wrong-scenario")
    club.refused("anna", "/tournament new round-robin players=9", because="out-of-range")
    club.refused("anna", "/tournament new swiss match=no rated=yes", because="not-rateable")
    club.refused(
        "anna", "/tournament new swiss", place=Place("discord", "7", private=True), because="private-chat"
    )
    club.tournament("round-robin standoff", THREE[:2], start=False)

    club.refused("anna", "/tournament join", because="already-entered")
    club.refused("zeno", "/tournament leave", because="not-entered")
    club.refused("boss", "/tournament start", because="too-few")
    club.refused("boss", "/tournament result anna win", because="not-started")
    club.do("carla", "/tournament join", place=Place("terminal", "elsewhere"))
    for change in (
        "start",
        "terms days=3",
        "scenario lot",
        "name Mine",
        "extend 3",
        "cancel yes",
        "organise",
    ):
        club.refused("anna", f"/tournament {change}", because="not-organiser")
    club.do("anna", "/tournament start", admin=True)
    for change in ("result anna win", "replace bruno"):
        club.refused("anna", f"/tournament {change}", because="not-organiser")
    club.refused("dario", "/tournament join", because="entries-closed")
    club.refused("boss", "/tournament terms days=3", because="already-started")
    club.refused("boss", "/tournament result #9 win", because="not-entered")


def test_another_club_and_the_rest_of_the_server_see_nothing_of_a_tournament():
    hidden, hall = Place("discord", "1", community="9", hidden="1"), Place("discord", "2", community="9")
    club = Club(place=hidden)
    club.tournament("round-robin standoff", THREE)

    for place in (hall, Place("discord", "3", community="8")):
        for form in ("standings", "join id=1", "cancel yes id=1"):
            club.refused("zeno", f"/tournament {form}", place=place, admin=True, because="no-tournament")
        assert "anna" not in club.do("zeno", "/club", place=place).messages[0].text
    assert "anna" in club.do("zeno", "/club games").messages[0].text or "bruno" in club.last.messages[0].text


def test_with_two_open_it_asks_which(club):
    club.do("boss", "/tournament new swiss")
    club.do("boss", "/tournament new knock-out")

    club.refused("anna", "/tournament join", because="which-tournament")
    club.press("anna", "/tournament join id=1")
    club.do("anna", "/tournament join")

    for number in (1, 2):
        assert club.do("anna", f"/tournament standings id={number}").data["standings"][0]["name"] == "anna"


@pytest.mark.parametrize("names", [THREE, THREE[:2]])
def test_when_the_sign_up_ends_it_starts_or_is_called_off(club, names):
    club.tournament("round-robin standoff", names, start=False)
    club.now += 7 * DAY - HOUR
    club.wait()
    assert (club.standings()["round"], club.standings()["over"]) == (0, False)

    club.wait(1)

    assert (club.standings()["round"], club.standings()["over"]) == (
        (1, False) if names == THREE else (0, True)
    )


def test_a_leavers_results_stand_and_the_rest_are_walkovers(club):
    club.tournament("round-robin standoff", FOUR)
    for loser in (beaten := club.opponent("anna"), next(n for n in FOUR[1:] if n != beaten)):
        club.resign_all(loser)
    second = club.opponent("anna")
    assert club.tables("anna")
    (confirm,) = club.do("anna", "/tournament leave ask").messages[0].buttons
    assert club.tables("anna")

    club.press("anna", confirm)
    club.wait()
    club.play_out(FOUR[1:])

    final = club.standings()
    assert final["over"] and club.points()["anna"] == 1 and sum(club.points().values()) == 6
    assert club.record()["anna"] == (2, 2, 0) and "anna" not in final["winners"]
    line = next(
        line
        for line in club.do("boss", "/tournament pairings round=2").messages[0].text.splitlines()
        if "anna" in line
    )
    assert tells(line, second, "anna", 1, 0) or tells(line, "anna", second, 0, 1)


def test_at_the_deadline_games_are_scored_as_they_stand_and_the_organiser_can_put_it_off(club):
    club.tournament("round-robin standoff days=2 limit=5d", FOUR)
    rival = club.opponent("anna")
    club.do("anna", "/resign", place=club.tables("anna")[0])
    club.do("boss", "/tournament extend 1")
    assert tells(club.public[-1].text, "boss", 1)
    club.now += 3 * DAY - HOUR
    club.wait()
    assert club.standings()["round"] == 1

    club.wait(1)

    assert club.standings()["round"] == 2
    assert club.points() == {name: {"anna": 0, rival: 1}.get(name, 0.5) for name in FOUR}
    ratings = club.ratings()
    assert ratings["anna"] < 1500 < ratings[rival] and len(ratings) == 4
    assert club.record()["anna"] == (0, 1, 1)


@pytest.mark.parametrize(("medals", "figures"), [((1, 0), (0, 3)), ((2, 2), (5, 4))])
def test_whoever_is_behind_at_the_deadline_loses_the_game_and_the_rated_match(  # M-SET-6
    club, monkeypatch, medals, figures
):
    club.tournament("round-robin standoff days=2 limit=5d", FOUR)
    rival = club.opponent("anna")
    first, second = sorted(club.tables("anna"), key=lambda at: club.players_at(at)["allies"] != "anna")
    club.do("anna", "/resign", place=second)
    rules = type(PRESENTERS["m44"].rules)
    score = dict(zip(("allies", "axis"), zip(medals, figures, strict=True), strict=True))
    monkeypatch.setattr(rules, "score", lambda self, state: score)

    club.now += 2 * DAY
    club.wait()

    assert club.service.public_state(first)["winner"] == "allies" and club.record()[rival] == (1, 1, 0)
    # Being behind is not giving up: it hands over no medals.
    lines = {line["name"]: (line["points"], line["medals"]) for line in club.standings()["standings"]}
    assert (lines["anna"], lines[rival]) == ((0, medals[0]), (1, 4 + medals[1]))
    assert tells(last_table(club, first).text, rival, club.ratings()[rival]) and club.ratings()[rival] > 1500


def test_the_bots_downtime_does_not_count_against_a_deadline(club):
    club.tournament("round-robin standoff days=2 limit=5d", THREE)
    club.database.run(lambda tx: tx.uptime.note_running(club.now))
    club.now += 3 * DAY
    club.database.run(lambda tx: tx.uptime.note_running(club.now, down_after=60))
    club.wait()
    assert club.standings()["round"] == 1

    club.now += 2 * DAY
    club.wait()

    assert club.standings()["round"] == 2


def test_a_knock_out_is_seeded_by_rating_and_a_drawn_match_gets_one_more_game(club):
    club.duel("elena", "anna")
    club.tournament("knock-out standoff", SIX[:5])
    assert not club.tables("elena") and club.points()["elena"] == 1
    rival, (first, second) = club.opponent("anna"), club.tables("anna")
    club.do("anna", "/resign", place=first)
    club.do(rival, "/resign", place=second)
    club.wait()
    assert len(club.tables("anna")) == 1 and club.standings()["round"] == 1

    club.resign_all(rival)
    assert club.opponent("anna") == "elena"
    club.play_out(SIX[:5])

    assert club.standings()["winners"] == ["anna"] and club.points()["anna"] == 3
    bracket = msgspec.json.decode(club.public[-1].picture.sheet, type=BracketSheet)
    assert [slot.name for slot in bracket.stages[-1].ties[0] if slot.won] == ["anna"]


def test_a_swiss_takes_late_entries_until_halfway(club):
    club.tournament("swiss standoff match=no", SIX)
    club.do("gina", "/tournament join")
    for name in SIX:
        if club.standings()["round"] == 1:
            club.resign_all(name)

    assert club.tables("gina") and club.points()["gina"] == 0
    club.refused("hugo", "/tournament join", because="entries-closed")


def test_the_organiser_sets_a_result_by_taps_but_not_his_own(club):
    club.do("anna", "/tournament new round-robin standoff")
    for name in FOUR:
        club.do(name, "/tournament join")
    club.do("anna", "/tournament start")
    other = next(name for name in FOUR[1:] if name != club.opponent("anna"))
    club.refused("anna", "/tournament result anna win", because="own-pairing")
    club.refused("anna", f"/tournament replace {club.opponent('anna')}", because="own-pairing")

    club.do("anna", f"/tournament result @{other}")
    club.press("anna", club.panel("anna").buttons[0])
    club.wait()

    assert club.points()[other] == 1 and not club.tables(other) and club.record() == {}
    assert any(tells(message.text, "anna", 1, other) for message in club.public)


def test_a_replacement_takes_the_place_only_by_his_own_word(club):
    club.tournament("round-robin standoff", FOUR)
    rival = club.opponent("dario")
    club.do("boss", "/tournament replace dario @zeno")
    assert club.tables("dario") and commands_of(club.public[-1]) == ["/tournament join id=1"]
    club.refused("ugo", "/tournament join", because="entries-closed")

    club.press("zeno", "/tournament join")
    club.wait()

    assert not club.tables("dario") and len(club.tables("zeno")) == 2 and club.opponent("zeno") == rival
    club.resign_all(rival)
    assert club.points() == {"zeno": 1, "anna": 0, "bruno": 0, "carla": 0}


def test_the_organiser_cannot_escape_his_own_rated_match_by_calling_it_off(club):
    club.do("anna", "/tournament new round-robin standoff players=4")
    for name in FOUR:
        club.do(name, "/tournament join")
    club.refused("anna", "/tournament cancel yes", because="own-pairing")

    club.resign_all("anna")
    club.do("anna", "/tournament cancel yes")
    club.wait()
    assert club.ratings()["anna"] < 1500 and not any(map(club.tables, FOUR))


def test_a_game_that_ends_reads_only_the_results_of_its_own_pairing(club, monkeypatch):
    club.tournament("round-robin standoff", FOUR)
    for name in ("anna", next(each for each in FOUR[1:] if each != club.opponent("anna"))):
        club.resign_all(name)
    read, real = set(), Results.of_games
    monkeypatch.setattr(Results, "of_games", lambda self, ids: read.update(ids) or real(self, ids))

    club.resign_all("anna")

    # The first round had the first four games.
    assert min(read) > 4 and sum(club.points().values()) == 3


def test_calling_it_off_closes_its_games_with_no_result(club):
    club.tournament("round-robin standoff", FOUR)
    club.do("boss", "/tournament cancel")
    club.press("boss", "/tournament cancel yes")
    club.wait()

    assert club.standings()["over"] and not club.standings()["winners"]
    assert not any(map(club.tables, FOUR)) and club.record() == {}
    club.refused("anna", "/tournament leave", because="tournament-over")


def test_the_same_mission_has_one_map_and_chance_of_its_own(club):
    club.tournament("same mission orchard ridge", THREE)
    games = []
    for name in THREE:
        (club.place,) = club.tables(name)
        games.append(club.table())
    maps = [[(card.at, card.design, card.level) for card in each.game.state.cards] for each in games]
    assert maps[0] == maps[1] == maps[2] and len({each.stored.key for each in games}) == 3
    assert games[0].game.state.controls == games[1].game.state.controls
    club.refused("anna", "/join plt1")

    for name in THREE:
        club.resign_all(name)

    assert club.standings()["over"] and club.points() == dict.fromkeys(THREE, 0)


def test_missions_are_ranked_by_result_then_points_and_an_undone_roll_scores_nothing():
    endings = [("lost", 30, "rules", False), ("won", 9, "rules", False), ("won", 50, "rules", True)]
    endings += [
        ("won", 12, "rules", False),
        ("drawn", 20, "resignation", False),
        (None, 25, "closing", False),
    ]
    state = Tournament(Format.SAME_MISSION, entrants=[Entrant(Person("test", name, name)) for name in SIX])
    state.rounds = [Round([Pairing([number]) for number in range(6)])]

    for pairing, (outcome, points, by, marked) in zip(state.pairings, endings, strict=True):
        seat = SeatResult(1, "co", "us", "", "", outcome, points, 0, "fof", "", by, marked, "", 1, None, 0)
        settle_played(state, pairing, [[seat]])

    assert [(line.entrant, line.points, line.medals) for line in standings(state)] == [
        (3, 1, 12), (1, 1, 9), (0, 0, 30), (5, 0, 25), (4, 0, 20), (2, 0, 0),
    ]  # fmt: skip


def test_forget_reaches_an_entrant_who_has_no_game_yet_and_one_who_has(club):
    club.tournament("round-robin standoff", [*FOUR, "elena"], start=False)
    club.do("elena", "/forget yes")
    club.do("boss", "/tournament start")
    rival = club.opponent("dario")

    club.do("dario", "/forget yes")
    club.do("boss", "/forget yes")
    club.wait()

    assert not any(name in club.stored() for name in ("elena", "dario", "boss"))
    assert club.points()[rival] == 1
    club.play_out(THREE)
    assert club.standings()["over"] and "dario" not in notices(club)[-1].message.text


def test_a_restored_backup_goes_on_with_the_tournament_and_the_ratings(database_url, tmp_path):
    club = Club()
    club.tournament("round-robin standoff", FOUR)
    club.resign_all("dario")
    copying.back_up(str(club.url), tmp_path / "backup.db")
    copying.copy(str(tmp_path / "backup.db"), database_url)
    before = club.ratings(), club.record(), club.points()

    club.url = database_url
    club.restart()

    assert (club.ratings(), club.record(), club.points()) == before and len(before[0]) == 2
    club.resign_all(next(name for name in FOUR if club.tables(name)))
    assert club.standings()["round"] == 2 and len(club.ratings()) == 4


def test_a_large_field_is_paged_and_keeps_within_the_limits():
    club = Club()
    names = [f"player-{number:02}" for number in range(33)]
    club.tournament("knock-out standoff match=no", names, start=False)
    club.do("boss", "/tournament start")
    club.wait()
    for form in ("standings page=3", "pairings", "result", "replace"):
        club.do("boss", f"/tournament {form}")
    pages = [
        club.do("boss", f"/tournament standings page={page}").messages[0].picture for page in range(1, 5)
    ]

    drawn = [msgspec.json.decode(each.sheet, type=BracketSheet).stages[0].ties for each in pages]
    assert {slot.name for ties in drawn for tie in ties for slot in tie} >= set(names)
    assert pages[0].encoded()


def test_a_round_is_opened_a_few_pairings_at_a_time(club):
    names = [f"player{number}" for number in range(10)]
    club.tournament("swiss standoff match=no", names, start=False)
    club.do("boss", "/tournament start")
    assert sum(map(len, map(club.tables, names))) == 2 * 4

    club.wait()

    assert all(len(club.tables(name)) == 1 for name in names)


def test_titles_and_names_stay_text():
    club = Chat()
    club.do("boss", "/tournament new swiss")
    club.do("boss", "/tournament name <b>{cup}</b> @everyone %s")
    club.do("{0}*", "/tournament join")

    notice = notices(club)[-1].message
    assert notice.title == "<b>{cup}</b> @everyone %s" and "{0}*" in notice.text and not notice.mentions
    assert notice.picture.encoded()


def last_table(club, place):
    posted = (each.outgoing for each in reversed(club.sent) if each.place.chat == place.chat)
    return next(each.message for each in posted if each.slot.startswith("table"))


@pytest.mark.parametrize("leaving", ["/tournament leave", "/forget yes"])
def test_a_walkover_is_not_told_as_a_draw_although_each_gave_up_a_game(club, leaving):
    club.tournament("round-robin standoff", FOUR)
    other, (first, second) = club.opponent("anna"), club.tables("anna")
    club.do("anna", "/resign", place=first)
    club.wait()
    club.do(other, leaving)
    club.wait()

    table = last_table(club, second)
    assert club.points()["anna"] >= 1
    assert re.search(r"anna – .*: 1–0|– anna: 0–1", table.text)
    assert "/rematch" not in commands_of(table) and commands_of(table)[0].startswith("/tournament standings")


@pytest.mark.wording
def test_a_drawn_knock_out_pairing_tells_of_its_decider_and_then_of_who_went_through(club):
    club.tournament("knock-out standoff", FOUR)
    other, (first, second) = club.opponent("anna"), club.tables("anna")
    club.do("anna", "/resign", place=first)
    club.do(other, "/resign", place=second)
    club.wait()
    assert "one more game" in last_table(club, second).text

    (decider,) = club.tables("anna")
    club.do("anna", "/cancel", place=decider)
    club.do(other, "/cancel", place=decider)
    club.wait()
    through, out = sorted(("anna", other), key=club.points().get, reverse=True)
    told = last_table(club, decider).text
    assert f"{through} – {out}: 1–0" in told or f"{out} – {through}: 0–1" in told


def test_the_offer_of_a_place_loses_its_button_once_it_is_taken(club):
    club.tournament("round-robin standoff", THREE)
    club.do("boss", "/tournament replace anna")
    offer = club.sent[-1].outgoing
    club.press("zoe", offer.message.buttons[0])

    in_slot = [each.outgoing.message for each in club.sent if each.outgoing.slot == offer.slot]
    assert offer.slot and [len(each.buttons) for each in in_slot] == [1, 0]


def test_a_second_time_out_is_told_as_a_walkover_although_each_won_a_game(club):
    def where_first(name, mover):
        return next(at for at in club.tables(name) if club.service.public_state(at)["waiting_for"] == [mover])

    club.tournament("round-robin standoff", THREE)
    for resigns in ("anna", "rival"):
        if not club.tables("anna"):  # Her bye.
            club.play_out(THREE[1:])
        rival = club.opponent("anna")
        idle = where_first("anna", "anna")
        club.do(rival if resigns == "rival" else "anna", "/resign", place=where_first("anna", rival))
        for _ in ("limit", "warning", "forfeit"):
            club.now += 2 * DAY
            club.wait()

    assert club.points()["anna"] == 0
    assert re.search(rf"anna – {rival}: 0–1|{rival} – anna: 1–0", last_table(club, idle).text)


def offered_in_menu(club, name, place):
    return commands_of(club.do(name, "/more", place=place).messages[0])


@pytest.mark.parametrize(
    "form",
    ["knock-out standoff rated=no", "knock-out standoff match=no", "same-mission orchard ridge"],
)
def test_no_seat_changes_hands_in_an_unrated_game(club, form):
    club.tournament(form, FOUR)
    place = club.tables("anna")[0]
    players = club.players_at(place)
    seat = [seat for seat, name in players.items() if name == "anna"][-1]

    for way in ("computer", f"computer {seat}", "give computer", "give @zeno", "give"):
        club.refused("anna", f"/seat {way}", place=place, because="tournament-seat")
    for way in ("computer", "replace"):
        club.refused("boss", f"/seat {way} {seat}", place=place, admin=True, because="tournament-seat")

    assert club.players_at(place) == players and "/seat" not in offered_in_menu(club, "anna", place)


def test_the_computer_cannot_play_the_decider_of_a_rated_knock_out(club):
    club.tournament("knock-out standoff", FOUR)
    other, (first, second) = club.opponent("anna"), club.tables("anna")
    club.do("anna", "/resign", place=first)
    club.do(other, "/resign", place=second)
    club.wait()

    (decider,) = club.tables("anna")
    club.refused("anna", "/seat computer", place=decider, because="tournament-seat")


def test_the_same_mission_gives_no_hints_though_a_mission_of_ones_own_does(club):
    club.tournament("same-mission orchard ridge", THREE)
    (place,) = club.tables("anna")

    for command in ("/hint", "/hint on"):
        club.refused("anna", command, place=place, because="tournament-hint")
    assert "/hint" not in offered_in_menu(club, "anna", place)

    club.do("anna", "/new fof orchard ridge")
    assert (
        "/hint" in offered_in_menu(club, "anna", club.place) and club.do("anna", "/hint").messages[0].secret
    )


def test_two_opponents_in_a_tournament_may_still_agree_to_hints(club):
    club.tournament("knock-out standoff match=no", FOUR)
    other, (club.place,) = club.opponent("anna"), club.tables("anna")
    club.do("anna", "/hint on")
    assert not club.table().record.hints

    club.do(other, "/agree yes")

    (mover,) = club.game["waiting_for"]
    assert club.do(mover, "/hint").messages[0].secret
