"""Switches that change how medals are won."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from core.engine.phrase import Phrase, counted, phrase
from core.m44.board import Hex, col_row
from core.m44.files.changes import holder, with_rules, with_units
from core.m44.files.switches.prose import Clues, plain
from core.m44.files.switches.switch import (
    Choice,
    Choices,
    Switch,
    for_a_side,
    for_topic,
    hex_key,
    just,
    place,
    place_name,
    rule_on,
    with_side,
)
from core.m44.scenario import Exit, Hold, Objective, Placement, Scenario, SuddenDeath
from core.m44.sides import ENEMY, FLANK_NAMES, SIDES, Flank, Side
from core.m44.special_rules import EmptySection, MustExit, Post
from core.m44.terrain import Terrain
from core.m44.topics import Topic
from core.m44.unit_kinds import ARM_NAMES, UNITS, Arm, UnitType

_MOST_LISTED = 12
_MEDAL = r"medal|medaill|siegpunkt|orden|medagli"
_DOUBLE = r"(\b2 ([a-z]+ ){0,2}|(additional|extra) ([a-z]+ ){0,2})(" + _MEDAL + r")|supplementaire.*detru"
_KILL = r"elimin|destroy|detrui|vernicht|zerstor|distru"
_EXIT = r"\bexit|\bsort(ent|ie|ir|ant)?\b|(spielfeld|spielbrett).*verlass|\besc(e|ono)\b|\buscit"
_ARM_WORDS = {
    Arm.INFANTRY: r"infant|fanteria",
    Arm.ARMOR: r"tank|armou?r|blinde|\bchars?\b|panzer|corazzat|\bcarr[oi]",
    Arm.ARTILLERY: r"artiller|artiglier|\bgun",
}


def _amended(scenario: Scenario, hexes: Collection[Hex], **changes: object) -> Scenario:
    goals = (replace(goal, **changes) if goal.hexes[0] in hexes else goal for goal in scenario.objectives)
    return replace(scenario, objectives=tuple(goals))


def _objectives(**changes: Any) -> Choices:
    """All the objectives, or any of them."""

    def choices(scenario: Scenario, clues: Clues) -> Iterator[Choice]:
        hexes = list(dict.fromkeys(goal.hexes[0] for goal in scenario.objectives))
        names = {at: plain(place_name(scenario, at)) for at in hexes}
        named = [at for at, name in names.items() if name and any(name in text for text in clues.sentences)]
        several = len(hexes) > 1
        everything = counted("The {n} objective", "All {n} objectives", len(hexes))
        yield Choice(
            "all", everything, partial(_amended, hexes=hexes, **changes), not (several and named), "all"
        )
        for at in hexes[:_MOST_LISTED] if several else ():
            key = hex_key(scenario, at)
            yield Choice(key, place(scenario, at), partial(_amended, hexes=[at], **changes), at in named, key)

    return choices


def _hexes_of(scenario: Scenario, side: Side) -> tuple[Hex, ...]:
    """Those of the objectives that the side can win."""
    goals = (goal for goal in scenario.objectives if goal.side in (side, None))
    return tuple(dict.fromkeys(at for goal in goals for at in goal.hexes))


def _majority(scenario: Scenario, hexes: tuple[Hex, ...], side: Side | None, medals: int) -> Scenario:
    others = tuple(goal for goal in scenario.objectives if goal.side is not side)
    return replace(scenario, objectives=(*others, Objective(hexes, side, Hold.MAJORITY, medals)))


def _majorities(scenario: Scenario, clues: Clues) -> Iterator[Choice]:
    for side in (*SIDES, None):
        goals = [goal for goal in scenario.objectives if goal.side is side]
        hexes = tuple(dict.fromkeys(at for goal in goals for at in goal.hexes))
        if len(hexes) < 2 or any(goal.hold is Hold.MAJORITY for goal in goals):
            continue
        for medals in (1, 2):
            label = counted("one objective, worth {n} medal", "one objective, worth {n} medals", medals)
            yield Choice(
                f"{side or 'both'}.{medals}",
                with_side(side, label) if side else label,
                partial(_majority, hexes=hexes, side=side, medals=medals),
                medals == (clues.number(_MEDAL) or 1),
                str(side),
            )


def _sudden(scenario: Scenario, goal: SuddenDeath) -> Scenario:
    return replace(scenario, sudden_death=(*scenario.sudden_death, goal))


def _sudden_deaths(scenario: Scenario, clues: Clues) -> Iterator[Choice]:
    for side in () if scenario.sudden_death else SIDES:
        hexes = _hexes_of(scenario, side)
        named = clues.number(r"hex|town|villa|ville|bridge|pont|objecti|feld|stadt|esagon|citta") or len(
            hexes
        )
        for needed in sorted({*range(1, 5), named, len(hexes)} & {*range(1, len(hexes) + 1)}):
            label = phrase("holding {n} of its {all} objective hexes", n=needed, all=len(hexes))
            change = partial(_sudden, goal=SuddenDeath(side, hexes, needed))
            likely = clues.side() is side and needed == named
            yield Choice(f"{side}.{needed}", with_side(side, label), change, likely, side)


def _prized(scenario: Scenario, hexes: Collection[Hex], instead: bool) -> Scenario:
    """With `instead`, the medals that lie under the units were only reminders of this rule."""
    goals = tuple(goal for goal in scenario.objectives if not (instead and goal.hexes[0] in hexes))
    return with_units(replace(scenario, objectives=goals), lambda unit: unit.at in hexes, medals=2)


def _prizes(scenario: Scenario, clues: Clues) -> Iterator[Choice]:
    def counts(unit: Placement, side: Side, arm: Arm) -> bool:
        return unit.side is side and UNITS[unit.type].arm is arm and UNITS[unit.type].medals == 1

    for side in SIDES:
        for arm, words in _ARM_WORDS.items():
            hexes = {unit.at for unit in scenario.units if counts(unit, side, arm)}
            marked = bool(hexes) and hexes <= set(_hexes_of(scenario, ENEMY[side]))
            likely = clues.say(words) and (marked or clues.side() is side)
            key, label = f"{side}.{arm}", with_side(side, ARM_NAMES[arm])
            yield Choice(key, label, partial(_prized, hexes=hexes, instead=False), likely and not marked, key)
            if marked:
                label = phrase("{units}, in place of the medals on their hexes", units=label)
                yield Choice(f"{key}.m", label, partial(_prized, hexes=hexes, instead=True), likely, key)


def _opened(scenario: Scenario, way_out: Exit) -> Scenario:
    markers = tuple(at for at in scenario.markers if at not in way_out.hexes)
    return replace(scenario, exits=(*scenario.exits, way_out), markers=markers)


def _exits(scenario: Scenario, clues: Clues) -> Iterator[Choice]:
    board = scenario.board
    marked = tuple(at for at in scenario.markers if len(board.neighbours[at]) < 6)
    in_one_row = len({col_row(at)[1] for at in marked}) == 1
    between = tuple(at for at in board.hexes if in_one_row and min(marked) <= at <= max(marked))
    named = clues.side(ENEMY[holder(replace(scenario, units=()), marked[0])] if marked else None)
    for side in SIDES:
        if any(way_out.side is side for way_out in scenario.exits):
            continue
        ways: dict[str, tuple[Phrase, tuple[Hex, ...]]] = {
            "marked": (phrase("the marked hexes"), marked),
            "between": (phrase("from one mark to the other"), between if len(between) > len(marked) else ()),
            "far": (phrase("the enemy's edge"), board.baseline(side is not scenario.bottom)),
            "near": (phrase("its own edge"), board.baseline(side is scenario.bottom)),
        }
        for way, (label, hexes) in ways.items():
            likely = side is named and way == ("marked" if marked else "far")
            if hexes:
                change = partial(_opened, way_out=Exit(side, hexes))
                yield Choice(f"{side}.{way}", with_side(side, label), change, likely, side)


def _must_exit(scenario: Scenario, clues: Clues) -> Iterator[Choice]:
    for side in () if scenario.rules.must_exit else sorted({way_out.side for way_out in scenario.exits}):
        for units in (1, 2, 3):
            change = partial(with_rules, must_exit=MustExit(side, units))
            label = with_side(side, counted("{n} unit", "{n} units", units))
            yield Choice(f"{side}.{units}", label, change, units == (clues.number("unit|einheit") or 1))


def _cleared(scenario: Scenario, clues: Clues) -> Iterator[Choice]:
    for side in () if scenario.rules.empty_sections else SIDES:
        for flank in Flank:
            goal = EmptySection(side, scenario.board.flank_sections(flank, side is scenario.bottom))
            change = partial(_with_empty_section, goal=goal)
            key = f"{side}.{flank}"
            yield Choice(key, with_side(side, FLANK_NAMES[flank]), change, slot=key)


def _with_empty_section(scenario: Scenario, goal: EmptySection) -> Scenario:
    return with_rules(scenario, empty_sections=(*scenario.rules.empty_sections, goal))


def _with_headquarters(scenario: Scenario) -> Scenario:
    tents = (tile.at for tile in scenario.map.tiles if tile.terrain is Terrain.HEADQUARTERS)
    posts = tuple(Post(holder(scenario, at), at) for at in tents)
    return with_rules(scenario, headquarters=scenario.rules.headquarters or posts)


def _unless_killing(pattern: str) -> str:
    return rf"^(?!.*({_KILL})).*({pattern})"


SWITCHES = (
    Switch(
        "permanent",
        phrase("Permanent medals"),
        "M-MED-6",
        (_MEDAL, _unless_killing(r"permanent|dauerhaft|definitiv")),
        _objectives(hold=Hold.PERMANENT),
    ),
    Switch(
        "last",
        phrase("Medals kept by the last to occupy"),
        "M-MED-8",
        (r"last to occupy|dernier (a occuper|occupant)|zuletzt besetz|ultimo a occupare",),
        _objectives(hold=Hold.LAST_TO_OCCUPY),
    ),
    Switch(
        "sole",
        phrase("Medals for sole control"),
        "M-MED-9",
        (r"sole control|controle exclusif|alleinige kontrolle|controllo esclusivo",),
        _objectives(hold=Hold.SOLE_CONTROL),
    ),
    Switch(
        "double",
        phrase("Objectives worth 2 medals"),
        "M-MED-4",
        (
            _MEDAL,
            _unless_killing(
                rf"(worth|counts? (as|for)|vaut|valent|rapporte|vale|valgono|ist) 2 ([a-z]+ )?({_MEDAL})"
            ),
        ),
        _objectives(medals=2),
    ),
    Switch(
        "majority",
        phrase("Medals for a majority of hexes"),
        "M-MED-7",
        (r"majorit|mehrheit|maggioranza",),
        _majorities,
    ),
    Switch(
        "turn-start",
        phrase("Medals won at the start of a turn"),
        "M-MED-10",
        (
            _MEDAL,
            r"turn start|start of (his|their|its|the).{0,12} turn|debut d.{1,8} tour|zu beginn|inizio del",
        ),
        _objectives(turn_start=True),
    ),
    for_topic(
        "sudden",
        Topic.SUDDEN_DEATH,
        (
            r"sudden death|wins? immediately|immediately wins?|mort subite|gagne immediatement"
            r"|sofort gew|gewinnt.* sofort|morte improvvisa|vince (subito|immediatamente)",
        ),
        _sudden_deaths,
    ),
    Switch("worth", phrase("Units worth 2 medals"), "X-UNI-12", (_KILL, _DOUBLE), _prizes),
    for_topic("exit", Topic.EXITS, (_EXIT,), _exits),
    for_topic(
        "exit-double",
        Topic.INFANTRY_EXIT_COUNTS_2,
        (_EXIT, _ARM_WORDS[Arm.INFANTRY], _DOUBLE),
        just(rule_on(Topic.INFANTRY_EXIT_COUNTS_2)),
    ),
    for_topic(
        "exit-trucks",
        Topic.TRUCK_EXIT_COUNTS_FIGURES,
        (_EXIT, r"truck|camion|lastwagen|lkw|autocarr"),
        just(
            rule_on(Topic.TRUCK_EXIT_COUNTS_FIGURES),
            lambda scenario: any(unit.type is UnitType.TRUCK for unit in scenario.units),
        ),
    ),
    for_topic("must-exit", Topic.MUST_EXIT, (_EXIT, r"at least|au moins|mindestens|almeno"), _must_exit),
    for_topic(
        "cleared",
        Topic.EMPTY_SECTIONS,
        (r"section|sektor|sezione|settore", _MEDAL, r"\bno\b|\bclear|aucune|keine|nessuna"),
        _cleared,
    ),
    for_topic(
        "deck",
        Topic.WINS_ON_EMPTY_DECK,
        (
            r"\bdeck|pioche|stapel|mazzo",
            r"runs? out|exhausted|not (be )?reshuffle|epuisee|aufgebraucht|esaurit",
        ),
        for_a_side(lambda scenario, side: with_rules(scenario, wins_on_empty_deck=side), Side.AXIS),
    ),
    for_topic(
        "hq",
        Topic.HEADQUARTERS,
        (r"captur|prise d|erober|cattur", r"\bhq\b|headquarter|\bqg\b|quartier|hauptquartier|supply tent"),
        just(_with_headquarters),
    ),
)
