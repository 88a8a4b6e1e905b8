"""What a scenario asks of each side, and which of its rules the referee applies."""

from collections import defaultdict
from collections.abc import Iterator

from bot.games.m44.wording.basics import HOLDS
from bot.games.m44.wording.special_terms import hex_names, limited, particulars
from bot.games.m44.wording.words import medals
from core.engine.phrase import Phrase, counted, phrase
from core.m44.board import Hex
from core.m44.scenario import Objective, Scenario
from core.m44.sides import ENEMY, FLANK_NAMES, SIDE_NAMES, SIDES, Flank, Nation, Side
from core.m44.topics import TOPICS, Topic, switched_on
from core.m44.unit_kinds import UNITS, UnitType


def forces(scenario: Scenario) -> Iterator[Phrase]:
    for side in SIDES:
        facts = [
            phrase("{medals} to win", medals=medals(scenario.medals[side])),
            counted("{n} card", "{n} cards", scenario.cards[side]),
            phrase("at the bottom") if side is scenario.bottom else phrase("at the top"),
        ]
        if side is scenario.first:
            facts.append(phrase("first to play"))
        yield phrase("{side}: {facts}.", side=SIDE_NAMES[side], facts=tuple(facts))


def goals(scenario: Scenario) -> Iterator[Phrase]:
    """What wins medals or the battle besides destroying units, and the particulars of special rules."""
    yield from _objectives(scenario)
    for exits in scenario.exits:
        yield phrase(
            "{side} may leave the board for medals at {hexes}.",
            side=SIDE_NAMES[exits.side],
            hexes=limited(scenario, _listed(scenario, exits.hexes), exits.only),
        )
    for side in dict.fromkeys(exits.side for exits in scenario.exits):
        yield from _staying(scenario, side)
    for goal in scenario.sudden_death:
        hexes = limited(scenario, _listed(scenario, goal.hexes), goal.only)
        if goal.turn_end:
            hexes = phrase("{hexes} at the end of its turn", hexes=hexes)
        if goal.turn_start:
            hexes = phrase("{hexes} at the start of its turn", hexes=hexes)
        yield phrase(
            "{side}: holding {needed} of {hexes} wins at once.",
            side=SIDE_NAMES[goal.side],
            needed=goal.needed,
            hexes=hexes,
        )
    yield from _other_ways_to_win(scenario)
    yield from particulars(scenario)


def _other_ways_to_win(scenario: Scenario) -> Iterator[Phrase]:
    """The special rules that decide the battle, for which a name alone is not enough."""
    rules = scenario.rules
    if rules.truck_exit_counts_figures:
        yield phrase("Trucks that leave by an exit are worth a medal for each figure.")
    if rules.infantry_exit_counts_2:
        yield phrase("Infantry that leaves by an exit is worth 2 medals.")
    if rules.must_exit:
        yield counted(
            "{side}: no victory on medals until {n} unit has left the board.",
            "{side}: no victory on medals until {n} units have left the board.",
            rules.must_exit.units,
            side=SIDE_NAMES[rules.must_exit.side],
        )
    for rule in rules.empty_sections:
        bottom, board = rule.side is scenario.bottom, scenario.board
        flanks = (flank for flank in Flank if set(board.flank_sections(flank, bottom)) & set(rule.sections))
        yield phrase(
            "{side}: {medals} while one of these sections has no enemy in it: {sections}.",
            side=SIDE_NAMES[rule.side],
            medals=medals(rule.medals),
            sections=tuple(FLANK_NAMES[flank] for flank in flanks),
        )
    if rules.wins_on_empty_deck:
        yield phrase("{side}: victory when the deck runs out.", side=SIDE_NAMES[rules.wins_on_empty_deck])


def _staying(scenario: Scenario, side: Side) -> Iterator[Phrase]:
    """Units that may not use their side's exits: by type where all of a type stay, or else by hex."""
    own = [unit for unit in scenario.units if unit.side is side]
    leaving = {unit.type for unit in own if unit.may_exit}
    staying = dict.fromkeys(
        phrase("the unit from {hex}", hex=scenario.board.names[unit.at])
        if unit.type in leaving
        else UNITS[unit.type].name
        for unit in own
        if not unit.may_exit
    )
    if staying:
        yield phrase(
            "{side}: these cannot leave the board: {units}.", side=SIDE_NAMES[side], units=tuple(staying)
        )


def _listed(scenario: Scenario, hexes: tuple[Hex, ...]) -> Phrase:
    return phrase("{facts}", facts=hex_names(scenario, hexes))


def _objectives(scenario: Scenario) -> Iterator[Phrase]:
    """Single hexes on the same terms share a sentence."""
    alike: defaultdict[Phrase, list[Hex]] = defaultdict(list)
    for objective in scenario.objectives:
        if len(objective.hexes) == 1:
            alike[_reward(scenario, objective)] += objective.hexes
            continue
        place = phrase(
            "{needed} of {hexes}", needed=objective.needed, hexes=hex_names(scenario, objective.hexes)
        )
        yield phrase("Objective ({place}): {reward}.", place=place, reward=_reward(scenario, objective))
    for reward, hexes in alike.items():
        yield counted(
            "Objective {hexes}: {reward}.",
            "Objectives {hexes}: each is {reward}.",
            len(hexes),
            hexes=hex_names(scenario, hexes),
            reward=reward,
        )


def _reward(scenario: Scenario, objective: Objective) -> Phrase:
    hold = HOLDS[objective.hold]
    if objective.turn_start:
        hold = phrase("{hold}, counted at the start of a turn", hold=hold)
    if objective.default_holder:
        hold = phrase("{hold}, and otherwise for {side}", hold=hold, side=_claimant(objective.default_holder))
    if objective.compulsory:
        hold = phrase("{hold}, and needed to win", hold=hold)
    if objective.removed:
        hold = phrase("{hold}, and then removed", hold=hold)
    return phrase(
        "{medals} for {side}, {hold}",
        medals=medals(objective.medals),
        side=_claimant(ENEMY[objective.default_holder] if objective.default_holder else objective.side),
        hold=limited(scenario, hold, objective.only),
    )


def _claimant(side: Side | None) -> Phrase:
    if side is None:
        return phrase("either side")
    return phrase("the Allies") if side is Side.ALLIES else phrase("the Axis")


def special_rules(scenario: Scenario) -> tuple[Phrase, ...]:
    """The names of the rules in force, each of which `/rules` explains."""
    units = scenario.units
    present = {
        Topic.OVERLORD: scenario.overlord,
        Topic.BREAKTHROUGH: scenario.breakthrough,
        Topic.MINEFIELDS: bool(scenario.minefields),
        Topic.JAPANESE: any(unit.nation is Nation.JAPANESE for unit in units),
        Topic.CAMOUFLAGE: any(unit.camouflaged for unit in units),
        Topic.LANDING_CRAFT: any(unit.aboard for unit in units),
        Topic.BOATS: any(unit.boats for unit in units),
        Topic.LEADER: any(unit.leader for unit in units),
        Topic.POWERS: any(unit.powers for unit in units),
        Topic.FROZEN: any(unit.frozen for unit in units),
    }
    topics = [*(topic for topic, there in present.items() if there), *switched_on(scenario.rules)]
    resupply = (phrase("Resupply"),) if has_trucks(scenario) and not scenario.rules.no_resupply else ()
    return (*resupply, *(TOPICS[topic].name for topic in topics))


def has_trucks(scenario: Scenario) -> bool:
    return any(unit.type is UnitType.TRUCK for unit in scenario.units)
