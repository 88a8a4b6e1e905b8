"""The short campaign for three, by buttons alone, through the real client libraries."""

import asyncio

import pytest

from tests.rigs.fixtures import hosted
from tests.rigs.players import Party, Player, at_random, command_of

EAGER = ("/refit ready", "/start_game", "/end", "/pass", "/impulse")
DETOURS = ("/turn", "/setup", "/ask", "/refit decline")


class Company(Party):
    """It plays on from game to game, until the last words of the campaign."""

    @property
    def over(self):
        first = self.players[0]
        return any(
            "The campaign is " in each.text and "Earned" in each.text for each in first.rig.public(first.room)
        )

    def _answers(self, panel):
        return [key for key in super()._answers(panel) if not command_of(key).startswith(DETOURS)]


@pytest.mark.wording
@pytest.mark.parametrize("kind", ["discord", "telegram"])
async def test_three_players_finish_the_short_campaign_with_restarts_between_missions(
    kind, readable_pictures
):
    async with hosted(kind) as rig:
        room = rig.new_room()
        north, *leaders = players = [Player(rig, room, name) for name in ("north", "south", "east")]
        await north.command("campaign", name="green-company")
        for leader in leaders:
            await leader.press_in_public("Join")
        hurried = at_random(seed=1, eager=EAGER, loath=("/refit",))
        party, restarts, rebuilt = Company(players, hurried), [], set()

        async def restart_between_games(player):
            if party.pressed[-1].startswith("/refit"):
                rebuilt.add(player.name)
            if "Replay" not in north.table.labels:
                return
            # The next game has not been opened yet, so only the database knows that it is due.
            restarts.append(party.steps)
            await rig.host.restart()
            assert await asyncio.to_thread(rig.host.service.run_due)
            rig.host.service.transactions.announce_outgoing()
            await rig.settle()

        await party.play(restart_between_games, most=900)

    # One or two attempts, a defence and two patrols.
    assert 4 <= len(restarts) <= 5
    assert rebuilt == {"north", "south", "east"}
