import msgspec

from core.fof.charts.terms import ENEMY
from core.fof.charts.units import Kind
from tests.bot.games.fof.playing import begun

AMBUSH = f"""
name = "hidden"
type = "offensive"
map = {{ columns = 3, rows = 3 }}
contacts = [{{ row = 1, letters = ["a"] }}]
[us]
platoons = 1
units = [{{ kind = "co_hq" }}]
[enemy]
table.a = {["bunker"] * 10}
"""


def test_an_unspotted_enemy_is_named_in_no_message_sheet_or_log():  # F-GEN-5
    chat = begun(AMBUSH)
    column = next(unit["at"] for unit in chat.game["units"] if unit["name"] == "co")[2:]
    replies = [chat.do("north", f"/move co 1.{column}")]
    while chat.game["turn"] < 3:
        options = chat.do("north", "/options").data["options"]
        replies.append(
            chat.do("north", next((one for one in options if one in ("/end", "/pass")), options[0]))
        )

    (enemy,) = [unit for unit in chat.table().game.state.units if unit.side is ENEMY]
    assert (enemy.kind, enemy.spotted) == (Kind.ENEMY_HEAVY_MG, False)
    looks = [
        "/map",
        "/map text",
        f"/map {enemy.at}",
        "/log 1",
        "/log 2",
        "/details 1",
        "/details 2",
        "/since",
    ]
    replies += [chat.do("north", typed) for typed in (*looks, "/mission_log", "/mission_log download")]
    messages = [*(message for reply in replies for message in reply.messages), *chat.public]
    shown = msgspec.msgpack.encode([messages, [(reply.data, reply.game) for reply in replies]]).lower()

    assert f"unspotted enemy on {enemy.at}".encode() in shown
    for secret in (b"heavy mg", b"heavy_mg", b"bunker", b'"figure":"mg"', b"building", b"row d"):
        assert secret not in shown.replace(b"first building found", b"").replace(b"may be a building", b"")


def test_the_working_tells_all_once_the_mission_is_over():  # F-GEN-5
    chat = begun(AMBUSH.replace('name = "hidden"', 'name = "hidden"\nturns = 2'))
    column = next(unit["at"] for unit in chat.game["units"] if unit["name"] == "co")[2:]
    chat.do("north", f"/move co 1.{column}")
    while not chat.game["over"]:
        options = chat.do("north", "/options").data["options"]
        chat.do("north", next((one for one in options if one in ("/end", "/pass")), options[0]))

    log = chat.do("north", "/mission_log download").messages[-1].file.data.decode()

    assert "Unspotted enemy Heavy MG on" in log
    assert "is: Heavy MG in a bunker." in log
