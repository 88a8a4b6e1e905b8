"""A review from the last table to a turn's map and back, through the real client libraries."""

import pytest

from tests.bot.chat_table import tells
from tests.rigs.fixtures import hosted
from tests.rigs.games import seat_two

pytestmark = pytest.mark.usefixtures("readable_pictures")

LAST_SHOT = b"""
name = "Last shot"
medals = 1
cards = { allies = 2, axis = 2 }
units = [{ at = "G4", side = "allies", type = "armor" }, { at = "G6", side = "axis", losses = 3 }]

[practice]
hands = { allies = ["Probe Center"] }
dice = ["grenade", "star", "star"]
"""


@pytest.mark.parametrize("kind", ["discord", "telegram"])
async def test_a_player_reviews_his_game_without_a_word_in_public(kind):
    async with hosted(kind) as rig:
        north, _ = await seat_two(rig, LAST_SHOT)
        await north.take_turn()
        for command in ("/play probe-center", "/turn G4", "/order G4", "/battle G4 G6"):
            await north.tap_command(command)
        await rig.until(lambda: "Replay" in north.table.labels)
        posted = len(rig.public(north.room))

        await north.press_in_public("Review")
        assert b"key_turns" in north.panel.attachment and "100%" in north.panel.text
        await north.tap_command("/review 1")
        assert b"this_turn" in north.panel.attachment
        await north.tap_command("/review")
        assert b"key_turns" in north.panel.attachment
        await north.tap_command("/review text")

        assert tells(north.panel.text, 1, "100%", "0%")
        assert len(rig.public(north.room)) == posted
