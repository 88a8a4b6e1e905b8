"""A challenge, through the real client libraries."""

import asyncio

import pytest

from tests.rigs.fixtures import hosted
from tests.rigs.players import Player, is_turn_message

pytestmark = pytest.mark.usefixtures("readable_pictures")


@pytest.mark.parametrize("kind", ["discord", "telegram"])
async def test_a_challenge_is_made_a_match_and_accepted_by_buttons(kind):
    async with hosted(kind) as rig:
        room = rig.new_room()
        north, south = Player(rig, room, "north"), Player(rig, room, "south")

        def offers():
            return [each for each in rig.public(room) if "Accept" in each.labels]

        await north.command("challenge", scenario="crossroads")
        own = next(each for each in reversed(rig.history) if "Make it rated" in each.labels)
        (first,), posted = offers(), len(rig.public(room))
        await north.press(own, own.key("A match, one"))
        (changed,) = offers()
        assert "match" in changed.text and first.deleted and len(rig.public(room)) == posted
        await south.press_in_public("Accept")
        assert "Take turn" in south.table.labels and not offers()

        await north.command("resign")
        if kind == "telegram":
            question = next(each for each in reversed(rig.history) if "Yes, resign" in each.labels)
            await north.press(question, question.key("Yes, resign"))
        assert await asyncio.to_thread(rig.host.service.run_due)
        rig.host.service.transactions.announce_outgoing()
        await rig.settle()

        (result,) = (each for each in rig.public(room) if "Replay" in each.labels)
        assert is_turn_message(south.table) and south.table.key("More") != result.key("More")
