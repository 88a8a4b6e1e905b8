"""What a newcomer sees of the bot: its menus, its description and its buttons (TG-2, TG-27)."""

from bot.commands.registry import COMMANDS
from tests.rigs.games import seat_two


async def test_each_kind_of_chat_has_a_short_menu_in_each_language(telegram):
    menus = {key: [each["command"] for each in listed] for key, listed in telegram.commands.items()}
    private, group, admins = (
        menus[scope, ""] for scope in ("default", "all_group_chats", "all_chat_administrators")
    )

    assert all(menu[0] == "new" and "help" in menu and len(menu) <= 15 for menu in (private, group))
    assert "hand" in set(private) - set(group) and "join" in set(group) - set(private)
    assert "admin" in set(admins) - set(group) and set(group) < set(admins)
    for (scope, language), listed in telegram.commands.items():
        assert menus[scope, language] == menus[scope, ""]
        assert (listed == telegram.commands[scope, ""]) == (language == "")
    assert len(menus) == 6


async def test_a_command_outside_the_menu_works_and_help_names_it(telegram):
    north, _ = await seat_two(telegram)

    await north.command("briefing")
    assert "Skirmish" in telegram.public(north.room)[-1].text
    await telegram.say(north.name, north.room, "/help all")
    assert {f"/{each.name}" for each in COMMANDS if each.listed} <= set(
        telegram.public(north.room)[-1].text.split()
    )


async def test_the_bot_describes_itself_but_keeps_the_operators_own_words(telegram):
    assert len(set(telegram.descriptions.values())) == 4
    assert "Memoir '44" in telegram.descriptions["description", "it"]

    telegram.descriptions = {("description", ""): "Our club's bot"}
    await telegram.host.restart()

    assert {key: words for key, words in telegram.descriptions.items() if key[0] == "description"} == {
        ("description", ""): "Our club's bot"
    }


async def test_the_main_button_stands_out(telegram):
    north, _ = await seat_two(telegram)

    assert [key.label for key in north.table.keys if key.style == "primary"] == ["Take turn"]
