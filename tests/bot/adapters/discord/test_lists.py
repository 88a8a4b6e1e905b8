"""Select menus and autocomplete."""

import pytest

from bot.chat import Button, Message
from bot.commands.registry import COMMANDS
from tests.rigs.fixtures import hosted
from tests.rigs.players import Player
from tests.rigs.scripts import answer_with


@pytest.mark.parametrize(("count", "menus"), [(20, 0), (21, 1), (26, 2), (100, 4)])
@pytest.mark.parametrize("kind", ["discord", "simcord"])
async def test_a_long_list_becomes_select_menus_above_the_navigation(kind, count, menus):  # D-9
    async with hosted(kind) as rig:
        buttons = tuple(Button(f"{number} {'long ' * 30}", f"/order {number}") for number in range(count))
        requests = answer_with(
            rig.host, Message(text="Which?", buttons=buttons, navigation=(Button("Back", "/turn"),))
        )
        north = Player(rig, rig.new_room(), "north")
        await north.command("turn")

        *listed, back = north.panel.keys
        await north.press(north.panel, listed[-1])

        assert [key.data for key in listed] == [button.token for button in buttons]
        assert (len({key.menu for key in listed} - {""}), back.menu) == (menus, "")
        assert (requests[-1].text, requests[-1].pressed) == (f"/order {count - 1}", True)


async def test_what_needs_pages_elsewhere_is_one_message_on_discord(discord, telegram):
    async def offered(rig):
        north = Player(rig, rig.new_room(), "north")
        await north.command("new", file=("crowd.toml", CROWD), opponent="normal")
        await north.command("play", card="Infantry Assault", section="center")
        await north.take_turn()
        return [key.label for key in north.panel.keys]

    on_discord, on_telegram = await offered(discord), await offered(telegram)

    assert any(label.startswith("More (1/2)") for label in on_telegram)
    assert len(on_discord) > len(on_telegram) and not any(label.startswith("More (") for label in on_discord)


INFANTRY = '{ at = "%s%d", side = "allies", type = "infantry" }'
CROWD = f"""
name = "Crowd"
bottom = "allies"
first = "allies"
medals = 3
cards = {{ allies = 4, axis = 4 }}
units = [
  {", ".join(INFANTRY % (column, row) for column in "FGH" for row in range(1, 8))},
  {{ at = "A9", side = "axis", type = "infantry" }},
]

[practice]
hands = {{ allies = ["Infantry Assault"] }}
""".encode()


@pytest.mark.parametrize("game", [None, "m44", "fof"])
async def test_every_autocomplete_answers_in_every_state_of_every_game(discord, caplog, game):  # D-5
    north = Player(discord, discord.new_room(), "north")
    options = [
        (command.name, param.name) for command in COMMANDS for param in command.params if param.suggest
    ]

    async def offered():
        found = set()
        for name in ("north", "stranger"):
            for command, param in options:
                choices = await discord.autocomplete(name, north.room, command, param, **{param: ""})
                assert choices is not None, f"/{command} {param}"
                found |= {command} if choices else set()
        assert not [record for record in caplog.records if record.levelname == "ERROR"]
        return found

    if game:
        await north.command("new", game=game)
    assert {"help", "new", "rules"} <= await offered()
    if game:
        await Player(discord, north.room, "south").command("join")
        await north.command("start_game")
        own = {command.name for command in COMMANDS if command.game == game}
        others = {command.name for command in COMMANDS if command.game} - own
        assert (found := await offered()) & own and not found & others
        await north.command("resign")
        await north.press(north.panel, north.panel.keys[0])
        await offered()


async def test_a_fault_in_a_suggestion_gives_an_empty_list(discord):
    discord.host.service.suggest = lambda *_: 1 / 0

    assert await discord.autocomplete("north", discord.new_room(), "help", "command", command="") == []
