"""Overlord with eight players, by buttons alone, through the real client libraries."""

import re
from collections import defaultdict

import pytest

from core.m44.cards import CARDS
from core.m44.events import CardPicked, CardPlayed, CardsDrawn
from tests.rigs.fixtures import hosted
from tests.rigs.players import Party, Player, at_random

FRONT = ("C", "G", "K", "O", "S", "W")
UNITS = ",".join(
    f'{{ at = "{letter}{row}", side = "{side}", type = "infantry", losses = 2 }}'
    for letter in FRONT
    for row, side in ((4, "allies"), (5, "axis"))
)
WIDE_FRONT = f"""
name = "Wide front"
board = "overlord"
bottom = "allies"
first = "allies"
medals = 4
cards = {{ allies = 6, axis = 6 }}
units = [{UNITS}]
""".encode()
NAMES = ("north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest")


def cards_named(text):
    """As a name is written, or as the id in a button or a picture's data."""
    return {
        card for card, kind in CARDS.items() if re.search(rf'{kind.name}|["/ ]{card.value}(?=["]|$)', text)
    }


def entitlements(rig):
    """From the game's record: the cards that have been shown to all, and those that each person was given."""

    def read(work):
        table, shown, given = work.table(1), set(), defaultdict(set)
        names, history = {seat: person.name for seat, person in table.record.holders.items()}, table.history()
        # Between them, the commanders-in-chief know of every card.
        for event in (*table.events(history, "allies"), *table.events(history, "axis")):
            if isinstance(event, CardPlayed):
                shown |= {event.card, event.acts_as}
            elif isinstance(event, CardPicked):
                given[names[event.seat]].add(event.card)
            elif isinstance(event, CardsDrawn):
                given[names[event.side]].update(event.cards)
        return shown, given, {name for seat, name in names.items() if "-" in seat}

    return rig.host.service.transactions.run(read)


@pytest.mark.parametrize("kind", ["discord", "telegram"])
async def test_no_general_sees_a_card_that_he_was_not_given(kind, readable_pictures):  # X-OVL-3
    async with hosted(kind) as rig:
        room = rig.new_room()
        players = [Player(rig, room, name) for name in NAMES]
        await players[0].command("new", file=("front.toml", WIDE_FRONT))
        for player in players[1:]:
            await player.press_in_public("Join")
        checked, seen_early = 0, set()

        async def check_what_is_new(player):
            nonlocal checked
            shown, given, generals = entitlements(rig)
            for message in rig.history[checked:]:
                named = cards_named(message.everything)
                assert named <= shown | given[message.viewer], f"{message.viewer} sees: {message.text}"
                if message.viewer in generals and named - shown:
                    seen_early.add(message.viewer)
            checked = len(rig.history)

        party = Party(players, at_random(seed=2))
        await party.play(check_what_is_new)

    assert "Victory" in players[0].table.text
    # The search does find cards: generals saw their own before anyone else did.
    assert len(seen_early) >= 2
    assert sum(player.taps > 1 for player in players) >= 6
