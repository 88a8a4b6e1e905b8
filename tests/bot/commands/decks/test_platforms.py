"""Decks through the real client libraries."""

import re

import pytest

from core.cards.verify import verify
from tests.rigs.fixtures import hosted

pytestmark = pytest.mark.parametrize("kind", ["discord", "telegram"])


async def posted(rig, room, words):
    def found():
        return [each for each in rig.public(room) if re.search(words, each.text)]

    assert await rig.until(found), [each.text for each in rig.public(room)]
    return found()[-1]


async def test_a_new_channel_gets_a_card_in_one_step_and_a_record_at_the_reset(kind):
    async with hosted(kind) as rig:
        room = rig.new_room()

        await rig.command("north", room, "draw")

        card = await posted(rig, room, "59 ")
        assert card.attachment.startswith(b"\xff\xd8")
        await rig.press("south", card, card.keys[0])
        await posted(rig, room, "58 ")
        await rig.command("north", room, "deck", action="reset")
        assert verify((await posted(rig, room, "(?s)[0-9a-f]{64}.*[0-9a-f]{64}")).attachment).count == 2


@pytest.mark.wording  # a platform shows only labels and sentences
async def test_a_card_stays_private_until_it_is_played(kind):
    async with hosted(kind) as rig:
        room = rig.new_room()
        if kind == "telegram":
            await rig.say("north", rig.private_chat("north"), "/start")

        await rig.command("north", room, "draw", deck="poker", to="hand")
        await posted(rig, room, "takes 1 card")

        hand = rig.private("north", room)[-1]
        card = re.search(r"New: (.*)\.", hand.text)[1]
        await rig.press("north", hand, hand.key("Play"))
        assert not [each for each in rig.public(room) if card in each.everything]
        choice = rig.private("north", room)[-1]
        await rig.press("north", choice, choice.key(card))
        await posted(rig, room, re.escape(card))


async def test_a_card_name_stays_text(kind):
    async with hosted(kind) as rig:
        room, name = rig.new_room(), "@everyone <@1> **Rain** <b>now</b>"

        await rig.command("north", room, "deck", action="add", file=("weather.txt", name.encode()))
        await rig.command("north", room, "draw")

        card = await posted(rig, room, "Rain")
        assert name in re.sub(r"[\\\u200b\u2060]", "", card.text) and not card.pings
        assert kind == "telegram" or "@everyone" not in card.text
