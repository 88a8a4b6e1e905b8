"""The special rules of a .m44 file: its options, and the behaviors of pieces that stand for a rule."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from dataclasses import replace as replace_entry
from itertools import cycle

from msgspec.structs import replace

from core.engine.entries import Fault
from core.engine.names import fold, quoted
from core.engine.phrase import phrase
from core.m44.board import Hex
from core.m44.files import changes
from core.m44.files.changes import with_more, with_rules
from core.m44.files.editor.forces import Muster, slow_type
from core.m44.files.editor.hexagons import Hexagon, Piece
from core.m44.files.entries import Entry
from core.m44.files.map_queries import holder, middle, terrain_at
from core.m44.files.words import SIDE_WORDS
from core.m44.obstacles import BRIDGES
from core.m44.scenario import Scenario, SuddenDeath
from core.m44.sides import SIDES, Side
from core.m44.special_rules import (
    AirStrikes,
    ArmorBreakthrough,
    Closure,
    Demolition,
    EmptySection,
    MustExit,
    Night,
    Paradrop,
    Post,
)
from core.m44.terrain import Terrain
from core.m44.unit_kinds import Arm, UnitType
from core.m44.units import Recruit

_MOST_UNITS = 20
_CLASSES = (Arm.INFANTRY, Arm.ARMOR, Arm.ARTILLERY)
_HEX_NAME = re.compile(r"\b[A-Za-z][0-9]{1,2}\b")
_REMARK = re.compile(r"\([^()]*\)")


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
        piece = Piece(fold(unit["name"].text()), unit, unit.place)
        found = self.muster.recruit(piece)
        if found is None:
            raise self.entry.fault(phrase("Its unit is left out, so nothing arrives."))
        recruit = found[1]
        for behavior in piece.behaviors:
            if behavior == "cannot_exit":
                recruit = replace(recruit, may_exit=False)
            elif slowed := slow_type(behavior, recruit.type):
                recruit = replace(recruit, type=slowed)
            else:
                piece.unknown_trait(behavior)
        return recruit


Effect = Callable[[Scenario, Option], Scenario]


def with_options(scenario: Scenario, options: Entry, muster: Muster) -> Scenario:
    """An option that we don't know, or cannot make sense of, is left out and named."""
    reading = options.reading
    options.settle()
    given = {fold(key): (key, entry) for key, entry in options.attempt(Entry.pairs, []) if entry}
    for name, effect in _EFFECTS.items():
        if fold(name) in given:
            _, entry = given.pop(fold(name))
            entry.open()
            try:
                if name in _PLAIN and not (isinstance(entry.value, dict) or entry.off):
                    # A value that says more than "true" is named, and the rule still applies.
                    with reading.detail():
                        entry.flag()
                if name == "deck_reshuffling" or not entry.off:
                    scenario = effect(scenario, Option(entry, muster))
            except Fault as fault:
                reading.leave_out(fault)
                entry.settle()
    for key, entry in sorted(given.values(), key=lambda pair: pair[0]):
        if not entry.off:
            cause = phrase('Fieldpost has no rules for the option "{name}".', name=quoted(key))
            reading.leave_out(options.fault(cause, "X-GEN-2"))
    return scenario


def with_behaviors(scenario: Scenario, hexagons: Sequence[Hexagon], options: Entry) -> Scenario:
    for hexagon in hexagons:
        for piece in filter(None, (hexagon.terrain, *hexagon.laid)):
            with options.reading.detail():
                if "oasis_recovery" in piece.behaviors:
                    scenario = _recovering(scenario, hexagon.at)
                if "headquarter" in piece.behaviors:
                    post = Post(holder(scenario, hexagon.at), hexagon.at)
                    scenario = with_more(scenario, headquarters=[post])
                if "can_be_blown" in piece.behaviors:
                    scenario = _mined_bridge(scenario, hexagon.at, piece, options["blowbridge_opt2"])
                for closure in _closures(hexagon.at, piece.entry["properties"]):
                    scenario = changes.with_closure(scenario, closure)
    return scenario


def _recovering(scenario: Scenario, at: Hex) -> Scenario:
    """T-REC-1, X-SCN-16."""
    if terrain_at(scenario.map, at) is Terrain.OASIS:
        return with_rules(scenario, oasis_recovery=True)
    return with_more(scenario, recovery=[at])


def _closures(at: Hex, properties: Entry) -> Iterator[Closure]:
    """X-SCN-15. For each side it is true, or lists classes by number."""
    for key, closed in properties["isImpassable"].pairs():
        side = SIDE_WORDS.get(key)
        if side is None:
            raise closed.fault(SIDE_WORDS.unknown(key), "X-SCN-15")
        if isinstance(closed.value, list | dict) and closed:
            yield Closure((at,), side, tuple(_CLASSES[item.number(1, 3) - 1] for item in closed.items()))
        elif closed.flag():
            yield Closure((at,), side)


def with_sudden_death(scenario: Scenario, victory: Entry, conditions: Entry) -> Scenario:
    """The two editors list the conditions under different keys."""
    listed, goals = [], []
    with victory.reading.detail():
        listed += conditions.items()
        listed += victory["condition"].items()
    for condition in listed:
        with victory.reading.detail():
            for key, goal in condition.pairs():
                if fold(key) == "groupsuddendeath" and (hexes := _hexes(goal["group"])):
                    needed = goal["number"].number(1, len(hexes)) if goal["number"] else 1
                    goals.append(SuddenDeath(goal["side"].word(SIDE_WORDS), hexes, needed))
                elif fold(key) == "standard":
                    goal.open()
                else:
                    goal.settle()
                    cause = phrase('Fieldpost has no rules for the option "{name}".', name=quoted(key))
                    victory.reading.leave_out(victory.fault(cause, "X-GEN-2"))
    return replace(scenario, sudden_death=tuple(goals))


def _hexes(listed: Entry) -> tuple[Hex, ...]:
    return tuple(dict.fromkeys(name.hex() for name in listed.words().items()))


def _mined_bridge(scenario: Scenario, at: Hex, piece: Piece, option: Entry) -> Scenario:
    side = (
        SIDE_WORDS.get(option["side"].text()) if isinstance(option.value, dict) and option["side"] else None
    )
    bridged = any(fixture.at == at and fixture.obstacle in BRIDGES for fixture in scenario.map.fixtures)
    if side is None or not bridged:
        piece.leave_out(phrase("The file does not say which side may blow up a bridge here."), "X-BLOW-1")
        return scenario
    near = bool(option["option"]) and fold(option["option"].text()) == "needneighbourunit"
    if option["option"] and not near:
        piece.unknown_trait(option["option"].text())
    demolition = Demolition(
        side,
        at,
        by_dice=True,
        needs_neighbour=near,
        medal="one_medal_if_blown" in piece.behaviors,
    )
    return with_more(scenario, demolitions=[demolition])


def _on(rule: str) -> Effect:
    return lambda scenario, option: with_rules(scenario, **{rule: True})


def _partial_blitz(scenario: Scenario, option: Option) -> Scenario:
    both = isinstance(option.entry.value, str) and fold(option.entry.value) in ("all", "both")
    return with_more(scenario, slow_armor=SIDES if both else [option.side(Side.ALLIES)])


def _night_roller(scenario: Scenario, option: Option) -> Scenario:
    night = scenario.rules.night
    if night is None:
        raise option.entry.fault(phrase("The scenario has no night rules."), "X-NIGHT-4")
    return with_rules(scenario, night=replace(night, roller=option.side()))


def _deck(scenario: Scenario, option: Option) -> Scenario:
    name = option.entry.text()
    if fold(name) != fold("AIR_POWER_AS_ARTILLERY_BOMBARD_DECK"):
        raise option.entry.fault(phrase('Fieldpost has no deck "{name}".', name=quoted(name)), "X-GEN-2")
    return with_rules(scenario, no_air_power=True)


def _reshuffling(scenario: Scenario, option: Option) -> Scenario:
    return scenario if option.entry.flag() else with_rules(scenario, wins_on_empty_deck=Side.AXIS)


def _aims(center: Entry) -> list[Hex]:
    """The hexes in a text such as "B4, F6 (stars)" (X-SCN-14)."""
    names = [name for item in center.items() for name in _HEX_NAME.findall(_REMARK.sub("", item.text()))]
    return [replace_entry(center, value=name).hex() for name in names[:_MOST_UNITS]] or [center.hex()]


def _airdrop(scenario: Scenario, option: Option, *, by_day: bool = False) -> Scenario:
    entry = option.entry
    aims = _aims(entry["center"]) if entry["center"] else [middle(scenario.board)]
    drop = Paradrop(
        option.side(Side.ALLIES),
        units=1,
        center=aims[0],
        drift=entry["range"].number(0, 20) if entry["range"] else 4,
        unit=option.recruit(entry["unit"]),
        turn=1 if by_day else 0,
        by_day=by_day,
    )
    if by_day and "fullday" in fold(str(dict(entry.value).get("option"))):
        entry.open().add("option")
    sizes = [count.number(1, _MOST_UNITS) for count in entry["nbr_units"].items()[:_MOST_UNITS]]
    if not sizes:
        raise entry.fault(phrase('The key "{key}" is missing.', key="nbr_units"))
    # Aiming hexes beyond the last drop are the player's to use, since he names each aim himself.
    drops = (replace(drop, units=size, center=aim) for size, aim in zip(sizes, cycle(aims)))
    return with_rules(scenario, paradrops=(*scenario.rules.paradrops, *drops))


def _armor_breakthrough(scenario: Scenario, option: Option) -> Scenario:
    """It is written under the name of each side that has one (X-SCN-12)."""
    by_side = {side: option.entry[side] for side in SIDES if option.entry[side]}
    for side, unit in (by_side or {option.side(): option.entry}).items():
        count = Option(unit, option.muster).count("nbr_units")
        armor = (option.recruit(unit, UnitType.ARMOR),) * count
        scenario = changes.with_breakthrough(scenario, ArmorBreakthrough(side, armor))
    return scenario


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


# The options that are only on or off.
_PLAIN = frozenset(
    "blitz_rules british_commonwealth italy_royal_army italy_high_command gung_ho north_african_desert_rules"  # noqa: SIM905
    " night_visibility_rules night_visibility_reverse_rule infantry_exit_counts_2".split()
)

# In the order in which they are applied.
_EFFECTS: dict[str, Effect] = {
    "blitz_rules": lambda scenario, option: with_more(scenario, **changes.BLITZ),
    "partial_blitz_rules": _partial_blitz,
    "air_strikes_rules": lambda scenario, option: with_more(
        scenario, air_strikes=[AirStrikes(option.side(Side.ALLIES))]
    ),
    "hill317": lambda scenario, option: with_more(
        scenario, air_strikes=[AirStrikes(Side.ALLIES, _hexes(option.entry))]
    ),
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
