"""A newcomer finds his way from `/help` by buttons, through the real client libraries."""

import pytest

from tests.rigs.fixtures import hosted
from tests.rigs.players import Player, command_of

pytestmark = pytest.mark.usefixtures("readable_pictures")


@pytest.mark.parametrize(("kind", "language"), [("discord", "en"), ("telegram", "it")])
async def test_help_leads_to_the_club_the_dice_and_a_campaign_and_the_game_leads_back(kind, language):
    async with hosted(kind) as rig:
        north = Player(rig, rig.new_room(), "north")

        def newest(command):
            shown = {(each.chat, each.id): each for chat in rig.chats.values() for each in chat}
            for past in reversed(rig.history):
                message = shown[past.chat, past.id]
                if not message.deleted and (keys := [k for k in message.keys if command_of(k) == command]):
                    return message, keys[0]
            return None

        async def tap(*commands):
            for command in commands:
                assert await rig.until(lambda command=command: newest(command)), f"no button for {command}"
                await north.press(*newest(command))

        await north.command("help")
        await tap("/help for-settings", "/language", f"/language {language}", "/club", "/help")
        await tap("/help for-cards", "/roll", "/roll 2d6")
        assert await rig.until(
            lambda: any("2d6" in each.text for each in rig.public(north.room) if each.attachment)
        )

        await north.command("help")
        await tap("/campaign list", "/campaign lifeline side=ask", "/campaign lifeline side=allies")
        await tap("/seat rival easy", "/more", "/map", "/odds")
        await tap("/turn", "/more", "/help", "/help all")
        assert newest("/help about-decks") and newest("/turn")
