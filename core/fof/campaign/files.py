"""Campaign files. Each mission in one is read as a mission file is."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from importlib.resources import files
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from core.engine.file_kinds import SCENARIO, Find
from core.engine.files import BadFile, read_document
from core.engine.names import closest, fold
from core.engine.phrase import Phrase, phrase
from core.engine.reading import read
from core.engine.refusal import Refused
from core.fof.campaign.definition import Campaign, Later, Settings, Stage, Terms
from core.fof.charts.terms import MissionType
from core.fof.charts.terrain import COVERS, TERRAIN
from core.fof.charts.units import UNITS, Kind
from core.fof.files import mission_from
from core.fof.files.checks import impossibilities
from core.fof.files.problems import Problems, one_of, refuse_any
from core.fof.files.theatres import TheatreFile, find_builtin, take_theatre
from core.fof.mission import Mission, UnitEntry

T = TypeVar("T")
Table = Mapping[str, Any]

MOST_MISSIONS = 20
_LONGEST_NAME = 40
_MOST_MARKERS = 40
_MOST_PROBLEMS = 50
# What the campaign says of its company, a mission cannot.
_COMPANY_KEYS = ("platoons", "hq_experience", "squad_experience", "squad_rating", "units")
# From one attempt to the next (F-MIS-11).
_MAY_CHANGE = ("turns", "visibility", "enemy", "agencies", "events", "briefing", "heat", "ammo", "tips")
_PLAIN: dict[str, Any] = {"name": "campaign", "type": "offensive"}


class _File(Settings, frozen=True, kw_only=True):
    missions: tuple[dict[str, Any], ...]
    # As in a mission file.
    us: dict[str, Any] | None = None
    enemy: dict[str, Any] | None = None
    awards: dict[str, Any] | None = None


class _Terms(Terms, frozen=True, kw_only=True):
    scenario: Annotated[str, Meta(max_length=200)] = ""
    if_mines: Any = None
    later: tuple[dict[str, Any], ...] = ()


class _Fieldworks(Struct):
    fieldworks: Annotated[int, Meta(ge=0, le=20)] = 0


def _key(typed: str) -> str:
    return fold(typed).removesuffix("s")


def recognises(document: Table) -> bool:
    keys = set(map(_key, document))
    return "mission" in keys and not keys & {"type", "battle"}


class _Missions:
    """Reads missions on top of what the campaign says for them all."""

    def __init__(self, given: _File, theatre: TheatreFile, find: Find) -> None:
        self.theatre, self.find = theatre, find
        self.shared = {key: getattr(given, key) for key in ("us", "enemy", "awards") if getattr(given, key)}
        self.plain = self.mission(_PLAIN)

    def mission(self, own: Table) -> Mission:
        return mission_from(_merged(self.shared, own), self.find, self.theatre)

    def stage(self, number: int, entry: Table) -> Stage:
        ours, rest = _split(entry, _Terms.__struct_fields__)
        given = read(ours, _Terms)
        if given.scenario and (rest or given.later):
            cause = phrase("a mission that names a scenario takes this from there.")
            raise BadFile(_at(next(iter(rest), "later"), cause))
        if given.scenario:
            mission = _within(
                "scenario", lambda: _with_company(self.find(SCENARIO, given.scenario), self.plain)
            )
        else:
            _check_company(rest)
            rest = _merged({"name": f"mission-{number}"}, rest)
            mission = self.mission(rest)
        games = _games(mission, given)
        if len(given.later) >= games:
            raise BadFile(_at("later", phrase("there are more entries than further attempts.")))
        later = tuple(
            _within(f"later[{index}]", partial(self._later, rest, changes))
            for index, changes in enumerate(given.later, 1)
        )
        terms = {key: getattr(given, key) for key in Terms.__struct_fields__}
        return Stage(mission, Terms(**terms), games, self._if_mines(given), later)

    def _later(self, first: Table, changes: Table) -> Later:
        ours, rest = _split(changes, _Fieldworks.__struct_fields__)
        refuse_any(
            one_of("key", [key for key in rest if _key(key) not in map(_key, _MAY_CHANGE)], _MAY_CHANGE)
        )
        return Later(self.mission(_merged(first, rest)), read(ours, _Fieldworks).fieldworks)

    def _if_mines(self, given: _Terms) -> tuple[UnitEntry, ...]:
        if not given.if_mines:
            return ()
        if not given.same_map:
            raise BadFile(_at("if_mines", phrase("this needs same_map = true.")))
        return _within(
            "if_mines", lambda: self.mission(_PLAIN | {"us": {"attached": given.if_mines}})
        ).us.attached


def read_campaign(data: bytes, find: Find = find_builtin) -> Campaign:
    """Raises `BadFile`, with the place and cause of every problem."""
    theatre, keys = take_theatre(read_document(data)[1], find)
    given = read(keys, _File)
    missions = _Missions(given, theatre, find)
    refuse_any(_impossibilities(given, missions.plain))
    stages: list[Stage] = []
    problems: list[Phrase] = []
    for number, entry in enumerate(given.missions, 1):
        try:
            stage = missions.stage(number, entry)
            if not problems:
                _check_types(stage, stages)
                _check_map(stage, stages[-1] if stages else None)
            stages.append(stage)
        except BadFile as bad:
            problems += [_at(f"missions[{number}]", problem) for problem in bad.problems]
    if problems:
        raise BadFile(*problems[:_MOST_PROBLEMS])
    return Campaign(**{key: getattr(given, key) for key in Settings.__struct_fields__}, stages=tuple(stages))


def _at(place: str, cause: Phrase) -> Phrase:
    return phrase("{place}: {cause}", place=place, cause=cause)


def _within(place: str, reading: Callable[[], T]) -> T:
    try:
        return reading()
    except BadFile as bad:
        raise BadFile(*(_at(place, problem) for problem in bad.problems)) from None
    except Refused as refusal:
        raise BadFile(_at(place, refusal.reason)) from None


def _impossibilities(given: _File, plain: Mission) -> Problems:
    if not fold(given.name) or len(given.name) > _LONGEST_NAME or not given.name.isprintable():
        yield "name", phrase("give a name of 1 to {most} characters, on one line.", most=_LONGEST_NAME)
    if not 1 <= len(given.missions) <= MOST_MISSIONS:
        yield "missions", phrase("give from 1 to {most} missions.", most=MOST_MISSIONS)
    if not given.names or not all(name.isprintable() for name in given.names):
        yield "names", phrase("give at least one name, each on one line.")
    if len(given.skills) > _MOST_MARKERS or not all(1 <= len(marker) <= 2 for marker in given.skills):
        yield (
            "skills",
            phrase("give at most {most} markers, each with one or two skills.", most=_MOST_MARKERS),
        )
    for number, entry in enumerate(plain.us.units, 1):
        if entry.type.vehicle or entry.kind is Kind.OBSERVER or entry.at:
            cause = phrase(
                "vehicles, observers and fixed places belong to a mission. Put it in us.attached there."
            )
            yield f"us.units[{number}]", cause
    if not plain.us.platoons and not plain.us.units:
        yield "us", phrase("the company has no armed infantry.")


def _merged(shared: Table, own: Table) -> dict[str, Any]:
    """A mission's own keys win, however either file spells them."""
    theirs = {_key(key): key for key in shared}
    merged = dict(shared)
    for key, value in own.items():
        usual = merged.pop(theirs.get(_key(key), ""), None)
        both = isinstance(usual, dict) and isinstance(value, dict) and _key(key) != "asset"
        merged[key] = _merged(usual, value) if both else value
    return merged


def _split(entry: Table, own: Sequence[str]) -> tuple[Table, Table]:
    """The keys that are meant as the campaign's own, and those of the mission."""
    words = [*own, *Mission.__struct_fields__]
    ours = {key: value for key, value in entry.items() if closest(key, words) in own}
    return ours, {key: value for key, value in entry.items() if key not in ours}


def _games(mission: Mission, terms: Terms) -> int:
    if mission.type is not MissionType.PATROL:
        return terms.attempts or (2 if mission.type is MissionType.OFFENSIVE else 1)
    if terms.attempts:
        raise BadFile(_at("attempts", phrase("a patrol mission has one patrol for each platoon.")))
    return max(1, mission.us.platoons)


def _check_company(entry: Table) -> None:
    us = next((value for key, value in entry.items() if fold(key) == "us" and isinstance(value, dict)), {})
    cause = phrase("the company is the campaign's. A mission can add to it with us.attached.")
    if fixed := [key for key in us if _key(key) in map(_key, _COMPANY_KEYS)]:
        raise BadFile(*(_at(f"us.{key}", cause) for key in fixed))


def _with_company(mission: Mission, plain: Mission) -> Mission:
    """Its units of kinds that the company lacks, such as tanks and observers, stay as attachments."""
    kinds = {entry.kind for entry in plain.us.units}
    lent = (*(entry for entry in mission.us.units if entry.kind not in kinds), *mission.us.attached)
    us = replace(mission.us, **{key: asdict(plain.us)[key] for key in _COMPANY_KEYS}, attached=lent)
    mission = replace(mission, us=us, awards=plain.awards | mission.awards)
    refuse_any(impossibilities(mission))
    return mission


def _check_types(stage: Stage, earlier: list[Stage]) -> None:
    """The company, and a map that is handed on, name types that this mission's theatre must have."""
    if not earlier:
        return
    theatre, first, last = stage.mission.theatre, earlier[0].mission, earlier[-1].mission.theatre
    company = replace(first, us=replace(first.us, attached=())).roster()
    lacking = {entry.type.last_step for entry in company} - {*UNITS, *theatre.units}
    if stage.terms.same_map:
        lacking |= last.terrain.keys() - {*TERRAIN, *theatre.terrain}
        lacking |= last.cover.keys() - {*COVERS, *theatre.cover}
    if lacking:
        cause = phrase("it lacks types that earlier missions hand on: {words}.", words=tuple(sorted(lacking)))
        raise BadFile(_at("theatre", cause))


def _check_map(stage: Stage, before: Stage | None) -> None:
    if not stage.terms.same_map:
        return
    if before is None:
        raise BadFile(_at("same_map", phrase("the first mission has no map to take over.")))
    old, new = before.mission.map, stage.mission.map
    if (old.columns, old.rows) != (new.columns, new.rows) or new.fixed:
        cause = phrase(
            "the map before has {columns} columns and {rows} rows. "
            "Give this one the same, and no fixed cards.",
            columns=old.columns,
            rows=old.rows,
        )
        raise BadFile(_at("same_map", cause))


@cache
def builtin_campaigns() -> Mapping[str, Campaign]:
    """By name, in the order of their files' names."""
    entries = sorted((files("core.fof") / "campaigns").iterdir(), key=lambda entry: entry.name)
    campaigns = (read_campaign(entry.read_bytes()) for entry in entries if entry.name.endswith(".toml"))
    return {campaign.name: campaign for campaign in campaigns}
