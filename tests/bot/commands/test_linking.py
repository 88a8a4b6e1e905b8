from bot.chat import Place
from tests.bot.chat_table import Chat
from tests.bot.toy_game import play_turn

OTHER = Place("telegram", "-100", community="-100")


def test_a_linked_chat_joins_and_both_see_the_table(toy):
    chat = Chat()
    chat.do("north", "/new toy sprint")
    code = chat.do("north", "/link").data["code"]
    assert chat.last.messages[0].secret and code not in str(chat.sent)

    chat.do("south", f"/link {code}", place=OTHER)
    chat.press("south", "Join", place=OTHER)
    play_turn(chat, "north")
    play_turn(chat, "south", place=OTHER)
    play_turn(chat, "north")

    assert [sent.place.platform for sent in chat.sent if "Victory" in sent.outgoing.message.text] == [
        "terminal",
        "telegram",
    ]


def test_only_the_code_links_and_only_once(race):
    assert "wrong" in race.refused("east", "/link 1-", place=OTHER)
    assert "no seat" in race.refused("east", "/link")
    code = race.do("north", "/link").data["code"]
    for wrong in (code[:-1], "1", "2" + code[1:], "x-é", "9" * 30):
        assert "wrong" in race.refused("east", f"/link {wrong}", place=OTHER)
    race.do("east", f"/link {code}", place=OTHER)
    assert "used" in race.refused("west", f"/link {code}", place=Place("discord", "5"))


def test_revoking_ends_the_code_and_unlinks_onlookers(race):
    race.do("east", f"/link {race.do('north', '/link').data['code']}", place=OTHER)
    look = race.button("east", "More")
    code = race.do("north", "/link").data["code"]

    race.do("south", "/revoke")

    assert "revoked" in race.refused("west", f"/link {code}", place=Place("discord", "5"))
    assert "not played here" in race.refused("east", look.token, pressed=True, place=OTHER)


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
    listed = race.do("south", "/games").messages[0].text.splitlines()
    assert listed == ["▶ The Sprint in The club: your move", "• Marathon: waiting for others"]


def test_linking_his_own_group_gives_a_player_no_admins_powers(race):
    play_turn(race, "north")
    own = Place("terminal", "den", community="den")
    race.do("north", f"/link {race.do('north', '/link').data['code']}", place=own)

    assert "Only an admin" in race.refused("north", "/cancel admin", place=own, admin=True)
    assert "not count as away" in race.refused("north", "/seat computer blue", place=own, admin=True)
    assert "no seat" in race.refused("east", "/cancel", place=own, admin=True)


def test_nobody_is_seated_at_a_table_that_he_cannot_see(toy):
    chat = Chat(place=Place("terminal", "north", private=True))
    assert "/link" in chat.refused("north", "/new toy sprint opponent=south")
    chat.do("north", "/new toy sprint")
    chat.do("south", f"/link {chat.do('north', '/link').data['code']}", place=OTHER)
    chat.do("south", "/join", place=OTHER)
    chat.do("north", "/resign")
    chat.do("south", "/new toy sprint", place=OTHER)
    assert "Another game has followed" in chat.refused("north", "/rematch")


def test_a_game_played_through_a_link_counts_in_that_chats_statistics(toy):
    chat = Chat()
    chat.do("north", "/new toy sprint")
    chat.do("south", f"/link {chat.do('north', '/link').data['code']}", place=OTHER)
    chat.do("south", "/join", place=OTHER)
    chat.do("north", "/resign")
    assert "south: 1 won, 0 lost" in chat.do("south", "/stats", place=OTHER).messages[0].text
