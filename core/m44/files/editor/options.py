"""The special rules of a .m44 file: its options, and the behaviors of pieces that stand for a rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from core.engine.names import fold, quoted
from core.engine.phrase import phrase
from core.m44.board import Hex
from core.m44.files import changes
from core.m44.files.changes import with_rules
from core.m44.files.editor.forces import Muster
from core.m44.files.editor.hexagons import Hexagon, Piece
from core.m44.files.entries import Entry
from core.m44.files.words import SIDE_WORDS
from core.m44.obstacles import BRIDGES
from core.m44.scenario import Scenario, SuddenDeath
from core.m44.sides import SIDES, Side
from core.m44.special_rules import (
    AirStrikes,
    ArmorBreakthrough,
    Demolition,
    EmptySection,
    MustExit,
    Night,
    Paradrop,
    Post,
)
from core.m44.unit_kinds import UnitType
from core.m44.units import Recruit

_MOST_UNITS = 20


@dataclass(frozen=True)
class Option:
    entry: Entry
    muster: Muster

    def side(self, usual: Side | None = None) -> Side:
        """The side that it names, by itself or under `side`; `usual` where it is just true."""
        named = self.entry["side"] if isinstance(self.entry.value, dict) else self.entry
        if usual and (not named or named.value in (True, "true", "1")):
            return usual
        return named.word(SIDE_WORDS)

    def count(self, key: str) -> int:
        return self.entry[key].number(1, _MOST_UNITS) if self.entry[key] else 1

    def recruit(self, unit: Entry, usual: UnitType = UnitType.INFANTRY) -> Recruit:
        if not unit or not unit["name"]:
            return Recruit(usual)
        found = self.muster.recruit(Piece(fold(unit["name"].text()), unit, unit.place))
        if found is None:
            raise self.entry.fault(phrase("Its unit is left out, so nothing arrives."))
        return found[1]


Effect = Callable[[Scenario, Option], Scenario]


def with_options(scenario: Scenario, options: Entry, muster: Muster) -> Scenario:
    """An option that we don't know, or cannot make sense of, is left out and named."""
    reading = options.reading
    given = {fold(key): (key, entry) for key, entry in options.attempt(Entry.pairs, []) if entry}
    for name, effect in _EFFECTS.items():
        if fold(name) in given:
            _, entry = given.pop(fold(name))
            with reading.detail():
                if name == "deck_reshuffling" or not _off(entry):
                    scenario = effect(scenario, Option(entry, muster))
    for key, entry in sorted(given.values(), key=lambda pair: pair[0]):
        if not _off(entry):
            cause = phrase('Fieldpost has no rules for the option "{name}".', name=quoted(key))
            reading.leave_out(options.fault(cause, "X-GEN-2"))
    return scenario


def with_behaviors(scenario: Scenario, hexagons: Sequence[Hexagon], options: Entry) -> Scenario:
    for hexagon in hexagons:
        for piece in filter(None, (hexagon.terrain, *hexagon.laid)):
            with options.reading.detail():
                if "oasis_recovery" in piece.behaviors:
                    scenario = with_rules(scenario, oasis_recovery=True)
                if "headquarter" in piece.behaviors:
                    post = Post(changes.holder(scenario, hexagon.at), hexagon.at)
                    scenario = with_rules(scenario, headquarters=(*scenario.rules.headquarters, post))
                if "can_be_blown" in piece.behaviors:
                    scenario = _mined_bridge(scenario, hexagon.at, piece, options["blowbridge_opt2"])
    return scenario


def with_sudden_death(scenario: Scenario, victory: Entry) -> Scenario:
    goals = []
    with victory.reading.detail():
        for condition in victory["condition"].items():
            for key, goal in condition.pairs():
                if fold(key) == "groupsuddendeath" and (hexes := _hexes(goal["group"])):
                    needed = goal["number"].number(1, len(hexes)) if goal["number"] else 1
                    goals.append(SuddenDeath(goal["side"].word(SIDE_WORDS), hexes, needed))
                elif fold(key) != "standard":
                    cause = phrase('Fieldpost has no rules for the option "{name}".', name=quoted(key))
                    victory.reading.leave_out(victory.fault(cause, "X-GEN-2"))
    return replace(scenario, sudden_death=tuple(goals))


def _hexes(listed: Entry) -> tuple[Hex, ...]:
    return tuple(dict.fromkeys(name.hex() for name in listed.words().items()))


def _off(entry: Entry) -> bool:
    return entry.value in (False, 0) or (isinstance(entry.value, str) and fold(entry.value) in ("false", "0"))


def _mined_bridge(scenario: Scenario, at: Hex, piece: Piece, option: Entry) -> Scenario:
    side = (
        SIDE_WORDS.get(option["side"].text()) if isinstance(option.value, dict) and option["side"] else None
    )
    bridged = any(fixture.at == at and fixture.obstacle in BRIDGES for fixture in scenario.map.fixtures)
    if side is None or not bridged:
        piece.leave_out(phrase("The file does not say which side may blow up a bridge here."), "X-BLOW-1")
        return scenario
    demolition = Demolition(
        side,
        at,
        by_dice=True,
        needs_neighbour=bool(option["option"]) and fold(option["option"].text()) == "needneighbourunit",
        medal="one_medal_if_blown" in piece.behaviors,
    )
    return with_rules(scenario, demolitions=(*scenario.rules.demolitions, demolition))


def _on(rule: str) -> Effect:
    return lambda scenario, option: with_rules(scenario, **{rule: True})


def _partial_blitz(scenario: Scenario, option: Option) -> Scenario:
    both = isinstance(option.entry.value, str) and fold(option.entry.value) in ("all", "both")
    for side in SIDES if both else [option.side(Side.ALLIES)]:
        scenario = replace(scenario, rules=changes.with_slow_armor(scenario.rules, side))
    return scenario


def _air_strikes(scenario: Scenario, strikes: AirStrikes) -> Scenario:
    return replace(scenario, rules=changes.with_air_strikes(scenario.rules, strikes))


def _night_roller(scenario: Scenario, option: Option) -> Scenario:
    night = scenario.rules.night
    return with_rules(scenario, night=replace(night, roller=option.side())) if night else scenario


def _deck(scenario: Scenario, option: Option) -> Scenario:
    name = option.entry.text()
    if fold(name) != fold("AIR_POWER_AS_ARTILLERY_BOMBARD_DECK"):
        raise option.entry.fault(phrase('Fieldpost has no deck "{name}".', name=quoted(name)), "X-GEN-2")
    return with_rules(scenario, no_air_power=True)


def _reshuffling(scenario: Scenario, option: Option) -> Scenario:
    return scenario if option.entry.flag() else with_rules(scenario, wins_on_empty_deck=Side.AXIS)


def _airdrop(scenario: Scenario, option: Option, *, by_day: bool = False) -> Scenario:
    entry = option.entry
    drop = Paradrop(
        option.side(Side.ALLIES),
        units=1,
        center=entry["center"].hex() if entry["center"] else changes.middle(scenario.board),
        drift=entry["range"].number(0, 20) if entry["range"] else 4,
        unit=option.recruit(entry["unit"]),
        turn=1 if by_day else 0,
        by_day=by_day,
    )
    sizes = [count.number(1, _MOST_UNITS) for count in entry["nbr_units"].items()[:_MOST_UNITS]]
    if not sizes:
        raise entry.fault(phrase('The key "{key}" is missing.', key="nbr_units"))
    drops = (replace(drop, units=size) for size in sizes)
    return with_rules(scenario, paradrops=(*scenario.rules.paradrops, *drops))


def _armor_breakthrough(scenario: Scenario, option: Option) -> Scenario:
    """It is written under the name of its side."""
    side = next((side for side in SIDES if option.entry[side]), None)
    unit = option.entry[side] if side else option.entry
    count = Option(unit, option.muster).count("nbr_units")
    arrivals = ArmorBreakthrough(side or option.side(), (option.recruit(unit, UnitType.ARMOR),) * count)
    return with_rules(scenario, armor_breakthrough=arrivals)


def _supply_train(scenario: Scenario, option: Option) -> Scenario:
    riders = sum(count.number(0, _MOST_UNITS) for count in option.entry["nbr_units"].items())
    side, passenger = option.side(scenario.bottom), option.recruit(option.entry["unit"])
    trains = [unit for unit in scenario.units if unit.type is UnitType.SUPPLY_TRAIN]
    if not trains or riders > (1 if trains[0].car is None else 2):
        raise option.entry.fault(phrase("The map has no supply train with room for them."), "T-TRN-6")
    return changes.with_units(scenario, trains[0].__eq__, side=side, passengers=(passenger,) * riders)


def _must_exit(scenario: Scenario, option: Option) -> Scenario:
    side = option.side()
    if all(way_out.side is not side for way_out in scenario.exits):
        raise option.entry.fault(phrase("That side has no exit to leave by."), "M-MED-14")
    return with_rules(scenario, must_exit=MustExit(side, option.count("min_nbr_units")))


def _empty_sections(scenario: Scenario, option: Option) -> Scenario:
    last = len(scenario.board.sections) - 1
    sections = tuple(section.number(0, last) for section in option.entry["sections"].items())
    if not sections:
        raise option.entry.fault(phrase('The key "{key}" is missing.', key="sections"))
    return with_rules(
        scenario, empty_sections=(EmptySection(option.side(), sections, option.count("count_for")),)
    )


def _no_effect(scenario: Scenario, option: Option) -> Scenario:
    return scenario


# In the order in which they are applied.
_EFFECTS: dict[str, Effect] = {
    "blitz_rules": lambda scenario, option: replace(scenario, rules=changes.with_blitz(scenario.rules)),
    "partial_blitz_rules": _partial_blitz,
    "air_strikes_rules": lambda scenario, option: _air_strikes(
        scenario, AirStrikes(option.side(Side.ALLIES))
    ),
    "hill317": lambda scenario, option: _air_strikes(scenario, AirStrikes(Side.ALLIES, _hexes(option.entry))),
    "british_commonwealth": lambda scenario, option: changes.with_british_rules(scenario),
    "italy_royal_army": lambda scenario, option: changes.with_italian_rules(scenario),
    "italy_high_command": lambda scenario, option: changes.with_high_command(scenario),
    "russian_commissar_rule": lambda scenario, option: with_rules(
        scenario, commissar=option.side(Side.ALLIES)
    ),
    "gung_ho": _on("marines"),
    "north_african_desert_rules": _on("desert"),
    "night_visibility_rules": lambda scenario, option: with_rules(scenario, night=Night()),
    "night_visibility_reverse_rule": lambda scenario, option: with_rules(scenario, night=Night(falling=True)),
    "night_visibility_team_turn": _night_roller,
    "smoke_screen": lambda scenario, option: with_rules(scenario, smoke_screen=option.side(scenario.first)),
    "deck_name": _deck,
    "deck_reshuffling": _reshuffling,
    "airdrop": _airdrop,
    "airdrop2": lambda scenario, option: _airdrop(scenario, option, by_day=True),
    "armor_breakthrough_rules": _armor_breakthrough,
    "supply_train_rules": _supply_train,
    "infantry_exit_counts_2": _on("infantry_exit_counts_2"),
    "must_have_unit_exit": _must_exit,
    "empty_section_medals": _empty_sections,
    # Every minefield is dealt from the same set (X-MINE-1).
    "mine_deck_name": _no_effect,
    # It is read with the bridges.
    "blowbridge_opt2": _no_effect,
}
