"""Small Memoir '44 games in a chat, with fixed cards and dice."""

import json

from tests.bot.chat_table import Chat

QUIET_HAND = ("Recon Left", "Recon Right")

# It has a rule that is only prose, and on C5 a piece outside our rules.
EDITOR_FILE = """
{"game_info": {"side_player1": "AXIS", "side_player2": "ALLIES", "starting": "PLAYER2",
               "cards_player1": 4, "cards_player2": 4, "victory_player1": 1, "victory_player2": 1},
 "board": {"type": "STANDARD", "face": "COUNTRY", "hexagons": [
    {"row": 8, "col": 12, "unit": {"name": "infus"}},
    {"row": 0, "col": 12, "unit": {"name": "infger"}},
    {"row": 7, "col": 11, "terrain": {"name": "hills"}},
    {"row": 4, "col": 4, "terrain": {"name": "pcarrier"}}]},
 "text": {"en": {"name": "Steep climb", "rules": "All the hills are impassable."}}}
"""


def scenario(units, *, allies=QUIET_HAND, axis=QUIET_HAND, dice=(), medals=4, more=""):
    """`units` reads "C3 allies infantry, C4 axis truck figures=2"."""
    rows = []
    for unit in units.split(","):
        at, side, kind, *details = unit.split()
        rows.append(", ".join([f'{{ at = "{at}"', f'side = "{side}"', f'type = "{kind}"', *details]) + " }")
    return f"""
name = "Test ground"
medals = {medals}
cards = {{ allies = {len(allies)}, axis = {len(axis)} }}
units = [{", ".join(rows)}]
{more}
[practice]
hands = {{ allies = {json.dumps(allies)}, axis = {json.dumps(axis)} }}
dice = {json.dumps(dice)}
"""


def start(units, *, pace="quick", seed=1, **details):
    """North has the Allies, at the bottom, and plays first against south."""
    chat = Chat(seed=seed)
    chat.do("north", f"/new m44 opponent=south pace={pace}", file=scenario(units, **details))
    return chat


def labels(message):
    return [button.label for button in message.buttons]


def figures(chat):
    return {unit["at"]: unit["figures"] for unit in chat.game["units"]}


def overlord_of_four():
    chat = Chat()
    units = "C2 allies infantry, M2 allies infantry, M8 axis infantry"
    cards = ("Probe Left", "Probe Center", "Attack Left")
    chat.do("chief", "/new m44 side=allies", file=scenario(units, allies=cards, more='board = "overlord"'))
    for name, seat in (("lefty", "allies-left"), ("middle", "allies-center"), ("foe", "axis")):
        chat.do(name, f"/join {seat}")
    chat.do("chief", "/start_game")
    return chat
