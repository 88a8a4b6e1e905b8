"""Time zones, quiet hours and limits, as people write them."""

import pytest

from bot.commands.clock import hours_of
from core.engine.refusal import Refused
from tests.bot.chat_table import Chat


def settings(chat):
    return chat.database.run(lambda tx: tx.people.get(chat.person("north")))


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Roma", "Europe/Rome"),
        ("Londra", "Europe/London"),
        ("new york", "America/New_York"),
        ("Giappone", "Asia/Tokyo"),
        ("JST", "Asia/Tokyo"),
        ("US/Eastern", "US/Eastern"),
        ("utc", "UTC"),
        ("UTC+2", "Etc/GMT-2"),
        ("GMT -05:00", "Etc/GMT+5"),
        ("+5:30", "Asia/Kolkata"),
    ],
)
def test_a_clear_name_is_taken(typed, zone):
    chat = Chat()
    chat.do("north", f"/remind zone={typed}")

    assert settings(chat).zone == zone


@pytest.mark.parametrize(
    ("typed", "first", "also"),
    [
        ("IST", "Asia/Kolkata", "Asia/Jerusalem"),
        ("EST", "America/New_York", "America/Cancun"),
        ("Australia", "Australia/Sydney", "Australia/Perth"),
        ("1:05am", "Europe/Rome", "Africa/Lagos"),
        ("Berlim", "Europe/Berlin", "Europe/Berlin"),
    ],
)
def test_an_ambiguous_name_is_asked_about(typed, first, also):
    chat = Chat()
    buttons = chat.do("north", f"/remind zone={typed}").messages[0].buttons

    assert settings(chat).zone == "" and f"/remind zone={also}" in [each.command for each in buttons]
    chat.press("north", buttons[0])
    assert settings(chat).zone == first


@pytest.mark.parametrize("typed", ["xyzzyq", "UTC+19", "+2:20"])
def test_an_unknown_zone_leads_to_the_time_of_day(typed):
    chat = Chat()
    assert typed in chat.refused("north", f"/remind zone={typed}", because="unknown-zone")
    for button in ("/remind zone=", "/remind zone=?", "20:30"):
        chat.press("north", button)

    assert settings(chat).zone == "America/St_Johns"


@pytest.mark.parametrize("words", ["off zone=Rome quiet=10pm-8am", "zone=Rome quiet=10 PM to 8 am off"])
def test_several_settings_at_once(words):
    chat = Chat()
    chat.do("north", "/remind quiet=off")
    chat.do("north", f"/remind {words}")

    assert (settings(chat).reminders, settings(chat).zone, settings(chat).quiet) == (
        False,
        "Europe/Rome",
        (22, 8),
    )


@pytest.mark.parametrize("span", ["10-8am", "22:30-8", "13pm-8am"])
def test_doubtful_hours_are_refused(span):
    Chat().refused("north", f"/remind quiet={span}", because="bad-hours")


@pytest.mark.parametrize("typed", ["1.5 days", "1d12h", "1 day and 12 hours", "1,5 giorni", "36"])
def test_a_limit(typed):
    assert hours_of(typed) == 36


@pytest.mark.parametrize("typed", ["1.5h", "1d12", "1d 30m", "1,000h", "31d"])
def test_what_is_no_limit(typed):
    with pytest.raises(Refused):
        hours_of(typed)
