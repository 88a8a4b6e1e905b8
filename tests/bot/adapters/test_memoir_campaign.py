"""A Memoir '44 campaign by buttons alone, through the real client libraries."""

import asyncio

import pytest

from tests.rigs.fixtures import hosted
from tests.rigs.games import SKIRMISH
from tests.rigs.players import Party, Player, at_random

SHORT = SKIRMISH.replace(b"medals = 3", b"medals = 1").partition(b"[practice]")[0]
CAMPAIGN = b"""
name = "Three Days"
allies = { tokens = 2 }
axis = { tokens = 2 }
effects = { add = [{ side = "allies", type = "armor" }, { side = "axis", at = "F6" }] }
battles = [
  { scenario = "Skirmish", id = "first", next = [{ to = "second" }] },
  { scenario = "Skirmish", id = "second", next = [{ to = "third" }] },
  { scenario = "Skirmish", id = "third" },
]
"""


class Campaigners(Party):
    """They play on from battle to battle, until one of them has the campaign's trophy."""

    @property
    def over(self):
        first = self.players[0]
        return any("the campaign ends in" in each.text for each in first.rig.public(first.room))


@pytest.mark.wording
@pytest.mark.parametrize("kind", ["discord", "telegram"])
async def test_an_uploaded_campaign_is_played_to_its_end_with_a_restart_between_battles(
    kind, readable_pictures
):
    async with hosted(kind) as rig:
        room = rig.new_room()
        north, south = players = [Player(rig, room, name) for name in ("north", "south")]
        await north.command("scenarios", file=("skirmish.toml", SHORT))
        await north.command("campaign", file=("three-days.toml", CAMPAIGN))
        await south.press_in_public("Join")
        party, restarts = Campaigners(players, at_random(seed=1, eager=("/battle", "/choose"))), []

        async def restart_between_battles(player):
            if "Replay" not in north.table.labels:
                return
            # The next battle has not been opened yet, so only the database knows that it is due.
            restarts.append(party.steps)
            await rig.host.restart()
            assert await asyncio.to_thread(rig.host.service.run_due)
            rig.host.service.transactions.announce_outgoing()
            await rig.settle()

        await party.play(restart_between_battles, most=600)

    public = rig.public(room)
    assert len(restarts) == 3
    assert len([each for each in public if b"tallies" in (each.attachment or b"")]) == 4
    assert any("victory events" in each.text for each in public)
    assert any(command.startswith("/choose") for command in party.pressed)
