"""Naming a card plays that card or nothing."""

import pytest

from core.engine.names import find
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from tests.bot.chat_table import Chat
from tests.core.m44.files.samples import toml


def holding(held, other):
    """North holds one card of a deck of two."""
    chat = Chat()
    chat.do("north", "/deck add Mine", file=f'name,count\n"{held}",1\n"{other}",1')
    chat.do("north", "/deck take 2")
    chat.do("north", "/deck discard #2")
    return chat


@pytest.mark.parametrize(
    ("held", "other"),
    [
        ("+1", "-1"),
        ("-1", "+1"),
        ("+1", "1"),
        ("Fireball", "Fire"),
        ("A♥", "A♠"),
        ("🔥", "💧"),
        ("Fog", "All"),
        ("fog", "Fog"),
    ],
)
def test_the_name_of_another_card_is_no_near_miss(held, other):
    chat = holding(held, other)

    chat.refused("north", f"/deck play {other}", because="card-not-in-hand")
    assert chat.do("north", f"/deck play {held}").data["cards"] == [held]


@pytest.mark.parametrize(("held", "typed"), [("+1", "-1"), ("Card 12", "Card 1"), ("K♦", "K♣")])
def test_nor_is_the_name_of_a_card_that_the_deck_lacks(held, typed):
    holding(held, "Rain").refused("north", f"/deck play {typed}", because="card-not-in-hand")


def test_a_beginning_is_enough_unless_a_card_of_another_deck_in_hand_has_that_name():
    chat = holding("Fire", "Rain")
    chat.do("north", "/deck add Spells", file="Fireball")
    chat.do("north", "/deck take")

    assert chat.do("north", "/deck play fire").data["cards"] == ["Fire"]
    assert chat.do("north", "/deck play fireb").data["cards"] == ["Fireball"]


def test_suits_may_be_typed_as_symbols():
    chat = Chat()
    chat.do("north", "/deck take poker 52")

    assert chat.do("north", "/deck play 6♠️, ♥6, 6c").data["cards"] == [
        "6 of Spades",
        "6 of Hearts",
        "6 of Clubs",
    ]
    chat.refused("north", "/deck play 6♠", because="card-not-in-hand")


@pytest.mark.parametrize("verb", ["delete", "reset"])
def test_a_deck_that_is_named_in_part_is_not_wiped_unasked(verb):
    chat = holding("Fog", "Rain")

    chat.do("north", f"/deck {verb} min")

    assert chat.do("north", "/deck hand").data["cards"] == ["Fog"]
    chat.do("north", f"/deck {verb} mine")
    assert chat.do("north", "/deck hand").data["cards"] == []


def test_nor_is_a_scenario():
    chat = Chat()
    name = chat.do("north", "/scenarios", file=toml()).messages[0].buttons[0].command.split()[1]

    asked = chat.do("north", f"/scenarios delete {name[:-1]}")

    assert name in [each["id"] for each in asked.data["scenarios"]]
    assert name not in [each["id"] for each in chat.press("north", "/scenarios delete").data["scenarios"]]


def test_no_name_is_cut_within_a_number():
    with pytest.raises(Refused):
        find("FT1", [("FT12", 12)], phrase("unit"))
