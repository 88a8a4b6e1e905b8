"""Commands, presses and autocomplete through the real discord.py, against the loopback stand-in."""

import asyncio

import pytest

from bot.adapters.discord import slash
from bot.adapters.discord.markup import escape
from bot.chat import MAX_UPLOAD_BYTES, Button, File, Message, Reply
from bot.commands.command import Command, Heading, Kind, Param
from bot.commands.registry import COMMANDS
from core.engine.phrase import phrase
from tests.rigs.discord_server import ATTACH_FILES, CREATE_THREADS, SEND_MESSAGES
from tests.rigs.faults import Fault
from tests.rigs.games import SKIRMISH, seat_two
from tests.rigs.players import answers
from tests.rigs.scripts import answer_with
from tests.rigs.sheets import note

PANEL = Message(text="Which unit?", picture=note(), buttons=(Button("A", "/order A"),), secret=True)


async def test_every_listed_command_is_published_with_no_required_option(discord):  # D-4, D-7, D-15
    assert [each["name"] for each in discord.commands] == [each.name for each in COMMANDS if each.listed]
    assert not any(option["required"] for each in discord.commands for option in each["options"])
    assert [login["intents"] for login in discord.identified] == [1]


def test_options_are_typed_and_descriptions_translated(monkeypatch):  # D-5, D-6
    monkeypatch.setattr(slash, "language_of", lambda locale: "it" if locale == "it" else "en")
    monkeypatch.setattr(slash, "Say", lambda language="en": lambda words: f"{language}: {words}")
    words = phrase("Words")
    params = [
        Param("count", words, Kind.NUMBER, choices=("1", "2")),
        Param("who", words, Kind.PERSON),
        Param("file", words, Kind.FILE),
        Param("card", words, choices=("a",), suggest=lambda call: []),
    ]

    (defined,) = slash.definitions([Command("deal", words, Heading.DECKS, print, params)])

    count, who, file, card = defined["options"]
    assert [option["type"] for option in (count, who, file, card)] == [4, 6, 11, 3]
    assert ([choice["value"] for choice in count["choices"]], card["autocomplete"]) == ([1, 2], True)
    assert "choices" not in card
    assert defined["description_localizations"] == card["description_localizations"] == {"it": "it: Words"}


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("*a* _b_ ||c|| `d` ~e~", r"\*a\* \_b\_ \|\|c\|\| \`d\` \~e\~"),
        ("# big\n> quote\n  - item", "\\# big\n\\> quote\n  \\- item"),
        ("[click](https://example.org) <@1>", r"[click]\(https://example.org) \<@1>"),
        ("3 - 1 (forest) → [C4]", "3 - 1 (forest) → [C4]"),
    ],
)
def test_players_text_stays_text(text, escaped):
    assert escape(text) == escaped


async def test_a_slash_command_becomes_typed_words(discord):
    requests, channel = answer_with(discord.host), discord.new_room()
    thread, south = discord.new_room(parent=channel), discord.user_id("south")
    discord.admins.add("north")

    await discord.command(
        "north",
        thread,
        "new",
        opponent=f"<@{south}>",
        scenario="Long road",
        game="m44",
        file=("a.m44", b"{}"),
    )

    (request,) = requests
    assert request.text == f"/new m44 Long road opponent=@{south}"
    assert (request.upload, [each.name for each in request.mentioned]) == (File("a.m44", b"{}"), ["south"])
    assert (request.place.chat, request.place.topic, request.admin) == (channel, thread, True)
    assert [each.text for each in discord.private("north", thread)] == ["Done."]


async def test_a_file_that_is_too_large_is_refused_unread(discord):
    requests, room = answer_with(discord.host), discord.new_room()

    await discord.command("north", room, "new", file=("big.m44", bytes(MAX_UPLOAD_BYTES + 1)))

    assert requests == []
    assert "larger than 10 MB" in discord.private("north", room)[0].text


async def test_the_acknowledgement_is_private_and_comes_before_any_work(discord):  # D-1, D-2, D-21
    room, release = discord.new_room(), asyncio.Event()

    async def slowly(request):
        await release.wait()
        return Reply(messages=[PANEL])

    discord.host.service.answer = slowly
    asking = asyncio.create_task(discord.command("north", room, "turn"))
    acknowledged = await discord.until(lambda: discord.chats[room])
    release.set()
    await asking

    assert acknowledged
    assert [(each.viewer, each.text) for each in discord.history] == [("north", ""), ("north", "Which unit?")]


@pytest.mark.parametrize("fault", [Fault.TIME_OUT, Fault.RATE_LIMIT])
async def test_an_answer_arrives_through_a_fault_and_the_command_runs_once(discord, fault):  # D-1, D-19
    requests, room = answer_with(discord.host, PANEL), discord.new_room()
    for route in ("POST /interactions/*", "PATCH /webhooks/*"):
        discord.faults.script(route, fault)

    await discord.command("north", room, "turn")

    assert (len(requests), [each.labels for each in discord.private("north", room)]) == (1, [["A"]])
    assert discord.calls["PATCH /webhooks/*/*/messages/@original"] == 2


async def test_nothing_happens_if_discord_has_given_up_on_the_interaction(discord, caplog):  # D-1
    requests = answer_with(discord.host)

    await discord.interact("north", discord.new_room(), 2, {"name": "end", "type": 1}, age=4)

    assert await discord.until(lambda: "could not be acknowledged" in caplog.text)
    await discord.host.settle()
    assert requests == []


async def test_a_bare_refusal_leaves_the_panel_and_a_dismissed_panel_comes_anew(discord):  # D-3
    room = discord.new_room()
    answer_with(discord.host, PANEL)
    await discord.command("north", room, "turn")
    (panel,) = discord.private("north", room)

    answer_with(discord.host, Message(text="Too fast"), ok=False)
    await discord.press("north", panel, panel.key("A"))
    assert [(each.text, each.labels) for each in discord.private("north", room)] == [
        ("Which unit?", ["A"]),
        ("Too fast", []),
    ]

    answer_with(discord.host, PANEL)
    panel.deleted = True
    await discord.press("north", panel, panel.key("A"))
    assert discord.private("north", room)[-1].labels == ["A"]


async def test_no_view_is_ever_stored_so_none_can_time_out(discord):  # D-12, D-13
    north, _ = await seat_two(discord)
    await north.take_turn()

    store = discord.host.bot.client._connection._view_store
    assert north.panel.keys
    assert not (store._views or store._synced_message_views or store._dynamic_items)


async def test_a_fault_in_our_code_still_gets_an_answer(discord):  # D-12
    room = discord.new_room()
    discord.host.service.answer = lambda request: 1 / 0

    await discord.command("north", room, "turn")

    assert "went wrong" in discord.private("north", room)[0].text


async def test_autocomplete_offers_the_players_own_cards_and_at_most_25(discord):  # D-5
    north, _ = await seat_two(discord)
    param = next(each for each in discord.commands if each["name"] == "play")["options"][0]["name"]

    async def offered(name, typed):
        return [
            each["name"]
            for each in await discord.autocomplete(name, north.room, "play", param, **{param: typed})
        ]

    assert any("Finest" in name for name in await offered("north", "fin"))
    assert await offered("south", "fin") == []

    async def many(request, param, typed):
        return [("x" * 200, str(number)) for number in range(40)]

    discord.host.service.suggest = many
    assert len(await offered("north", "")) == 25


async def test_a_repeated_or_doubled_press_applies_once_and_shows_the_present_step(discord):
    north, _ = await seat_two(discord)
    await north.take_turn()
    panel, card = north.panel, north.panel.key("Attack Center")

    discord.faults.script("update", Fault.REPEAT)
    await north.press(panel, card)
    after_once = panel.keys
    await north.press(panel, card)

    assert "earlier step" in panel.text
    assert panel.keys == after_once
    await north.tap("Undo")
    assert "Undo" not in panel.labels


async def test_another_players_button_changes_nothing_and_shows_no_secret(discord):
    north, south = await seat_two(discord)
    await north.take_turn()
    before = north.panel.keys

    await south.press(south.table, answers(north.panel)[0])
    await north.take_turn()

    assert north.panel.keys == before
    assert "Finest" not in south.last_answer.everything


async def test_one_player_in_two_games_plays_each_by_its_own_buttons(discord):
    (here, _), (there, _) = await seat_two(discord), await seat_two(discord)
    for north in (here, there):
        await north.take_turn()

    await here.tap("Attack Center")
    await there.take_turn()

    assert ("Undo" in here.panel.labels, "Undo" in there.panel.labels) == (True, False)


async def test_the_speaker_is_told_which_permissions_are_missing_and_can_play_on(discord):  # D-16
    room = discord.new_room()
    discord.channels[room].permissions &= ~(SEND_MESSAGES | ATTACH_FILES)

    await discord.command("north", room, "new", file=("skirmish.toml", SKIRMISH))
    *_, warning, lobby = discord.private("north", room)
    assert "Send Messages, Attach Files" in warning.text and "Join" in lobby.labels

    await discord.command("south", room, "join")
    await discord.command("north", room, "turn")
    assert answers(discord.private("north", room)[-1])


async def test_a_second_game_gets_a_thread_where_the_bot_may_open_one(discord):  # D-17
    north, _ = await seat_two(discord)

    await north.command("new", file=("skirmish.toml", SKIRMISH))
    (thread,) = (key for key, channel in discord.channels.items() if channel.parent == north.room)
    assert "Join" in discord.public(thread)[0].labels
    assert any(thread in each.text for each in discord.private("north", north.room))

    discord.channels[north.room].permissions &= ~CREATE_THREADS
    await north.command("new", file=("skirmish.toml", SKIRMISH))
    assert "Create Public Threads" in north.last_answer.text
