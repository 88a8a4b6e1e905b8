"""Short games for the rigs, and seating people at them."""

from tests.rigs.players import Player

# Each side holds one card of which the deck has no other. While it is kept back, its name is a secret.
SKIRMISH = b"""
name = "Skirmish"
bottom = "allies"
first = "allies"
medals = 3
cards = { allies = 4, axis = 4 }
roads = [["G1", "G2", "G3", "G4"]]
units = [
  { at = "G3", side = "allies", type = "truck", figures = 2 },
  { at = "F4", side = "allies", type = "infantry", losses = 2 },
  { at = "G4", side = "allies", type = "armor" },
  { at = "C4", side = "allies", type = "infantry", losses = 2 },
  { at = "K4", side = "allies", type = "infantry", losses = 2 },
  { at = "F6", side = "axis", type = "infantry", losses = 2 },
  { at = "G6", side = "axis", type = "infantry", losses = 2 },
  { at = "C5", side = "axis", type = "infantry", losses = 2 },
  { at = "K5", side = "axis", type = "infantry", losses = 2 },
]

[practice]
hands = { allies = ["Their Finest Hour", "Attack Center"], axis = ["Barrage"] }
"""
KEPT_BACK = {"north": "Their Finest Hour", "south": "Barrage"}


async def seat_two(rig, scenario=SKIRMISH, *, room=None, here=False, names=("north", "south")):
    """North opens the scenario as the Allies, and south joins by the button.

    Games played at once need different names: on Telegram a person has one private chat for them all.
    """
    room = room or rig.new_room()
    north, south = (Player(rig, room, name, here=here) for name in names)
    await north.command("new", file=("skirmish.toml", scenario))
    await south.press_in_public("Join")
    assert await rig.until(lambda: south.table and "Take turn" in south.table.labels), south.table
    return north, south
