import re
from pathlib import Path

import pytest

from bot.commands import reference
from bot.commands.registry import COMMANDS
from bot.games.registry import PRESENTERS
from bot.narration.language import Say, languages
from tests.bot.chat_table import Chat, buttons_of

LISTED = [command for command in COMMANDS if command.listed]


def test_names_are_unique_and_fit_both_platforms():  # D-4, TG-2
    names = [command.name for command in COMMANDS]
    assert len(set(names)) == len(names) <= 100
    for command in COMMANDS:
        for each in (command, *command.params):
            assert re.fullmatch("[a-z0-9_]{1,32}", each.name)
            assert all(0 < len(Say(code)(each.description)) <= 100 for code in languages()), each.description


def test_help_names_every_command_and_explains_each():
    chat = Chat()
    first = chat.do("north", "/help").messages[0]
    assert re.findall(r"/(\w+)", first.text) == ["new", "club", "help"]
    overview = chat.press("north", "/help all").messages[0]
    assert set(re.findall(r"/(\w+)", overview.text)) == {command.name for command in LISTED}
    headings = "\n".join(chat.press("north", button).messages[0].text for button in overview.buttons)
    for command in LISTED:
        assert str(command.description) in headings
        assert chat.do("north", f"/help {command.name}").messages[0].title == command.usage


@pytest.mark.wording
def test_the_manual_lists_the_commands_as_they_are():
    page = Path(__file__).parents[3] / "docs" / "commands.md"
    assert page.read_text(encoding="utf-8") == reference.page(), "run `make docs`"


@pytest.mark.parametrize("opening", [None, "/new m44", "/new m44 crossroads opponent=south", "/new fof"])
@pytest.mark.parametrize("arguments", ["", "1", "zz -1 é=ü page=99", "C2 C2 C2 C2"])
def test_every_command_answers_whatever_it_is_given(opening, arguments):
    """The chat fails the test on any fault, and on any message beyond a platform's limits."""
    chat = Chat()
    for command in COMMANDS:
        if opening and not (chat.game and not chat.game["over"]):
            chat.do("north", opening)
        for name in ("east", "north"):
            before = len(chat.sent)
            reply = chat.send(name, f"/{command.name} {arguments}")
            assert reply.messages or len(chat.sent) > before, command.name


@pytest.mark.parametrize("ruleset", ["m44", "fof"])
def test_every_rules_topic_is_reached_by_buttons(ruleset):
    chat, pressed, titles = Chat(), set(), set()
    waiting = list(chat.do("north", f"/rules {ruleset}").messages[0].buttons)
    while waiting:
        button = waiting.pop()
        if button.command.startswith(f"/rules {ruleset}") and button.command not in pressed:
            pressed.add(button.command)
            reply = chat.press("north", button)
            assert reply.ok and reply.messages[0].text, button
            titles.add(reply.messages[0].title)
            waiting += buttons_of(reply.messages[0])
    assert {topic.explain(Say()).title for topic in PRESENTERS[ruleset].topics()} <= titles
