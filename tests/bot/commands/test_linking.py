import pytest
from sqlalchemy import select

from bot.chat import Place
from bot.store.schema import links
from bot.tables.table import Table
from tests.bot.chat_table import Chat, commands_of, tells
from tests.bot.club import STANDOFF, Club
from tests.bot.toy_game import play_turn

OTHER = Place("telegram", "-100", community="-100")


def test_a_linked_chat_joins_and_both_see_the_table(toy):
    chat = Chat()
    chat.do("north", "/new toy sprint")
    code = chat.do("north", "/link").data["code"]
    assert chat.last.messages[0].secret and code not in str(chat.sent)

    chat.do("south", f"/link {code}", place=OTHER)
    chat.press("south", "/join", place=OTHER)
    play_turn(chat, "north")
    play_turn(chat, "south", place=OTHER)
    play_turn(chat, "north")

    assert [
        sent.place.platform for sent in chat.sent if "/rematch" in commands_of(sent.outgoing.message)
    ] == [
        "terminal",
        "telegram",
    ]


def test_only_the_code_links_and_only_once(race):
    race.refused("east", "/link 1-", place=OTHER, because="bad-code")
    race.refused("east", "/link", because="no-seat")
    code = race.do("north", "/link").data["code"]
    for wrong in (code[:-1], "1", "2" + code[1:], "x-é", "9" * 30):
        race.refused("east", f"/link {wrong}", place=OTHER, because="bad-code")
    race.do("east", f"/link {code}", place=OTHER)
    race.refused("west", f"/link {code}", place=Place("discord", "5"), because="bad-code")


def test_revoking_ends_the_code_and_unlinks_onlookers(race):
    race.do("east", f"/link {race.do('north', '/link').data['code']}", place=OTHER)
    look = race.button("east", "/more")
    code = race.do("north", "/link").data["code"]

    race.do("south", "/revoke")

    race.refused("west", f"/link {code}", place=Place("discord", "5"), because="bad-code")
    race.refused("east", look.token, pressed=True, place=OTHER, because="not-played-here")


def test_revoking_never_shuts_out_a_player(toy):
    chat = Chat()
    chat.do("north", "/new toy sprint")
    chat.do("south", f"/link {chat.do('north', '/link').data['code']}", place=OTHER)
    chat.do("south", "/join", place=OTHER)
    chat.do("north", "/revoke")
    chat.do("south", "/hand", place=OTHER)


def test_games_lists_where_i_am_awaited_first(race):
    race.do(
        "east", "/new toy sprint opponent=south side=blue", place=Place("terminal", "club", title="The club")
    )
    reply = race.do("south", "/games")
    assert [(game["title"], game["awaited"]) for game in reply.data["games"]] == [
        ("The Sprint", True),
        ("Marathon", False),
    ]
    first, second = reply.messages[0].text.splitlines()
    assert tells(first, "▶", "The Sprint", "The club") and tells(second, "•", "Marathon")


def test_linking_his_own_group_gives_a_player_no_admins_powers(race):
    play_turn(race, "north")
    own = Place("terminal", "den", community="den")
    race.do("north", f"/link {race.do('north', '/link').data['code']}", place=own)

    race.refused("north", "/cancel admin", place=own, admin=True, because="not-admin")
    race.refused("north", "/seat computer blue", place=own, admin=True, because="not-away")
    race.refused("east", "/cancel", place=own, admin=True, because="no-seat")


def test_nobody_is_seated_at_a_table_that_he_cannot_see(toy):
    chat = Chat(place=Place("terminal", "north", private=True))
    assert "/link" in chat.refused("north", "/new toy sprint opponent=south", because="private-chat")
    chat.do("north", "/new toy sprint")
    chat.do("south", f"/link {chat.do('north', '/link').data['code']}", place=OTHER)
    chat.do("south", "/join", place=OTHER)
    chat.do("north", "/resign")
    chat.do("south", "/new toy sprint", place=OTHER)
    chat.refused("north", "/rematch", because="already-followed")


def test_a_game_played_through_a_link_counts_in_that_chats_statistics(toy):
    chat = Chat(seed=None)
    chat.do("north", "/new toy sprint")
    chat.do("south", f"/link {chat.do('north', '/link').data['code']}", place=OTHER)
    chat.do("south", "/join", place=OTHER)
    chat.do("north", "/resign")
    assert tells(chat.do("south", "/stats", place=OTHER).messages[0].text, "south", 1, 0, 0)


def test_in_a_chat_the_list_of_games_loads_no_position(toy, monkeypatch):
    chat = Chat(place=OTHER)
    chat.do("north", "/new toy sprint")
    chat.do("south", "/join")
    monkeypatch.delattr(Table, "game_at")

    assert [game["waiting"] for game in chat.do("north", "/games").data["games"]] == [True]


@pytest.fixture
def guest(toy, database_url):
    """South plays north's campaign from another club."""
    chat = Chat(database_url, seed=None, place=Place("discord", "5", community="9", title="home-room"))
    chat.do("north", "/campaign tour")
    chat.do("south", f"/link {chat.do('north', '/link').data['code']}", place=OTHER)
    chat.do("south", "/join", place=OTHER)
    return chat


def test_a_linked_players_own_club_lists_his_games_but_cannot_void_them(guest):
    def shown(command, place=OTHER):
        return guest.do("south", command, place=place)

    first_here, first_at_home = (
        next(each.outgoing.message for each in guest.sent if each.place.club == place.club)
        for place in (OTHER, guest.place)
    )
    assert first_here.title == first_at_home.title == guest.game["series"]["name"]
    running = shown("/club games").messages[0].text
    assert tells(running, "north", "south") and "home-room" not in running
    guest.do("south", "/resign", place=OTHER)
    guest.wait()

    assert tells(shown("/club games").messages[0].text, "north", "south")
    assert [each["id"] for each in shown("/club history").data["finished"]] == [1]
    assert [each["id"] for each in shown("/club history", guest.place).data["finished"]] == [1]
    assert shown("/club player").messages[0].picture
    shown("/club export 1")
    assert guest.public[-1].file and guest.sent[-1].place.club == OTHER.club
    assert guest.do("south", "1/more", pressed=True, place=OTHER).messages[0].buttons
    guest.refused("south", "/club void 1 yes", place=OTHER, admin=True, because="not-admin")
    stranger = Place("telegram", "-200", community="-200")
    assert shown("/club history", stranger).data["finished"] == []
    guest.refused("south", "1/more", pressed=True, place=stranger, because="not-played-here")


def test_a_club_that_only_watched_lists_the_game_only_while_it_runs(race):
    race.do("east", f"/link {race.do('north', '/link').data['code']}", place=OTHER)
    assert tells(race.do("east", "/club games", place=OTHER).messages[0].text, "north", "south")

    race.do("north", "/resign")
    assert not tells(race.do("east", "/club games", place=OTHER).messages[0].text, "north")
    assert race.do("east", "/club history", place=OTHER).data["finished"] == []


@pytest.mark.parametrize(
    ("own", "typed_there"),
    [(Place("telegram", "southid", private=True), True), (Place("discord", "dmid", private=True), False)],
)
def test_forget_leaves_no_trace_of_a_private_chat(toy, database_url, own, typed_there):
    group = Place(own.platform, "-100", community="-100")
    chat = Club(database_url, place=group)
    chat.do("north", "/new toy sprint")
    chat.do("southid", f"/link {chat.do('north', '/link').data['code']}", place=own)
    for text in (
        "/join",
        "/resign",
        "/new toy sprint opponent=computer",
        "/resign",
        "/draw m44",
        "/roll 2d6",
    ):
        chat.do("southid", text, place=own)
    chat.do("southid", "/scenarios", file=STANDOFF.replace("Standoff", "Diary"), place=own)

    chat.do("southid", "/forget yes", place=own if typed_there else group)

    assert not any(trace in chat.stored() for trace in ("southid", own.chat, "Diary"))
    assert chat.database.run(lambda tx: tx.connection.execute(select(links)).all()) == []
    assert chat.record() == {"north": (1, 0, 0)}
    chat.do("southid", "/new toy sprint", place=own)


def test_forget_in_a_group_reaches_a_private_chat_that_has_had_no_game():
    chat = Club(place=OTHER)
    chat.do("south", "/roll 2d6", place=Place("telegram", "south", private=True))
    chat.do("south", "/forget yes")
    assert "south" not in chat.stored()


def test_a_campaign_goes_on_in_its_linked_chat_when_the_private_one_is_forgotten(toy):
    own = Place("telegram", "north", private=True)
    chat = Club(place=OTHER)
    chat.do("north", "/campaign tour", place=own)
    chat.do("south", f"/link {chat.do('north', '/link', place=own).data['code']}")
    chat.do("south", "/join")
    chat.do("north", "/forget yes", place=own)
    first, before = chat.table().id, len(chat.sent)

    chat.do("east", "/join")
    chat.do("east", "/resign")
    chat.wait()

    assert chat.table().id > first and {sent.place.chat for sent in chat.sent[before:]} == {OTHER.chat}
