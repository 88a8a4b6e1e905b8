"""Small missions, and a player who knows nothing but the buttons in front of him."""

import random

from tests.bot.chat_table import Chat

_ONE_PLATOON = """
[us]
platoons = 1
units = [{ kind = "co_hq" }, { kind = "light_mg", platoon = 1 }]
"""
SMALL = {
    "offensive": 'name = "raid"\ntype = "offensive"\nturns = 4\nmap = { columns = 3, rows = 2 }'
    + _ONE_PLATOON,
    "defensive": 'name = "stand"\ntype = "defensive"\nturns = 3\nmap = { columns = 3 }' + _ONE_PLATOON,
    "patrol": 'name = "prowl"\ntype = "patrol"\nturns = 5\nmap = { columns = 3 }' + _ONE_PLATOON,
}
COMPANY = 'name = "attack"\ntype = "offensive"\n'
TANKS = COMPANY + '[us]\nattached = [{ kind = "m4", platoon = 4, hq = true }, { kind = "m4", platoon = 4 }]\n'
FOUR = ("north", "south", "east", "west")

_BOLD = ("platoon_move", "activate", "spot", "call", "unpin", "ready", "concentrate", "grenade", "shoot")
_DULL = ("etc", "free", "deploy", "drop", "leave_out", "/ask", "ask", "pass_on")
MOST_TAPS = 1000


def opened(mission, players=("north",), seed=1):
    chat = Chat(seed=seed)
    chat.do(players[0], "/new fof", file=mission)
    for number, name in enumerate(players[1:], 1):
        chat.do(name, f"/join plt{number}")
    return chat


def begun(mission, players=("north",), seed=1):
    chat = opened(mission, players, seed)
    chat.do(players[0], "/start_game")
    return chat


def favourite(commands, chooser):
    """The place of a button that gets on with the mission. Forward moves are listed first."""
    words = [command.split() for command in commands]
    bold = [place for place, typed in enumerate(words) if set(typed) & set(_BOLD)]
    fair = [place for place, typed in enumerate(words) if not set(typed) & set(_DULL)] or [0]
    if commands[0] == "/start_game":
        return 0
    return chooser.choice(bold[:3] if bold and chooser.random() < 0.85 else fair)


def taps(chat, seed=1):
    """Play by buttons until the mission ends, giving the reply to each tap."""
    chooser, game, holder = random.Random(seed), chat.game, None
    for _ in range(MOST_TAPS):
        if game["over"]:
            return
        name = holder if holder in game["waiting_for"] else game["waiting_for"][0]
        if name == holder:
            buttons = chat.panel(name).buttons
            button = buttons[favourite([button.command for button in buttons], chooser)]
        else:
            button = next(button for button in chat.public[-1].buttons if button.command == "/turn")
        reply = chat.press(name, button)
        assert reply.ok, reply.messages[0].text
        game, holder = reply.game, name
        yield reply
    raise AssertionError("the mission does not end")
