import pytest
from msgspec.structs import replace
from sqlalchemy import select

from bot.chat import Place
from bot.games.registry import PRESENTERS
from bot.series.scoring import score_match
from bot.store.schema import metadata
from tests.bot.chat_table import HOUR, Chat, commands_of, tells
from tests.bot.toy_game import play_turn

HALL, DEN = Place("discord", "1", community="9"), Place("discord", "2", community="9")
UPLOAD = '[course]\nname = "Mine"\nseats = ["red", "blue"]\ngoal = {}\n'


@pytest.fixture
def chat(toy):
    return Chat(seed=None)


def offers(chat):
    return chat.database.run(lambda tx: tx.challenges.open_in(chat.place, chat.now))


def results(chat):
    return list(chat.database.run(lambda tx: tx.results.of_games([1, 2])).values())


def play_out(chat, **place):
    players = chat.service.public_state(place.get("place", chat.place))["players"]
    for side in ("red", "blue", "red"):
        chat.do(players[side], f"/choose {'ruby' if side == 'red' else 'navy'}", **place)
        chat.do(players[side], "/end", **place)


@pytest.mark.parametrize("words", ["@south sprint", "south sprint", "sprint @south", "south toy The Sprint"])
def test_a_challenge_seats_nobody_until_the_player_accepts(chat, words):
    chat.do("north", f"/challenge {words}")
    assert chat.game is None and [person.name for person in chat.public[-1].mentions] == ["south"]
    accept = chat.button("south", "/agree yes")
    chat.refused("east", accept.token, pressed=True, because="not-asked")
    chat.refused("north", accept.token, pressed=True, because="own-challenge")
    chat.restart()
    chat.press("south", accept)
    assert set(chat.game["players"].values()) == {"north", "south"} and offers(chat) == []
    chat.refused("south", accept.token, pressed=True, because="challenge-closed")
    chat.do("north", "/resign")
    assert all(row.counts and not row.rated for row in results(chat)[0])


def test_it_can_be_declined_or_withdrawn_and_expires_after_a_week(chat):
    chat.do("north", "/challenge @south sprint")
    chat.do("south", "/agree no")
    assert offers(chat) == [] and [person.name for person in chat.public[-1].mentions] == ["north"]
    chat.do("north", "/challenge sprint")
    chat.refused("south", offers(chat)[0].decline_command, because="not-challenger")
    chat.do("north", "/agree no")
    assert offers(chat) == []
    chat.do("north", "/challenge sprint")
    chat.now += 7 * 24 * HOUR
    chat.refused("south", "/agree yes c3", because="challenge-closed")


def test_an_open_challenge_is_taken_anywhere_in_its_club_and_nowhere_else(toy, database_url):
    chat, abroad = Chat(database_url, place=HALL), Place("discord", "3", community="8")
    chat.do("north", "/challenge sprint")
    chat.refused("south", offers(chat)[0].accept_command, place=abroad, because="challenge-closed")
    chat.refused("south", "/agree yes", place=abroad, because="not-asked")
    chat.do("south", "/agree yes", place=DEN)
    assert chat.service.public_state(DEN)["started"] and chat.game is None


def test_its_game_never_opens_where_one_of_its_players_may_not_see_it(toy):
    chat, cellar = Chat(place=HALL), Place("discord", "7", community="9", hidden="7")
    chat.do("north", "/challenge sprint rated=yes")
    chat.do("south", "/agree yes", place=cellar)
    assert chat.game["started"] and chat.service.public_state(cellar) is None

    chat.do("south", "/challenge @north sprint rated=yes", place=cellar)
    chat.refused("north", "/agree yes c2", because="challenge-closed")
    chat.do("north", "/agree yes c2", place=cellar)
    assert chat.service.public_state(cellar)["started"]


def test_with_several_on_offer_it_asks_which(chat):
    chat.do("north", "/challenge sprint")
    chat.do("east", "/challenge marathon")
    chat.do("south", "/agree yes")
    assert chat.game is None
    chat.press("south", "/agree yes c1")
    assert set(chat.game["players"].values()) == {"north", "south"}


def test_in_a_busy_place_its_game_gets_a_place_of_its_own(chat):
    chat.do("east", "/new toy marathon opponent=west")
    chat.do("north", "/challenge @south sprint")
    chat.do("south", "/agree yes")
    assert chat.game["players"]["red"] == "east"
    assert set(chat.service.public_state(Place("terminal", "table-1"))["players"].values()) == {
        "north",
        "south",
    }


def test_sides_and_scenario_are_drawn_by_lot():
    chat, drawn = Chat(), []
    for number in range(10):
        chat.place = Place("terminal", f"table{number}")
        chat.do("north", "/challenge")
        chat.do("south", "/agree yes")
        drawn.append((chat.game["players"]["allies"], chat.table().record.title["en"]))
    rules, titles = PRESENTERS["m44"].rules, {title for _, title in drawn}
    assert {first for first, _ in drawn} == {"north", "south"}
    assert len(titles) > 1 and rules.builtin()[rules.lesson].scenario.name not in titles


def test_a_rated_game_has_a_clock_and_fixed_players_and_its_rematch_is_not_rated(chat):
    chat.do("north", "/challenge @south relay rated=yes")
    assert tells(chat.public[-1].text, 48, 3)
    chat.do("south", "/agree yes")
    chat.refused("east", "/join red2", because="rated-seat")
    chat.do("north", "/resign")
    chat.do("north", "/rematch")
    chat.do("south", "/resign")
    assert [{(row.counts, row.rated) for row in game} for game in results(chat)] == [
        {(True, True)},
        {(True, False)},
    ]
    assert not chat.table().record.reserve_hours


def test_a_rated_match_opens_its_second_game_for_those_who_agreed_to_it(chat):  # M-SET-6
    chat.do("north", "/challenge @south sprint side=blue match=yes rated=yes")
    chat.do("south", "/agree yes")
    assert chat.game["players"] == {"red": "south", "blue": "north"}
    assert chat.game["series"]["name"] == "The Sprint"
    play_turn(chat, "south")
    play_turn(chat, "north")
    play_turn(chat, "south")
    chat.wait()
    assert chat.game["players"] == {"red": "north", "blue": "south"}
    chat.do("south", "/cancel")
    chat.wait(5 * 24)
    assert all(game[0].rated for game in results(chat)) and chat.game["series"]["winner"] == "south"


def test_neither_the_computer_nor_a_friend_plays_a_rated_game_for_its_owner(chat):
    chat.do("north", "/challenge @south sprint rated=yes")
    chat.do("south", "/agree yes")

    for way in ("", "computer", "computer expert", "give computer", "give", "give @east"):
        chat.refused("north", f"/seat {way}", because="rated-seat")
    for way in ("computer red", "replace red"):
        chat.refused("boss", f"/seat {way}", admin=True, because="rated-seat")
    assert "/seat" not in commands_of(chat.do("north", "/more").messages[0])


def test_both_games_of_a_match_can_be_played_at_once(chat):  # M-SET-6
    chat.do("north", "/challenge @south sprint match=together rated=yes")
    chat.do("south", "/agree yes")
    other = Place("terminal", "table-1")
    assert chat.service.public_state(other)["players"]["red"] == chat.game["players"]["blue"]
    play_out(chat, place=other)
    chat.wait()
    assert not chat.game["series"]["over"]
    play_out(chat)
    chat.wait()
    score = score_match(results(chat))
    assert all(game[0].rated for game in results(chat))
    assert chat.game["series"]["over"] and [team.points for team in score.teams] == [11, 11]


def test_its_terms_are_set_by_buttons_and_an_old_button_accepts_no_new_terms(chat):
    chat.do("north", "/challenge @south")
    old = chat.button("south", "/agree yes")
    chat.refused("south", "/challenge change=1 rated=yes", because="not-challenger")
    for command in ("change=1 rated=yes", "change=2 match=yes", "change=3", "change=3 marathon"):
        assert chat.press("north", f"/challenge {command}").ok
    chat.refused("south", old.token, pressed=True, because="challenge-closed")
    chat.do("south", "/agree yes")
    table = chat.table()
    assert table.record.title["en"] == "Marathon" and table.record.rated and table.record.series


def test_a_later_upload_does_not_change_what_was_offered(chat):
    chat.do("north", "/scenarios", file=UPLOAD.format(50))
    chat.do("north", "/challenge @south mine")
    chat.do("north", "/scenarios", file=UPLOAD.format(1))
    chat.do("south", "/agree yes")
    assert chat.table().game.state.course.goal == 50


@pytest.mark.parametrize(
    ("words", "because"),
    [
        ("@north", "own-challenge"),
        ("crosroads", "unknown-name"),
        ("computer", "no-challenge-needed"),
        ("@south fof", "no-opponent-seat"),
        ("@south mine rated=yes", "not-rateable"),
        ("@south sprint rated=yes side=red", "rated-needs-lot"),
        ("@south rated=yes limit=off", "limit-needed"),
        ("@south rated=yes reserve=off", "limit-needed"),
        ("@south limit=soon", "bad-limit"),
        ("change=7 rated=yes", "challenge-closed"),
    ],
)
def test_bad_terms_are_refused(chat, words, because):
    chat.do("north", "/scenarios", file=UPLOAD.format(50))
    chat.refused("north", f"/challenge {words}", because=because)


def test_five_may_be_open_at_once_and_forget_removes_them(chat):
    for _ in range(5):
        chat.do("north", "/challenge")
    chat.refused("north", "/challenge", because="too-many-challenges")
    chat.do("south", "/challenge @north")
    chat.do("north", "/forget yes")
    stored = chat.database.run(
        lambda tx: [tx.connection.execute(select(t)).all() for t in metadata.sorted_tables]
    )
    assert "north" not in repr(stored) and offers(chat) == []


def test_side_pace_and_clock_are_set_by_buttons(chat):
    chat.do("north", "/challenge @south crossroads")
    for number, term in enumerate(("side=axis", "pace=strict", "limit=24h", "reserve=72h"), 1):
        assert chat.press("north", f"/challenge change={number} {term}").ok
    chat.do("south", "/agree yes")

    record = chat.table().record
    assert chat.game["players"] == {"allies": "south", "axis": "north"}
    assert (record.choices["pace"], record.turn_limit_hours, record.reserve_hours) == ("strict", 24, 72)


@pytest.mark.parametrize(
    "terms", ["mine", "sprint side=red limit=5h", "rated=yes", "rated=yes match=yes side=axis", "reserve=1d"]
)
def test_every_change_that_is_offered_is_accepted(chat, terms):
    chat.do("north", "/scenarios", file=UPLOAD.format(50))
    offered = [each.split()[2:] for each in commands_of(chat.do("north", f"/challenge {terms}").messages[0])]
    assert len(offered) >= 8
    for change in (*offered[1:-1], ["lot"]):
        chat.do("north", "/agree no")
        number = chat.do("north", f"/challenge {terms}").data["challenge"]
        before = offers(chat)[0].terms
        chat.do("north", f"/challenge change={number} {' '.join(change)}")
        changed = replace(offers(chat)[0].terms, first_number=0)
        assert not changed.title if change == ["lot"] else changed != before
