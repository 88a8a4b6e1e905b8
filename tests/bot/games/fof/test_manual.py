"""Every command that the page on Fields of Fire shows is run, in a position that suits it."""

import pytest

from bot.games.fof.parsing import parse
from core.fof.charts.phases import Section
from tests.bot.chat_table import Chat
from tests.bot.commands.test_manuals import commands_in
from tests.bot.games.fof.playing import COMPANY, begun, opened
from tests.core.fof.builder import Field

COMMANDS = commands_in("playing-fields-of-fire.md")
ORDERS = [command for command in COMMANDS if command.startswith(("/move", "/order"))]


def firefight(command):
    """The platoon HQ's impulse, or the company HQ's for an activation."""
    field, activating = Field(), "activate" in command
    co, hq = field.us("co_hq", "1.2"), field.us("platoon_hq", "1.2" if activating else "2.2")
    for pinned in (False, False, True):
        field.us("squad", "2.2", pinned=pinned)
    field.us("observer", "2.2", 1, agency="artillery", load={"fire_radio": 1})
    field.enemy("spotter", "3.2", spotted=False)
    field.enemy("spotter", "3.3")
    return field.impulse(co, section=Section.CO_ACTIVATED) if activating else field.impulse(hq)


@pytest.mark.parametrize("command", ORDERS)
def test_an_order_of_the_page_is_legal_where_it_suits(command):
    field, (verb, *words) = firefight(command), command[1:].split()

    assert str(parse(field.view(), verb, words)) in field.options()


def after(*typed):
    chat = opened(COMPANY, seed=2)
    for line in typed:
        chat.do("north", line)
    return chat


def resupplied():
    """Every event is a resupply, which asks where it should go."""
    chat = begun(f"{COMPANY}[events]\nfriendly = {['resupply'] * 10}\n", seed=2)
    while not (options := chat.do("north", "/options").data["options"])[0].startswith("/choose"):
        chat.do("north", next(typed for typed in options if typed.startswith(("/end", "/impulse"))))
    return chat


# By how a command begins.
POSITIONS = {
    ("/new", "/scenarios"): Chat,
    ("/setup", "/start_game"): after,
    ("/impulse",): lambda: after("/start_game", "/end"),
    ("/ask",): lambda: begun(COMPANY, ("south", "north")),
    ("/choose",): resupplied,
    ("/pass",): lambda: after("/setup controls"),
    ("/",): lambda: after("/start_game"),
}


@pytest.mark.parametrize("command", [command for command in COMMANDS if command not in ORDERS])
def test_any_other_command_of_the_page_is_accepted(command):
    chat = next(make for starts, make in POSITIONS.items() if command.startswith(starts))()

    chat.do("north", command)
