"""A Fields of Fire mission for two, by buttons alone, through the real client libraries."""

import pytest

from tests.rigs.fixtures import hosted
from tests.rigs.players import Party, Player, at_random

SHORT_MISSION = b"""
name = "short"
type = "offensive"
turns = 1
map = { columns = 3, rows = 2 }

[us]
platoons = 1
"""


@pytest.mark.parametrize("kind", ["discord", "telegram"])
async def test_two_players_finish_a_mission_with_a_restart_in_mid_impulse(kind, readable_pictures):
    async with hosted(kind) as rig:
        room = rig.new_room()
        north, south = Player(rig, room, "north"), Player(rig, room, "south")
        await north.command("new", game="fof", file=("short.toml", SHORT_MISSION))
        await south.press_in_public("Join")
        choose = at_random(seed=1, eager=("/start_game", "/move", "/order"), loath=("/setup", "/turn setup"))
        party, restarted_after, acted = Party([north, south], choose), [], set()

        async def restart_in_mid_impulse(player):
            if party.pressed[-1].startswith(("/move", "/order")):
                acted.add(player.name)
                if not restarted_after and any(key.data.endswith("end") for key in player.panel.keys):
                    restarted_after.append(party.steps)
                    await rig.host.restart()

        await party.play(restart_in_mid_impulse, most=300)

    assert restarted_after
    assert acted == {"north", "south"}
    assert "Play again" in north.table.labels
