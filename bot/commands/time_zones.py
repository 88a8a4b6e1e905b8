"""The time zones that a city, country, abbreviation, offset or time of day may mean."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.narration.language import languages
from core.engine.names import fold

COMMON_ZONES = (
    *("America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York", "America/Sao_Paulo"),
    *("Europe/London", "Europe/Rome", "Europe/Athens", "Europe/Moscow", "Asia/Dubai", "Asia/Kolkata"),
    *("Asia/Singapore", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland"),
)

_REGIONS = (
    "Africa/",
    "America/",
    "Antarctica/",
    "Asia/",
    "Atlantic/",
    "Australia/",
    "Europe/",
    "Indian/",
    "Pacific/",
)
_OFFSET = re.compile(r"(utc|gmt|now)?([+-])([0-9]{1,2})(?::?([0-5][0-9])|[.,](5|75))?h?")
_CLOCK = re.compile(r"([0-9]{1,2})(?:[:.]([0-5][0-9]))?(?:([ap])\.?m\.?)?")
_ENDING = re.compile(r" (standard )?time$", re.IGNORECASE)
_DAY = 24 * 60
_SHORTEST_BEGINNING = 4
_LIKENESS = 0.8


@cache
def all_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def _babel_id(zone: str) -> str:
    return str(get_global("zone_aliases").get(zone, zone))


@cache
def regional_zones() -> list[str]:
    """The best known first."""
    chief = set(get_global("windows_zone_mapping").values())
    others = (zone for zone in all_zones() if zone.startswith(_REGIONS) and zone not in COMMON_ZONES)
    return [*COMMON_ZONES, *sorted(others, key=lambda zone: (zone not in chief, zone))]


def zone_title(zone: str, language: str) -> str:
    if match := re.fullmatch(r"Etc/GMT([+-][0-9]+)", zone):
        # These names have the sign the other way round.
        return f"UTC{-int(match[1]):+d}"
    own = zone.rpartition("/")[2].replace("_", " ")
    return (
        str(Locale(language).time_zones.get(_babel_id(zone), {}).get("city", own))
        if zone.startswith(_REGIONS)
        else own
    )


def minutes_ahead(zone: str, now: float) -> int:
    return (datetime.fromtimestamp(now, ZoneInfo(zone)).utcoffset() or timedelta()) // timedelta(minutes=1)


def _months(year: int) -> list[float]:
    return [datetime(year, month, 15, tzinfo=UTC).timestamp() for month in range(1, 13)]


@cache
def _through_the_year(zone: str, year: int) -> tuple[int, ...]:
    return tuple(minutes_ahead(zone, moment) for moment in _months(year))


def _distinct(zones: Iterable[str], year: int) -> list[str]:
    """The first of those whose clocks always agree."""
    kinds: dict[tuple[int, ...], str] = {}
    for zone in zones:
        kinds.setdefault(_through_the_year(zone, year), zone)
    return list(kinds.values())


def _wider_names(zone: str, year: int) -> Iterator[str]:
    """What it shares with other zones: its abbreviations, its country, and a name such as Pacific Time."""
    yield from (
        datetime.fromtimestamp(moment, ZoneInfo(zone)).tzname() or "" for moment in _months(year)[::6]
    )
    country, group = (get_global(key).get(_babel_id(zone), "") for key in ("zone_territories", "meta_zones"))
    for locale in map(Locale, languages()):
        yield locale.territories.get(country, "")
        for names in (locale.meta_zones.get(group, {}), locale.time_zones.get(_babel_id(zone), {})):
            for name in (name for width in ("long", "short") for name in names.get(width, {}).values()):
                yield from (name, _ENDING.sub("", name))


@cache
def _named(year: int) -> dict[str, list[str]]:
    cities = (
        (name, zone)
        for zone in regional_zones()
        for name in (zone, zone.rpartition("/")[2], *(zone_title(zone, language) for language in languages()))
    )
    wider = ((name, zone) for zone in regional_zones() for name in _wider_names(zone, year))
    named = defaultdict(list)
    for name, zone in (*cities, *wider):
        if (key := fold(name))[:1].isalpha():
            named[key].append(zone)
    return {fold(zone): [zone] for zone in all_zones() if not re.search(r"[+-]\d", zone)} | named


def time_of_day(typed: str) -> int | None:
    """Minutes since midnight, of "22", "14:30" or "10pm"."""
    match = _CLOCK.fullmatch(typed.lower().replace(" ", ""))
    if not match or int(match[1]) > (12 if match[3] else 24):
        return None
    hour = int(match[1]) % 12 + 12 * (match[3] == "p") if match[3] else int(match[1]) % 24
    return 60 * hour + int(match[2] or 0)


def offsets_now(now: float) -> list[int]:
    return sorted({minutes_ahead(zone, now) for zone in regional_zones()})


def zones_meant(typed: str, now: float) -> tuple[list[str], bool]:
    """Those that it may mean, likeliest first, and whether it surely means one of them.

    A button's "now+1:00" means the zones that are so far ahead at present. "UTC+1" always is.
    """
    year, plain = datetime.fromtimestamp(now, UTC).year, typed.lower().replace(" ", "").replace("−", "-")
    if match := _OFFSET.fullmatch(plain):
        minutes = 60 * int(match[3]) + int(match[4] or {"5": 30, "75": 45}.get(match[5], 0))
        minutes *= -1 if match[2] == "-" else 1
        if match[1] != "now" and not minutes % 60 and (fixed := f"Etc/GMT{-minutes // 60:+d}") in all_zones():
            return [fixed], True
        zones = _distinct((zone for zone in regional_zones() if minutes_ahead(zone, now) == minutes), year)
        steady = [zone for zone in zones if len(set(_through_the_year(zone, year))) == 1]
        return steady if steady and match[1] != "now" else zones, True
    if not plain.isdigit() and (clock := time_of_day(plain)) is not None:
        ahead = round((clock - now / 60) / 15) * 15
        return _distinct(
            (z for z in regional_zones() if (minutes_ahead(z, now) - ahead) % _DAY == 0), year
        ), True
    named, wanted = _named(year), fold(typed)
    if wanted in named:
        return _distinct(named[wanted], year), True
    begun = [zone for name, zones in named.items() if wanted and name.startswith(wanted) for zone in zones]
    close = difflib.get_close_matches(wanted[:40], named, n=3, cutoff=_LIKENESS)
    zones = _distinct(begun or [zone for name in close for zone in named[name]], year)
    return zones, bool(begun) and len(wanted) >= _SHORTEST_BEGINNING
