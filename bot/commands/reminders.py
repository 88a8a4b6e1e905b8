"""`/remind`: a person's reminders, time zone and quiet hours."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from zoneinfo import ZoneInfo

from bot.chat import Button
from bot.commands.call import Call
from bot.commands.command import Command, Heading, Param
from bot.commands.refusal_with_buttons import RefusedWithButtons
from bot.commands.time_zones import (
    COMMON_ZONES,
    all_zones,
    offsets_now,
    regional_zones,
    time_of_day,
    zone_title,
    zones_meant,
)
from bot.games.presenter import Scene
from bot.narration.layout import lines
from bot.store.records import PersonRecord
from core.engine.names import quoted
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

_COMMON_QUIET = ("21-7", "22-8", "23-7", "0-9", "2-10")
_OF_A_SPAN = re.compile(r"(?:[0-9:.–-]|[ap]\.?m|to)+", re.IGNORECASE)
_EVERY_TIME = "?"


def remind(call: Call) -> None:
    settings = call.tx.people.get(call.person)
    if call.keywords.get("zone") == "":
        return _ask_zone(call)
    if call.keywords.get("zone") == _EVERY_TIME:
        return _ask_time(call)
    if call.keywords.get("quiet") == "":
        spans = [
            call.button(phrase("{hours}", hours=span), f"/remind quiet={span}") for span in _COMMON_QUIET
        ]
        none = call.button(phrase("None"), "/remind quiet=off")
        return call.note(phrase("Between which hours should I leave you in peace?"), *spans, none)
    # A city's name or a span of hours may be several words.
    hours = [word for word in call.words if "quiet" in call.keywords and _OF_A_SPAN.fullmatch(word)]
    words = [word for word in call.words if word not in hours]
    city = [word for word in words if "zone" in call.keywords and word.lower() not in ("on", "off")]
    if rest := [word for word in words if word not in city]:
        settings.reminders = call.choice(" ".join(rest), ("on", "off")) == "on"
    if "quiet" in call.keywords:
        settings.quiet = _quiet_hours(" ".join((call.keywords["quiet"], *hours)))
    if "zone" in call.keywords:
        if (zone := _zone_named(call, " ".join((call.keywords["zone"], *city)))) is None:
            if rest or "quiet" in call.keywords:
                call.tx.people.save(settings)
            return None
        settings.zone = zone
    if call.words or call.keywords:
        call.tx.people.save(settings)
    switch = (phrase("Turn off"), "off") if settings.reminders else (phrase("Turn on"), "on")
    buttons = [
        call.button(phrase("Time zone"), "/remind zone="),
        call.button(phrase("Quiet hours"), "/remind quiet="),
        call.button(switch[0], f"/remind {switch[1]}"),
    ]
    text = lines(*map(call.say, _described(settings, call.say.language)))
    return call.show(Scene(title=call.say(phrase("Reminders")), text=text, buttons=buttons), secret=True)


def _described(settings: PersonRecord, language: str) -> Iterator[Phrase]:
    zone, (start, end) = zone_title(settings.zone, language), settings.quiet
    if not settings.reminders:
        yield phrase("Your reminders are off. You are still pinged once when your turn comes.")
        if zone:
            yield phrase("Your time zone is {zone}.", zone=zone)
        return
    yield phrase("When a game waits for you, I remind you after 12 hours, then daily, three times at most.")
    if not zone:
        yield phrase("Choose your time zone, and I will keep quiet at night.")
    elif start == end:
        yield phrase("Your time zone is {zone}, with no quiet hours.", zone=zone)
    else:
        yield phrase(
            "I keep quiet from {start}:00 to {end}:00, {zone} time.", start=start, end=end, zone=zone
        )
    if settings.zone.startswith("Etc/GMT"):
        yield phrase("An offset does not follow summer time. A city does.")


def _zone_named(call: Call, typed: str) -> str | None:
    """None after asking which is meant."""
    if "/" in typed and typed in all_zones():
        return typed
    zones, sure = call.outside(lambda: partial(zones_meant, typed, call.now))
    by_time = call.button(phrase("Choose by the time"), "/remind zone=")
    if not zones:
        reason = phrase(
            'There is no time zone "{typed}". Try a large city near you, such as Rome, or an '
            "offset such as UTC+2.",
            typed=quoted(typed),
        )
        raise RefusedWithButtons(reason, by_time, id="unknown-zone")
    if sure and len(zones) == 1:
        return zones[0]
    buttons = [_zone_button(call, zone) for zone in zones[: call.request.page_size - 1]]
    call.note(phrase("Which of these keeps your time, in summer and in winter?"), *buttons, by_time)
    return None


def _zone_button(call: Call, zone: str) -> Button:
    time = f"{datetime.fromtimestamp(call.now, ZoneInfo(zone)):%H:%M}"
    return call.button(
        phrase("{time} {city}", time=time, city=zone_title(zone, call.say.language)), f"/remind zone={zone}"
    )


def _ask_zone(call: Call) -> None:
    call.note(
        phrase("What time is it where you are? For another city, type /remind zone=CITY."),
        *(_zone_button(call, zone) for zone in COMMON_ZONES),
        call.button(phrase("Another time"), f"/remind zone={_EVERY_TIME}"),
    )


def _ask_time(call: Call) -> None:
    def button(minutes: int) -> Button:
        offset = f"{'-' if minutes < 0 else '+'}{abs(minutes) // 60}:{abs(minutes) % 60:02d}"
        local = datetime.fromtimestamp(call.now + 60 * minutes, UTC)
        return Button(f"{local:%H:%M} (UTC{offset.removesuffix(':00')})", f"/remind zone=now{offset}")

    offsets = call.outside(lambda: partial(offsets_now, call.now))
    call.ask(phrase("What time is it for you now?"), [*map(button, offsets)], f"/remind zone={_EVERY_TIME}")


def _quiet_hours(typed: str) -> tuple[int, int]:
    if typed.lower() in ("off", "none"):
        return 0, 0
    ends = re.split("[-–]|to", typed.lower())
    times = [time for time in map(time_of_day, ends) if time is not None and not time % 60]
    # In "10-8am", the 10 could be either.
    unmarked = [time_of_day(end) or 0 for end in ends if "m" not in end]
    if len(ends) != 2 or len(times) != 2 or (len(unmarked) == 1 and 0 < unmarked[0] <= 12 * 60):
        raise Refused(
            phrase(
                '"{typed}" is not a span of whole hours. Write it like 22-8 or 10pm-8am, or off.',
                typed=quoted(typed),
            ),
            id="bad-hours",
        )
    return times[0] // 60, times[1] // 60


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
                    (f"{zone_title(zone, call.say.language)} ({zone})", zone) for zone in regional_zones()
                ),
            ),
            Param("quiet", phrase("Your quiet hours, such as 22-8, or off"), keyword=True),
        ],
    ),
)
