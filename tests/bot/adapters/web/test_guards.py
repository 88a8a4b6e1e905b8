"""What a link to the board page lets its bearer do, over real HTTP."""

import asyncio
import io
import json
import logging

import pytest

from bot.adapters.web import guards
from bot.chat import MAX_UPLOAD_BYTES, Place
from tests.bot.chat_table import HOUR, Chat, commands_of
from tests.rigs.board_page import Site, answers_on, launch_data, token_for

CHANNEL = Place("discord", "10", community="1")
GROUP = Place("telegram", "-10", community="-10")
DUEL = """
name = "Duel"
medals = 1
cards = { allies = 2, axis = 3 }
units = [{ at = "G3", side = "allies", type = "infantry" }, { at = "G6", side = "axis", type = "infantry" }]
[practice]
hands = { allies = ["Attack Center", "Barrage"], axis = ["Ambush", "Firefight", "Probe Center"] }
"""
ALLIED_SECRET, AXIS_SECRET = "barrage", "firefight"


def duel(place=CHANNEL, north="north", south="south", **chat):
    chat = Chat(place=place, **chat)
    chat.do(north, "/new m44 side=allies", file=DUEL)
    chat.do(south, "/join")
    return chat


def words_in(answer):
    """With the hotspots, and without the picture's own bytes."""
    picture = {**(answer.get("picture") or {}), "data": ""}
    return json.dumps({**answer, "picture": picture}).lower()


def shows_no_hand(answer):
    areas = {hotspot["area"] for hotspot in (answer.get("picture") or {}).get("hotspots", ())}
    return "hand" not in areas and not any(card in words_in(answer) for card in (ALLIED_SECRET, AXIS_SECRET))


@pytest.fixture
async def site():
    async with Site(duel()) as site:
        yield site


def test_without_the_setting_there_is_no_button_and_no_link():
    chat = duel()

    assert "/board" not in commands_of(chat.public[-1]) + commands_of(chat.do("north", "/more").messages[0])
    chat.refused("north", "/board", because="no-board-page")


async def test_a_link_is_secret_and_each_seat_sees_only_its_own_hand(site):
    reply = site.chat.do("north", "/board")
    north, south, fan = [await site.screen(site.link(name)) for name in ("north", "south", "fan")]

    assert reply.messages[0].secret and not reply.posted and "link=" not in reply.messages[0].alert
    assert ALLIED_SECRET in words_in(north) and AXIS_SECRET not in words_in(north)
    assert AXIS_SECRET in words_in(south) and ALLIED_SECRET not in words_in(south)
    assert shows_no_hand(fan) and fan["picture"]["hotspots"] and not answers_on(fan)


@pytest.mark.parametrize("name", ["south", "fan"])
async def test_moves_that_can_be_undone_change_nothing_on_anyone_elses_page(site, name):
    async def screens():
        return [await site.screen(link, token) for token in ("/present", "/log")]

    link = site.link(name)
    before = await screens()
    site.chat.do("north", "/play attack-center")
    site.chat.do("north", "/move G3 G2")

    assert await screens() == before


async def test_a_link_with_any_letter_changed_shows_and_does_nothing(site):
    link = site.link("north")
    play = token_for(await site.screen(link), "/play attack-center")
    start, token = link.split("#link=")
    changed = [token[:at] + ("B" if token[at] == "A" else "A") + token[at + 1 :] for at in range(len(token))]
    other_signature = f"{token.rpartition('.')[0]}.{site.link('south').rpartition('.')[2]}"

    for wrong in (*changed, other_signature, token + "=", token[:-1], "", ".", "a.b", "é", "x" * 3000):
        status, answer = await site.post(f"{start}#link={wrong}", token=play)
        assert (status, answer["refusal"]) == (401, "bad-link") and "messages" not in answer
    assert site.chat.table().record.actions == 0


async def test_an_expired_link_shows_the_public_position_for_a_week_and_changes_nothing(site):
    link = site.link("north")
    play = token_for(await site.screen(link), "/play attack-center")

    site.chat.now += 24 * HOUR
    status, answer = await site.post(link, token=play)
    assert (status, answer["refusal"]) == (401, "expired-link")
    assert answer["picture"]["data"] and shows_no_hand(answer) and not answers_on(answer)

    site.chat.now += 7 * 24 * HOUR
    status, answer = await site.post(link, token=play)
    assert (status, answer["refusal"]) == (401, "expired-link") and "picture" not in answer
    assert site.chat.table().record.actions == 0


@pytest.mark.parametrize("name", ["south", "fan"])
async def test_another_players_buttons_show_and_do_nothing(site, name):
    play = token_for(await site.screen(site.link("north")), "/play attack-center")
    game_and_seat = play.rpartition(".")[0]

    for token in (
        play,
        f"{game_and_seat}/hand",
        "/hand seat=allies",
        "/play barrage",
        f"{game_and_seat}/log",
    ):
        answer = await site.screen(site.link(name), token)
        assert answer["refusal"] and ALLIED_SECRET not in words_in(answer), token
    assert site.chat.table().record.actions == 0


async def test_a_telegram_link_works_only_with_fresh_launch_data_of_its_own_person():
    async with Site(duel(GROUP, "71", "72")) as site:
        site.chat.refused("71", "/board", because="no-board-page")  # TG-28: this site is plain HTTP.
        site.chat.service.transactions.board_url = "https://board.example.org/"
        link, now = site.link("71"), site.chat.now
        own = launch_data(71, at=now)
        wrong = (
            "",
            launch_data(72, at=now),
            launch_data(72, at=now).replace("72", "71", 1),
            launch_data(71, at=now - 25 * HOUR),
            launch_data(71, at=now, token="1:another"),
            own.rpartition("&hash")[0],
        )
        for data in wrong:
            status, answer = await site.post(link, headers={"Telegram-Launch": data}, token="/play barrage")
            assert (status, answer["refusal"]) == (401, "not-your-link") and "messages" not in answer

        assert site.chat.table().record.actions == 0
        assert ALLIED_SECRET in words_in(await site.screen(link, headers={"Telegram-Launch": own}))


async def test_a_lost_seat_loses_access(site):
    link = site.link("north")
    site.chat.do("north", "/seat give @heir", mentioned=(site.chat.person("heir"),))
    site.chat.do("heir", "/join")

    status, answer = await site.post(link)
    assert (status, answer["refusal"]) == (401, "lost-seat") and "messages" not in answer


@pytest.mark.parametrize("ending", ["/board new", "/forget yes"])
async def test_a_player_can_put_an_end_to_his_links(site, ending):
    link, other = site.link("north"), site.link("south")
    site.chat.do("north", ending)

    assert [(await site.post(each))[0] for each in (link, other)] == [401, 200]


async def test_a_link_from_a_chat_reaches_one_game_and_nothing_else(site):
    elsewhere = Place("discord", "11", community="1")
    site.chat.do("north", "/new m44 crossroads opponent=easy", place=elsewhere)
    link, sent = site.link("north"), len(site.chat.sent)

    for token in ("/board", "/forget yes", "/new", "/link", "/seat computer", "/draw", "/games", "/admin"):
        assert (await site.screen(link, token))["refusal"] == "only-in-chat", token
    assert (await site.screen(link, "2/hand"))["refusal"] == "other-game"
    assert (await site.post(link, "upload", data=DUEL))[1]["refusal"] == "only-in-chat"
    assert len(site.chat.sent) == sent


async def test_a_link_follows_its_player_into_the_next_game_of_that_place_but_a_spectators_does_not(site):
    north, fan = site.link("north"), site.link("fan")
    site.chat.do("north", "/resign")
    site.chat.do("north", "/new m44 crossroads opponent=easy")

    assert "Duel" not in json.dumps((await site.screen(north, "/status"))["messages"])
    assert "Duel" in json.dumps((await site.screen(fan, "/status"))["messages"])


async def test_a_tap_that_is_sent_again_or_is_stale_is_applied_once(site):
    link = site.link("north")
    play = token_for(await site.screen(link), "/play attack-center")

    first, repeated = await asyncio.gather(*(site.screen(link, play, id="ab12") for _ in range(2)))
    stale = await site.screen(link, play, id="cd34")

    assert site.chat.table().record.actions == 1
    assert (first["refusal"], repeated["refusal"], stale["refusal"]) == ("", "", "stale-button")
    assert stale["notice"] and answers_on(stale) == answers_on(repeated) == answers_on(first) != []


async def test_a_waiting_page_learns_of_a_move_in_another_process_but_not_of_a_private_one(database_url):
    async with Site(duel(database_url=database_url)) as site:
        other_process, link = Chat(database_url, place=CHANNEL), site.link("south")
        stamp = (await site.screen(link))["stamp"]
        norths_stamp = (await site.screen(site.link("north")))["stamp"]
        waiting = asyncio.create_task(site.post(link, "wait", stamp=stamp))

        version = site.chat.table().stored.version
        other_process.do("south", "/standing ambush first")
        assert site.chat.table().stored.version > version
        assert (await site.screen(site.link("north")))["stamp"] == norths_stamp
        other_process.do("north", "/play attack-center")
        other_process.do("north", "/move G3 G2")
        assert not (await asyncio.wait([waiting], timeout=1.2))[0]

        other_process.do("north", "/end")
        assert (await waiting)[1]["stamp"] != stamp
        async with Site(other_process) as second:
            assert answers_on(await second.screen(link)) == answers_on(await site.screen(link))


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "elsewhere.invalid"}, 421),
        ({"Origin": "https://elsewhere.invalid"}, 403),
        ({"Origin": ""}, 403),
    ],
)
async def test_another_site_is_turned_away(site, headers, status):
    assert (await site.post(site.link("north"), headers=headers, token="/play barrage"))[0] == status
    assert site.chat.table().record.actions == 0


async def test_every_answer_has_the_strict_policy_and_only_the_pages_own_files_are_served(site):
    for path, status in (("", 200), ("page.js", 200), ("server.py", 404), ("%2e%2e/server.py", 404)):
        async with site.http.get(site.url + path) as answer:
            policy = answer.headers["Content-Security-Policy"]
            assert answer.status == status and answer.headers["Referrer-Policy"] == "no-referrer"
            assert policy.startswith("default-src 'none'") and "unsafe" not in policy


async def test_bad_bodies_are_refused_and_no_token_is_logged(site, caplog):
    caplog.set_level(logging.DEBUG)
    link = site.link("north")
    token = link.partition("#link=")[2]

    for body in ("", "[", "[]", '{"token": 1}', '{"id": "../x"}', b"\xff", "[" * 4000):
        assert (await site.post(link, data=body))[0] == 400
    assert (await site.post(link, token="/turn " + "x" * 5000))[0] == 413
    for nonsense in ("", "turn", "/nonsense", "99999999999/turn", "1.9/turn", "/log 0", "/turn \0"):
        assert (await site.screen(link, nonsense))["messages"]
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    writer.write(f"POST /press HTTP/1.1\r\nAuthorization: Bearer {token}\0\r\n\r\n".encode())
    assert b" 400 " in await reader.readline()
    writer.close()

    assert token not in caplog.text
    site.chat.do("north", "/status")
    site.chat._no_fault()


async def test_an_upload_past_the_limit_is_refused():
    async with Site() as site:
        large = io.BytesIO(b"#" * (MAX_UPLOAD_BYTES + 1))
        assert (await site.post(site.link("solo"), "upload", data=large))[1]["refusal"] == "file-too-large"


async def test_one_persons_flood_is_refused_while_others_play(site, monkeypatch):
    monkeypatch.setattr(guards, "REQUESTS_A_MINUTE", 3)
    north, south = site.link("north"), site.link("south")

    assert [(await site.post(north, token="/status"))[0] for _ in range(4)] == [200, 200, 200, 429]
    assert (await site.post(south, token="/status"))[0] == 200
    site.chat.now += 60
    assert (await site.post(north, token="/status"))[0] == 200


async def test_one_person_holds_only_a_few_requests_open(site):
    link = site.link("north")
    stamp = (await site.screen(link, "/status"))["stamp"]
    waits = [
        asyncio.create_task(site.post(link, "wait", stamp=stamp))
        for _ in range(guards.MOST_REQUESTS_EACH + 1)
    ]
    await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
    site.chat.do("north", "/play attack-center")

    assert sorted(status for status, _ in await asyncio.gather(*waits)) == [200] * (len(waits) - 1) + [429]


async def test_connections_are_few_and_a_silent_one_is_closed(site, monkeypatch):
    monkeypatch.setattr(guards, "MOST_CONNECTIONS", 1)
    monkeypatch.setattr(guards, "PATIENCE_SECONDS", 1)
    silent, first = await asyncio.open_connection("127.0.0.1", site.port)
    await asyncio.sleep(0.05)
    extra, second = await asyncio.open_connection("127.0.0.1", site.port)

    assert await extra.read() == b"" and not silent.at_eof()
    assert await silent.read() == b""
    first.close(), second.close()
    assert (await site.post(site.link("north"), token="/status"))[0] == 200
