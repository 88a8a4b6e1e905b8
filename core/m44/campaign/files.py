"""From a campaign file and the scenarios that it names to a playable campaign (C-FILE-1, C-FILE-2)."""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any

from msgspec.structs import replace

from core.engine.entries import Fault, cleaned
from core.engine.file_kinds import SCENARIO, Find
from core.engine.files import BadFile, read_document
from core.engine.names import fold, quoted
from core.engine.phrase import Phrase, phrase
from core.engine.reading import choices, read
from core.engine.refusal import Refused
from core.m44.board import Hex
from core.m44.campaign.carried import Carried, Terms
from core.m44.campaign.definition import Addition, Battle, Branch, Campaign, Effects, Levels
from core.m44.campaign.file_format import MOST_BATTLES, BattleKeys, CampaignKeys, EffectKeys
from core.m44.campaign.special_effects import with_effects
from core.m44.files import Loaded
from core.m44.files.changes import BLITZ
from core.m44.files.checks import MOST_CARDS, faults, recruit_faults
from core.m44.files.entries import Entry, Reading
from core.m44.files.switches import apply_switches, still_not_enforced
from core.m44.files.texts import one_line
from core.m44.files.toml.schema import RULES
from core.m44.scenario import Scenario
from core.m44.sides import SIDES, BySide, Side
from core.m44.special_rules import SpecialRules
from core.m44.units import Recruit

_END = "end"
_RULE_NAMES = choices(*SpecialRules.__struct_fields__)


def recognises(document: Mapping[str, Any]) -> bool:
    return not {"battle", "battles", "campaigns"}.isdisjoint(map(fold, document))


def read_campaign(data: bytes, name: str, find: Find) -> Campaign:
    document = read_document(data)[1]
    if "campaigns" in map(fold, document):
        cause = phrase("Grand campaigns are not supported. Give each campaign a file of its own.")
        raise BadFile(Fault("campaigns", cause, "C-GRA-1").problem)
    keys, reading = read(document, CampaignKeys), Reading()
    if not 0 < len(keys.battles) <= MOST_BATTLES:
        raise BadFile(
            Fault("battles", phrase("A campaign has from 1 to {most} battles.", most=MOST_BATTLES)).problem
        )
    _check_scoring(keys, reading)
    scenarios = [
        _scenario(battle, f"battles[{n}]", find, reading) for n, battle in enumerate(keys.battles, 1)
    ]
    roads = _roads(keys.battles, reading)
    reading.stop_at_problems()
    found = list(filter(None, scenarios))
    titles = {language: title for language, typed in keys.name.items() if (title := one_line(cleaned(typed)))}
    campaign = Campaign(
        titles or {"en": one_line(cleaned(name)) or "Untitled campaign"},
        tuple(_battle(keys, place, found, roads[place], reading) for place in range(len(found))),
        BySide(keys.allies.tokens, keys.axis.tokens),
        BySide(keys.allies.track, keys.axis.track),
        Levels(keys.levels.major, keys.levels.decisive),
        keys.briefing,
    )
    reading.stop_at_problems()
    _check_set_ups(campaign, reading)
    reading.stop_at_problems()
    return campaign


def _check_scoring(keys: CampaignKeys, reading: Reading) -> None:
    for side, own in zip(SIDES, (keys.allies, keys.axis), strict=True):
        if not own.track:
            cause = phrase("The objective track is empty. Give at least the points for no objective medal.")
            reading.report(Fault(f"{side}.track", cause, "C-FILE-2"))
    if keys.levels.decisive < keys.levels.major:
        cause = phrase("A decisive victory cannot need a smaller lead than a major one.")
        reading.report(Fault("levels", cause, "C-SCO-6"))


def _scenario(battle: BattleKeys, place: str, find: Find, reading: Reading) -> Loaded | None:
    try:
        loaded: Loaded = find(SCENARIO, battle.scenario)
    except Refused as refused:
        reading.report(Fault(f"{place}.scenario ({quoted(battle.scenario)})", refused.reason, "C-FILE-2"))
        return None
    if loaded.scenario.overlord:
        cause = phrase(
            '"{name}" is an Overlord scenario, which a campaign cannot have.', name=quoted(battle.scenario)
        )
        reading.report(Fault(f"{place}.scenario", cause, "C-GEN-6"))
    return _with_saved_switches(loaded)


def _with_saved_switches(loaded: Loaded) -> Loaded:
    """They become part of the campaign's copy, so that its effects come on top of them (C-SPE-6)."""
    if not loaded.switches:
        return loaded
    left_out, prose = loaded.lacking(loaded.switches)
    remaining = tuple(still_not_enforced(loaded.scenario, loaded.switches))
    scenario = replace(apply_switches(loaded.scenario, loaded.switches), not_enforced=remaining)
    return Loaded(scenario, tuple(left_out), tuple(prose), switches=())


def _roads(battles: Sequence[BattleKeys], reading: Reading) -> list[list[int | None]]:
    """Where each branch of each battle leads."""
    names = [battle.id or battle.scenario for battle in battles]
    folded = [fold(name) or name for name in names]

    def refuse(place: str, cause: Phrase) -> None:
        reading.report(Fault(place, cause, "C-FILE-2"))

    def target(typed: str | None, place: str) -> int | None:
        if typed is not None and (fold(typed) or typed) in folded:
            return folded.index(fold(typed) or typed)
        if typed is not None and fold(typed) != _END:
            listed = tuple(map(quoted, names))
            refuse(
                place,
                phrase(
                    'There is no battle "{typed}". The file has: {names}.', typed=quoted(typed), names=listed
                ),
            )
        return None

    before = len(reading.problems)
    roads = []
    for n, battle in enumerate(battles):
        if folded.index(folded[n]) < n:
            refuse(
                f"battles[{n + 1}]",
                phrase('Two battles are called "{name}". Give one an id of its own.', name=quoted(names[n])),
            )
        roads.append(
            [target(way.to, f"battles[{n + 1}].next[{m}].to") for m, way in enumerate(battle.next, 1)]
        )
    if len(reading.problems) > before:
        return roads
    graph = {n: [to for to in road if to is not None] for n, road in enumerate(roads)}
    try:
        order = list(TopologicalSorter(graph).static_order())
    except CycleError as loop:
        circle = " → ".join(quoted(names[n]) for n in reversed(loop.args[1]))
        refuse("battles", phrase("These battles make a loop: {names}.", names=circle))
        return roads
    reached = {0}
    for n in reversed(order):
        reached.update(graph[n] if n in reached else ())
    for n in sorted(graph.keys() - reached):
        refuse(
            f"battles[{n + 1}]",
            phrase('No branch leads from the first battle to "{name}".', name=quoted(names[n])),
        )
    return roads


def _battle(
    campaign: CampaignKeys,
    place: int,
    scenarios: Sequence[Loaded],
    road: Sequence[int | None],
    reading: Reading,
) -> Battle:
    keys, here, scenario = campaign.battles[place], f"battles[{place + 1}]", scenarios[place].scenario

    def terms(side: Side) -> Terms:
        given = (getattr(keys, side), getattr(campaign, side), Terms())
        return Terms(
            star_flag=next(each.star_flag for each in given if each.star_flag),
            star_star=next(each.star_star for each in given if each.star_star),
            entry=tuple(dict.fromkeys((campaign.entry | keys.entry).get(side, ()))),
        )

    branches: list[Branch] = []
    for n, (way, to) in enumerate(zip(keys.next, road, strict=True), 1):
        there = f"{here}.next[{n}]"
        if any(each.winner in (None, way.winner) and each.margin <= way.margin for each in branches):
            cause = phrase("This branch is never taken, since one before it fits first. Change their order.")
            reading.report(Fault(there, cause, "C-GEN-3"))
        if to is None and way.effects != EffectKeys():
            cause = phrase("This branch ends the campaign, so its effects have no battle to apply to.")
            reading.report(Fault(there, cause, "C-SPE-8"))
        effects = (
            Effects()
            if to is None
            else _effects(way.effects, f"{there}.effects", scenarios[to].scenario, reading)
        )
        branches.append(Branch(to, way.winner, way.margin, effects, way.story))
    own = (
        _effects(campaign.effects, "effects", scenario, reading),
        _effects(keys.effects, f"{here}.effects", scenario, reading),
    )
    return Battle(scenarios[place], BySide(*map(terms, SIDES)), own, tuple(branches))


def _effects(keys: EffectKeys, place: str, scenario: Scenario, reading: Reading) -> Effects:
    reading.board, reading.ground = scenario.board, scenario.map
    additions = []
    for n, unit in enumerate(keys.add, 1):
        recruit = Recruit(unit.type, unit.figures, unit.nation, unit.may_exit)
        for fault in recruit_faults(recruit, f"{place}.add[{n}]"):
            reading.report(fault)
        at = Entry(unit.at, f"{place}.add[{n}].at", reading).attempt(Entry.hex, None)
        additions.append(Addition(unit.side, recruit, at))
    rules = Entry(keys.rules, f"{place}.rules", reading).attempt(RULES.read, SpecialRules())
    typed = keys.rules if isinstance(keys.rules, dict) else {}
    named = {_RULE_NAMES.get(key) for key in typed}.union(BLITZ if "blitz" in map(fold, typed) else ())
    usual = SpecialRules()
    return Effects(
        BySide(*(keys.tokens.get(side, 0) for side in SIDES)),
        tuple(additions),
        Entry(" ".join(keys.remove), f"{place}.remove", reading).attempt(Entry.hexes, ()),
        BySide(*(keys.cards.get(side, 0) for side in SIDES)),
        keys.first,
        rules,
        tuple(
            name
            for name in usual.__struct_fields__
            if name in named or getattr(rules, name) != getattr(usual, name)
        ),
        keys.note,
    )


def _check_set_ups(campaign: Campaign, reading: Reading) -> None:
    """Every battle, by every way of coming to it, so that none can fail once the campaign has begun."""
    _check_set_up(campaign.battles[0], Effects(), "battles[1]", reading)
    for n, battle in enumerate(campaign.battles, 1):
        for m, branch in enumerate(battle.branches, 1):
            if branch.to is not None:
                place = (
                    f"battles[{branch.to + 1}]" if branch.effects == Effects() else f"battles[{n}].next[{m}]"
                )
                _check_set_up(campaign.battles[branch.to], branch.effects, place, reading)


def _check_set_up(battle: Battle, brought: Effects, place: str, reading: Reading) -> None:
    original = battle.loaded.scenario
    place = f"{place} ({quoted(original.name)})"

    def nobody_on(at: Hex) -> None:
        cause = phrase('"remove" names {hex}, but no unit starts there.', hex=original.board.names[at])
        reading.report(Fault(place, cause, "C-FILE-2"))

    scenario = with_effects(original, (*battle.effects, brought), Carried(battle.terms), nobody_on)
    if max(scenario.cards.allies, scenario.cards.axis) > MOST_CARDS:
        reading.report(Fault(place, phrase("Too few cards are left in the deck for these hands."), "C-SPE-4"))
    for fault in faults(scenario):
        reading.report(Fault(place, fault.problem))
