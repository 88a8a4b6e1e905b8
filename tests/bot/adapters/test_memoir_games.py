"""Memoir '44 by buttons alone, through the real client libraries."""

import re

import pytest

from tests.rigs.faults import Fault
from tests.rigs.fixtures import hosted
from tests.rigs.games import KEPT_BACK, SKIRMISH, seat_two
from tests.rigs.players import Party, Player, answers, at_random, command_of

ROUTES = pytest.mark.parametrize(
    ("kind", "here"),
    [("discord", False), ("simcord", False), ("telegram", False), ("telegram", True)],
    ids=["discord", "simcord", "telegram in private", "telegram in the group"],
)

pytestmark = pytest.mark.usefixtures("readable_pictures")

THREE_UNITS = b"""
name = "Three units"
bottom = "allies"
first = "allies"
medals = 6
cards = { allies = 4, axis = 4 }
units = [
  { at = "F3", side = "allies", type = "infantry" },
  { at = "G3", side = "allies", type = "armor" },
  { at = "H2", side = "allies", type = "infantry" },
  { at = "G1", side = "allies", type = "infantry" },
  { at = "F5", side = "axis", type = "infantry", losses = 3 },
  { at = "H6", side = "axis", type = "armor" },
]

[practice]
hands = { allies = ["Attack Center"] }
dice = ["star", "star", "star", "infantry", "star", "star"]
"""
THREE_UNIT_TURN = (
    "/play attack-center",
    *("/turn F3", "/move F3 F4", "/turn G3", "/move G3 H4", "/turn H2", "/order H2"),
    *("/battle H4 H6", "/battle F4 F5", "/advance", "/end"),
)


def names_card(text, card):
    """By its name, or by any id made from it."""
    return bool(re.search("[ _-]?".join(card.split()), text, re.IGNORECASE))


def keeping_back(rig, seed):
    """Opens with a resupply, then chooses at random, but never a card that is to stay secret."""
    choose, opening = at_random(seed), ["Attack Center", "/turn G3", "/order G3", "/resupply"]

    def meaning(key, hand):
        """In the group, a number means what `Hand` last showed."""
        return next(
            (line for line in hand if line.startswith(f"{key.label} ")), f"{key.label} {command_of(key)}"
        )

    def chooser(player, keys):
        hand = rig.popups[player.name][-1].splitlines() if player.here and rig.popups[player.name] else []
        if opening and (planned := [key for key in keys if opening[0] in meaning(key, hand)]):
            opening.pop(0)
            return planned[0]
        return choose(player, [key for key in keys if KEPT_BACK[player.name] not in meaning(key, hand)])

    return chooser


@ROUTES
async def test_a_whole_game_with_trucks_survives_a_restart_and_keeps_its_secrets(
    kind, here
):  # D-12, D-21, TG-8
    async with hosted(kind) as rig:
        north, south = await seat_two(rig, here=here)
        party, restarts = Party([north, south], keeping_back(rig, seed=1)), []

        async def restart_in_mid_turn(player):
            if len(restarts) < 2 and "Undo" in player.panel.labels and answers(player.panel):
                restarts.append(party.steps)
                await rig.host.restart()

        await party.play(restart_in_mid_turn)

    assert len(restarts) == 2
    assert "Victory" in north.table.text
    assert any(command.startswith("/resupply") for command in party.pressed)
    assert [each for each in rig.public(north.room) if "Take turn" in each.labels] == []
    for owner, card in KEPT_BACK.items():
        telling = [each for each in rig.history if names_card(each.everything, card)]
        told = {name for name, popups in rig.popups.items() if any(names_card(text, card) for text in popups)}
        assert told | {each.viewer for each in telling} == {owner}
        # The pictures' data is searched too: in private, it does show the card.
        assert here or any(
            names_card((each.attachment or b"").decode(errors="ignore"), card) for each in telling
        )
    assert not here or {each.viewer for each in rig.history} == {None}


@pytest.mark.parametrize("kind", ["discord", "telegram"])
async def test_the_three_unit_turn_is_twelve_taps_one_public_message_and_one_ping(kind):
    async with hosted(kind) as rig:
        north, _ = await seat_two(rig, THREE_UNITS)
        before, private_before = len(rig.public(north.room)), len(rig.private("north", north.room))

        await north.take_turn()
        for command in THREE_UNIT_TURN:
            await north.tap_command(command)

    (table,) = rig.public(north.room)[before:]
    assert (table.pings, north.taps) == (["south"], 12)
    assert len(rig.private("north", north.room)) == private_before + 1
    assert kind == "discord" or north.panel.key("Back to the group").url.startswith("https://t.me/c/")


@pytest.mark.parametrize("kind", ["discord", "telegram"])
async def test_one_command_and_three_taps_bring_the_first_map(kind):
    async with hosted(kind) as rig:
        room = rig.new_room()
        north, south = Player(rig, room, "north"), Player(rig, room, "south")

        await north.command("new")
        menu = rig.chats[room][-1]
        await north.press(menu, menu.keys[0])
        await north.press(rig.chats[room][-1], "Allies")
        await south.press_in_public("Join")

    assert (south.table.labels[0], len(south.table.pings)) == ("Take turn", 1)
    assert south.table.attachment


@pytest.mark.parametrize("kind", ["discord", "telegram"])
async def test_a_game_is_finished_through_rate_limits_errors_time_outs_and_repeats(
    kind,
):  # D-19, TG-13, TG-15
    async with hosted(kind) as rig:
        party = Party(
            await seat_two(rig, SKIRMISH.replace(b"medals = 3", b"medals = 1")), keeping_back(rig, seed=1)
        )
        rig.faults.retry_after = 0.02
        rig.faults.script("update", Fault.REPEAT, times=1000)
        for fault in (Fault.RATE_LIMIT, Fault.SERVER_ERROR, Fault.TIME_OUT):
            for route in ("POST /channels/*", "editMessage*", "getUpdates"):
                rig.faults.script(route, fault)

        await party.play()

    assert "Victory" in party.players[0].table.text
    assert set(rig.faults.injected) == set(Fault)
