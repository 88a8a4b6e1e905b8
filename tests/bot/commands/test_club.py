"""The club: its statistics, ratings, history and library, against docs/club-and-ratings.md."""

import io
import random
import statistics

import msgspec
import pytest
from openskill.models import PlackettLuce
from PIL import Image
from sqlalchemy import select, update

from bot.chat import Person, Place
from bot.store.results import SeatResult
from bot.store.schema import results, scenarios
from bot.tables.club import add_to_club, void
from core.cards.verify import verify
from core.m44.ruleset import MEMOIR
from renderers.club.player import PlayerSheet
from tests.bot.chat_table import HOUR, MONDAY, Chat, commands_of, tells
from tests.bot.club import STANDOFF, Club
from tests.core.m44.files.samples import document, encoded

HALL, DEN = Place("discord", "1", community="9"), Place("discord", "2", "5", community="9")
SECRET = Place("discord", "1", "6", community="9", hidden="6")
ABROAD = Place("discord", "3", community="8")


@pytest.fixture
def club():
    return Club(place=HALL)


def test_statistics_are_the_whole_clubs_and_no_others(club):
    club.duel("anna", "bruno")
    club.duel("anna", "carla", DEN)
    club.do("anna", "/new standoff opponent=@anna")
    club.do("anna", "/resign")
    club.do("carla", "/new standoff level=easy")
    club.do("carla", "/resign")

    assert club.record(place=DEN) == {"anna": (2, 0, 0), "bruno": (0, 1, 0), "carla": (0, 1, 0)}
    assert club.last.data["computer"] == [{"name": "carla", "won": 0, "lost": 1, "drawn": 0, "level": "easy"}]
    assert list(club.ratings(place=DEN)) == ["anna", "carla", "bruno"]
    assert club.record(place=ABROAD) == club.ratings(place=ABROAD) == {}
    for form in ("game 1", "replay 1", "review 1", "export 1", "void 1 yes"):
        club.refused("anna", f"/club {form}", place=ABROAD, admin=True, because="no-such-game")
    club.refused("anna", "1/replay", pressed=True, place=ABROAD, because="not-played-here")


def test_a_match_is_rated_once_as_a_whole_and_the_table_says_so(club):
    club.do("anna", "/challenge @bruno standoff rated=yes match=yes")
    club.do("bruno", "/agree yes")
    club.do("bruno", "/resign")
    club.wait()
    assert club.ratings() == {}

    club.do("bruno", "/resign")

    ratings = club.ratings()
    assert ratings["anna"] - 1500 == 1500 - ratings["bruno"] > 0
    assert any(
        tells(message.text, "anna", ratings["anna"], "bruno", ratings["bruno"]) for message in club.public
    )


def test_a_finished_game_is_listed_replayed_and_exported_from_anywhere_in_the_club(club):
    club.duel("anna", "bruno")
    club.duel("carla", "bruno")
    club.do("dario", "/club history", place=DEN)
    assert commands_of(club.last.messages[0])[:2] == ["/club game 2", "/club game 1"]
    assert [each["id"] for each in club.do("zeno", "/club history anna").data["finished"]] == [1]

    club.press("dario", "/club game 1", place=DEN)
    replay, _, export = club.panel("dario").buttons

    assert (
        Image.open(io.BytesIO(club.press("dario", replay, place=DEN).messages[0].picture.encoded())).format
        == "GIF"
    )
    assert club.press("dario", export, place=DEN).ok and club.sent[-1].place.topic == DEN.topic
    assert verify(club.public[-1].file.data).count > 0


def test_games_of_a_private_thread_are_listed_only_there(club):
    club.duel("anna", "bruno", SECRET)
    club.do("carla", "/new standoff", place=SECRET)

    for place, listed in ((HALL, False), (SECRET, True)):
        assert ("carla" in club.do("zeno", "/club games", place=place).messages[0].text) is listed
        assert bool(club.do("zeno", "/club history", place=place).data["finished"]) is listed
        assert club.send("zeno", "/club replay 1", place=place).ok is listed


def test_games_tells_where_each_is_played_and_who_is_awaited():
    chat = Chat(place=Place("terminal", "den"))
    chat.do("anna", "/new convoy opponent=@bruno")

    (game,) = chat.do("bruno", "/games", place=Place("terminal", "hall")).data["games"]

    assert (game["table"], game["waiting"], game["waiting_for"]) == ("den", False, ["anna"])
    assert chat.do("anna", "/games").data["games"][0]["waiting"] is True


def test_a_players_page_has_his_record_and_the_course_of_his_rating(club):
    for winner, loser in (("anna", "bruno"), ("anna", "bruno"), ("carla", "anna")):
        club.duel(winner, loser)
    club.do("zeno", "/club ratings")

    picture = club.press("zeno", "/club player anna").messages[0].picture

    page = msgspec.json.decode(picture.sheet, type=PlayerSheet)
    sides, scenario, opponents = ([(n.label, n.won, n.lost) for n in each.lines] for each in page.sections)
    assert scenario == [("Standoff", 2, 1)] and opponents == [("bruno", 2, 0), ("carla", 0, 1)]
    assert (sum(won for _, won, _ in sides), sum(lost for *_, lost in sides)) == (2, 1)
    first, second, third, last = page.ratings
    assert first == 1500 < second < third > last == club.ratings()["anna"]
    assert Image.open(io.BytesIO(picture.encoded())).width == 900
    assert club.last.messages[0].picture.encoded() and club.last.data["ratings"][0]["provisional"]


def test_the_long_idle_are_left_off_the_list_and_keep_their_rating(club):
    club.duel("anna", "bruno")
    before = club.ratings()["anna"]
    club.now += 181 * 24 * HOUR
    assert club.ratings() == {}

    club.duel("anna", "carla")

    assert list(club.ratings()) == ["anna", "carla"] and club.ratings()["anna"] > before


def test_an_admin_voids_a_result_and_all_is_as_if_it_had_never_counted(club):
    other = Club(place=HALL)
    for each, duels in ((club, ["ab", "cd", "bc", "ca"]), (other, ["ab", "bc", "ca"])):
        for winner, loser in duels:
            each.duel(winner * 5, loser * 5)
    club.refused("aaaaa", "/club void 2 yes", because="not-admin")

    club.do("boss", "/club void 2", admin=True)
    club.press("boss", "/club void 2 yes", admin=True)

    assert tells(club.public[-1].text, "boss", "ccccc", "ddddd")
    assert (club.ratings(), club.record()) == (other.ratings(), other.record())
    club.refused("boss", "/club void 2 yes", admin=True, because="does-not-count")


def test_forget_takes_the_name_and_leaves_the_opponents_results_and_ratings(club):
    for winner, loser in (("anna", "bruno"), ("carla", "bruno"), ("dario", "elena")):
        club.duel(winner, loser)
    before = club.ratings()

    club.do("bruno", "/forget yes")
    club.do("boss", "/club void 1 yes", admin=True)

    assert "bruno" not in club.stored() and club.record()["carla"] == (1, 0, 0)
    assert club.ratings() == {name: before[name] for name in ("carla", "dario", "elena")}


def test_a_group_that_gets_a_new_id_keeps_its_club(database_url):
    old, new = (Place("telegram", chat, community=chat) for chat in ("-5", "-1005"))
    club, unmoved = Club(database_url, old), Club(place=old)
    for each, early in ((club, new), (unmoved, old)):
        each.duel("anna", "bruno")
        each.tournament("swiss", ["anna"], start=False)
        each.do("anna", "/challenge @bruno convoy rated=yes match=no", place=early)
        each.do("bruno", "/agree yes", place=early)
        each.do("anna", "/resign", place=early)
        each.do("carla", "/new standoff")

    club.database.run(lambda tx: tx.places.move("telegram", "-5", "-1005"))

    club.place = new
    assert (club.ratings(), club.record(), club.points()) == (
        unmoved.ratings(),
        unmoved.record(),
        {"anna": 0},
    )
    assert "carla" in club.do("zeno", "/club games").messages[0].text
    assert (
        club.do("zeno", "/club library").data["library"][0]["approved"]
        and "telegram:-5'" not in club.stored()
    )


def test_a_move_that_is_told_twice_changes_no_rating():  # TG-10
    old, new = (Place("telegram", chat, community=chat) for chat in ("-5", "-1005"))
    club = Club(place=old)
    for winner, loser in (("bruno", "carla"), ("anna", "bruno")):
        club.duel(winner, loser)
    club.do("bruno", "/forget yes")
    before = club.ratings()

    for _ in range(2):
        club.database.run(lambda tx: tx.places.move("telegram", "-5", "-1005"))

    assert club.ratings(place=new) == before


def test_a_result_can_be_shown_when_a_kill_has_cut_forgetting_short(club):
    club.duel("anna", "bruno")
    club.database.run(lambda tx: tx.results.forget(club.person("bruno")))

    assert tells(club.do("anna", "/present").messages[0].text, "anna", club.ratings()["anna"])


def test_an_upload_serves_the_whole_club_and_comes_back_as_it_was_sent(club):
    club.do("anna", "/new standoff", place=DEN)
    club.refused("anna", "/new standoff", place=ABROAD)
    club.do("anna", "/club library", place=DEN)
    club.press("anna", "/club library standoff", place=DEN)

    assert club.press("anna", "/club download", place=DEN).messages[0].file.data == STANDOFF.encode()
    club.refused("anna", "/scenarios delete standoff", place=DEN, because="not-owner")


def test_an_editors_file_comes_back_as_toml_and_its_authors_login_is_not_kept(club):
    sent = encoded(document() | {"meta_data": {"author": {"login": "gunner1944"}}})
    club.do("anna", "/scenarios", file=sent)

    file = club.do("anna", "/club download an invented example").messages[0].file

    assert file.name.endswith(".toml") and b"gunner1944" not in file.data
    assert MEMOIR.read(file.data).scenario.units == MEMOIR.read(sent).scenario.units


def test_saved_switches_serve_a_tournament_a_challenge_and_a_download():
    club = Club()
    club.do("anna", "/new", file=encoded(document()))
    club.do("anna", "/special fog on")
    club.tournament("round-robin an invented example", ["anna", "bruno", "carla"])
    club.do("dario", "/challenge @elena an invented example", place=(den := Place("terminal", "den")))
    club.do("elena", "/agree yes", place=den)

    for place in (den, (club.tables("bruno") or club.tables("carla"))[0]):
        club.place = place
        assert club.table().game.state.scenario.rules.fog
    file = club.do("anna", "/club download an invented example").messages[0].file
    assert MEMOIR.read(file.data).scenario.rules.fog


def test_an_approval_is_an_admins_and_lapses_when_the_file_is_replaced(club):
    club.do("boss", "/scenarios", file=STANDOFF.replace("4", "1"), place=DEN)

    assert len(club.do("anna", "/club library").data["library"]) == 1
    club.refused("anna", "/challenge standoff rated=yes", because="not-rateable")
    club.refused("anna", "/club approve standoff", because="not-admin")


def test_uploads_of_one_name_from_before_the_club_are_both_kept(club):
    club.do("anna", "/scenarios", file=STANDOFF.replace("4", "2"), place=DEN)
    club.database.run(lambda tx: tx.connection.execute(update(scenarios).values(name="standoff")))

    for place, own in ((HALL, b"medals = 4"), (DEN, b"medals = 2")):
        names = [each["id"] for each in club.do("anna", "/club library", place=place).data["library"]]
        files = [
            club.do("anna", f"/club download {name}", place=place).messages[0].file.data for name in names
        ]
        assert names[0] == "standoff" and [own in file for file in files] == [True, False]


def simulate(tx, strengths, games, dice):
    """Single rated games, in which 200 points more win three times in four."""
    for number in range(1, games + 1):
        one, other = dice.sample(list(strengths), 2)
        if dice.random() > 1 / (1 + 10 ** ((strengths[other] - strengths[one]) / 400)):
            one, other = other, one
        shared = (0, 0, "m44", "Standoff", "rules", False, "terminal:", 1, None, MONDAY + number, True, True)
        game = [
            SeatResult(number, side, side, f"terminal:{name}", name, outcome, *shared)
            for side, name, outcome in (("allies", one, "won"), ("axis", other, "lost"))
        ]
        tx.results.add(game)
        add_to_club(tx, game)


def recomputed(tx):
    """From the results alone, by the library, with the figures of docs/club-and-ratings.md."""
    model, ratings = PlackettLuce(mu=1500, sigma=200, beta=125, tau=8), {}
    query = (
        select(results.c.name).where(results.c.rated).order_by(results.c.finished, results.c.outcome.desc())
    )
    names = list(tx.connection.scalars(query))
    for winner, loser in zip(names[::2], names[1::2], strict=True):
        teams = [[ratings.get(name) or model.rating()] for name in (winner, loser)]
        (ratings[winner],), (ratings[loser],) = model.rate(teams)
    return {name: (rating.mu, rating.sigma) for name, rating in ratings.items()}


def test_players_of_known_strength_are_ranked_nearly_so_and_the_results_give_the_stored_ratings():
    chat, strengths = Chat(), {f"p{number}": 1200 + 60 * number for number in range(12)}

    def stored(tx):
        return {each.player.name: (each.mu, each.sigma) for each in tx.ratings.best("terminal:", MONDAY, 20)}

    chat.database.run(lambda tx: simulate(tx, strengths, 360, random.Random(1)))

    ranked = [strengths[each["name"]] for each in chat.do("p0", "/club").data["ratings"]]
    assert statistics.correlation(ranked, sorted(ranked, reverse=True)) > 0.9
    assert (before := chat.database.run(stored)) == chat.database.run(recomputed)
    chat.database.run(lambda tx: [void(tx, "terminal:", game) for game in (300, 7)])
    assert before != chat.database.run(stored) == chat.database.run(recomputed)
    assert chat.database.run(lambda tx: tx.ratings.of("terminal:", Person("terminal", "p0", ""))).results > 40


@pytest.mark.wording
@pytest.mark.parametrize("campaign", ["lifeline opponent=@bob", "green-company"])
def test_the_history_translates_the_title_of_a_game_that_only_a_campaign_has(campaign):
    club = Club()
    club.do("ann", "/language it")
    club.do("ann", f"/campaign {campaign}")
    titles = club.table().record.title
    club.do("ann", "/resign")

    assert titles["it"] != titles["en"] and titles["it"] in club.do("ann", "/club history").messages[0].text
