"""`/remind`: a person's reminders, time zone and quiet hours."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.commands.call import Call
from bot.commands.command import Command, Heading, Param
from bot.games.presenter import Scene
from bot.store.records import PersonRecord
from bot.tables.wording import lines
from core.engine.names import closest, find, fold, quoted
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

_COMMON_ZONES = (
    "America/Los_Angeles",
    "America/Denver",
    "America/Chicago",
    "America/New_York",
    "America/Sao_Paulo",
    "Europe/London",
    "Europe/Rome",
    "Europe/Athens",
    "Europe/Moscow",
    "Asia/Dubai",
    "Asia/Kolkata",
    "Asia/Singapore",
    "Asia/Tokyo",
    "Australia/Sydney",
    "Pacific/Auckland",
)
_COMMON_QUIET = ("21-7", "22-8", "23-7", "0-9", "2-10")


@cache
def _zones() -> list[tuple[str, str]]:
    """Each zone under its full name and its city's."""
    zones = sorted(available_timezones())
    regional = [zone for zone in zones if zone.count("/") and not zone.startswith(("Etc", "US", "Canada"))]
    cities = {
        zone.rpartition("/")[2]: zone for zone in reversed(regional) if zone.rpartition("/")[2] not in zones
    }
    return [*((zone, zone) for zone in zones), *cities.items()]


def _zone_named(typed: str) -> str:
    zones = _zones()
    try:
        return find(typed, zones, phrase("time zone"))
    except Refused:
        if closest(typed, dict(zones)) or any(fold(name).startswith(fold(typed)) for name, _ in zones):
            raise
        # The first dozen of several hundred zones would help nobody.
        raise Refused(
            phrase(
                'There is no time zone "{typed}". Try a large city near you, in English, such as Rome.',
                typed=quoted(typed),
            ),
            id="unknown-zone",
        ) from None


def _city(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def remind(call: Call) -> None:
    settings = call.tx.people.get(call.person)
    if call.keywords.get("zone") == "":
        return _ask_zone(call)
    if call.keywords.get("quiet") == "":
        spans = [
            call.button(phrase("{hours}", hours=span), f"/remind quiet={span}") for span in _COMMON_QUIET
        ]
        none = call.button(phrase("None"), "/remind quiet=off")
        return call.note(phrase("Between which hours should I leave you in peace?"), *spans, none)
    if "zone" in call.keywords:
        # A city's name may be several words.
        settings.zone = _zone_named(" ".join((call.keywords["zone"], *call.words)))
    elif call.words:
        settings.reminders = call.choice(call.rest, ("on", "off")) == "on"
    if "quiet" in call.keywords:
        settings.quiet = _quiet_hours(call.keywords["quiet"])
    if call.words or call.keywords:
        call.tx.people.save(settings)
    switch = (phrase("Turn off"), "off") if settings.reminders else (phrase("Turn on"), "on")
    buttons = [
        call.button(phrase("Time zone"), "/remind zone="),
        call.button(phrase("Quiet hours"), "/remind quiet="),
        call.button(switch[0], f"/remind {switch[1]}"),
    ]
    text = lines(*map(call.say, _described(settings)))
    return call.show(Scene(title=call.say(phrase("Reminders")), text=text, buttons=buttons), secret=True)


def _described(settings: PersonRecord) -> Iterator[Phrase]:
    if not settings.reminders:
        yield phrase("Your reminders are off. You are still pinged once when your turn comes.")
        return
    yield phrase("When a game waits for you, I remind you after 12 hours, then daily, three times at most.")
    start, end = settings.quiet
    if not settings.zone:
        yield phrase("Choose your time zone, and I will keep quiet at night.")
    elif start == end:
        yield phrase("Your time zone is {zone}, with no quiet hours.", zone=_city(settings.zone))
    else:
        yield phrase(
            "I keep quiet from {start}:00 to {end}:00, {zone} time.",
            start=start,
            end=end,
            zone=_city(settings.zone),
        )


def _ask_zone(call: Call) -> None:
    def label(zone: str) -> Phrase:
        return phrase(
            "{time} {city}",
            time=f"{datetime.fromtimestamp(call.now, ZoneInfo(zone)):%H:%M}",
            city=_city(zone),
        )

    buttons = [call.button(label(zone), f"/remind zone={zone}") for zone in _COMMON_ZONES]
    call.note(phrase("What time is it where you are? For another city, type /remind zone=CITY."), *buttons)


def _quiet_hours(typed: str) -> tuple[int, int]:
    if typed.lower() in ("off", "none"):
        return 0, 0
    match = re.fullmatch(r"([0-9]{1,2})(?::00)?[-–]([0-9]{1,2})(?::00)?", typed)
    if not match or max(int(match[1]), int(match[2])) > 24:
        raise Refused(
            phrase('"{typed}" is not a span of hours. Write it like 22-8, or off.', typed=quoted(typed)),
            id="bad-hours",
        )
    return int(match[1]) % 24, int(match[2]) % 24


COMMANDS = (
    Command(
        "remind",
        phrase("Set your reminders, time zone and quiet hours"),
        Heading.SETTINGS,
        remind,
        [
            Param("reminders", phrase("Whether to remind you"), choices=("on", "off")),
            Param(
                "zone",
                phrase("Your time zone or a city in it, such as Rome"),
                keyword=True,
                suggest=lambda call: (
                    (zone, zone) for zone in (*_COMMON_ZONES, *(zone for _, zone in _zones()))
                ),
            ),
            Param("quiet", phrase("Your quiet hours, such as 22-8, or off"), keyword=True),
        ],
    ),
)
