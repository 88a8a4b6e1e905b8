"""What no battle can be set up with, whichever kind of file it came from."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from core.engine.entries import Fault
from core.engine.phrase import counted, phrase
from core.m44.board import distance
from core.m44.cards import CARDS, Card
from core.m44.files.map_queries import on_track, out_of_depth, terrain_at
from core.m44.ground.map_facts import LANDMARKS
from core.m44.obstacles import BRIDGES, Obstacle
from core.m44.scenario import Hold, Map, Placement, Scenario
from core.m44.sides import SIDE_NAMES, SIDES
from core.m44.specials.card_rules import acts_as, is_barred, other_uses
from core.m44.terrain import Terrain
from core.m44.unit_kinds import UNITS, Arm, UnitType, usual_figures
from core.m44.units import Recruit

MOST_FIGURES = 9
MOST_CARDS = 20
MOST_MEDALS = 50
_SPARE_CARDS = 10


def faults(scenario: Scenario, *, whole: bool = True) -> Iterator[Fault]:
    """Unless the file was read `whole`, what seems to be missing may just be what could not be read."""
    yield from _crowding(scenario)
    for unit in dict.fromkeys(scenario.units):
        place = scenario.board.names[unit.at]
        yield from _strength(unit, place)
        yield from _equipment(unit, place)
        if whole:
            yield from _starting_hex(scenario.map, unit, place)
    yield from _arrivals(scenario)
    if whole:
        yield from _armies(scenario)
        yield from _goals(scenario)
        yield from _goal_terms(scenario)
        yield from _card_rules(scenario)
        yield from _hands(scenario)


def _armies(scenario: Scenario) -> Iterator[Fault]:
    rules = scenario.rules
    present = {unit.side for unit in scenario.units} | {drop.side for drop in rules.paradrops}
    present |= {arrival.side for arrival in rules.reinforcements}
    for side in SIDES:
        if side not in present:
            cause = phrase("One side has no units: {side}. Give it at least one.", side=SIDE_NAMES[side])
            yield Fault("units", cause, "M-MED-3")


def _crowding(scenario: Scenario) -> Iterator[Fault]:
    taken = Counter(at for unit in scenario.units for at in (unit.at, unit.car) if at is not None)
    for at, units in taken.items():
        if units > 1:
            cause = phrase("{n} units start on this hex, but a hex holds only one.", n=units)
            yield Fault(scenario.board.names[at], cause, "M-BRD-10")


def _strength(unit: Placement | Recruit, place: str) -> Iterator[Fault]:
    figures = usual_figures(unit.type, unit.nation) if unit.figures is None else unit.figures
    if unit.type is UnitType.TRUCK and not 1 <= figures <= 3:
        yield Fault(place, phrase("A truck unit has 1, 2 or 3 figures, not {n}.", n=figures), "T-UNI-2")
    elif unit.type is UnitType.HALF_TRACK and not 1 <= figures <= 3:
        yield Fault(place, phrase("A half-track unit has 1, 2 or 3 figures, not {n}.", n=figures), "X-UNI-9")
    elif not 1 <= figures <= MOST_FIGURES:
        cause = phrase("A unit has from 1 to {most} figures, not {n}.", most=MOST_FIGURES, n=figures)
        yield Fault(place, cause, "M-SET-2")
    elif isinstance(unit, Placement) and unit.losses >= figures:
        cause = phrase(
            "The losses ({losses}) leave the unit none of its figures ({figures}).",
            losses=unit.losses,
            figures=figures,
        )
        yield Fault(place, cause, "M-SET-2")


def _equipment(unit: Placement, place: str) -> Iterator[Fault]:
    arm = UNITS[unit.type].arm
    if unit.boats and unit.type is UnitType.TRUCK:
        yield Fault(place, phrase("A truck unit is never carried by boats."), "T-ACT-1")
    elif unit.boats and arm is not Arm.INFANTRY:
        yield Fault(place, phrase("Only infantry can have boats."), "T-BOAT-1")
    if unit.leader and unit.type is UnitType.TRUCK:
        yield Fault(place, phrase("A Heroic Leader is never attached to a truck unit."), "T-ACT-2")
    elif unit.leader and arm is not Arm.INFANTRY:
        yield Fault(place, phrase("A Heroic Leader is attached only to infantry."), "T-HERO-1")
    if unit.aboard and arm not in (Arm.INFANTRY, Arm.ARMOR, Arm.ARTILLERY):
        yield Fault(place, phrase("A landing craft carries only a ground unit."), "T-LC-1")
    if arm is not Arm.TRAIN and (unit.car is not None or unit.rear is not None):
        yield Fault(place, phrase("Only a train has a car or a rear."), "T-TRN-1")
    room = (1 if unit.car is None else 2) if unit.type is UnitType.SUPPLY_TRAIN else 0
    if len(unit.passengers) > room:
        yield Fault(place, phrase("Only a supply train has passengers, one on each piece."), "T-TRN-6")
    for passenger in unit.passengers:
        yield from recruit_faults(passenger, place)
        if UNITS[passenger.type].arm is Arm.ARTILLERY:
            yield Fault(place, phrase("A train carries only infantry and armor."), "T-TRN-6")


def _starting_hex(ground: Map, unit: Placement, place: str) -> Iterator[Fault]:
    """A unit may start where it could not go, like guns in a bunker, but not where it cannot exist."""
    arm = UNITS[unit.type].arm
    at_sea = terrain_at(ground, unit.at) is Terrain.OCEAN
    if unit.aboard and not at_sea:
        yield Fault(place, phrase("A landing craft starts on an ocean hex."), "T-LC-1")
    if arm is Arm.SHIP and not at_sea:
        yield Fault(place, phrase("A destroyer starts on an ocean hex."), "X-UNI-16")
    if out_of_depth(ground, unit):
        cause = phrase("The unit starts in the water. Move it, or put a bridge or ford there.")
        yield Fault(place, cause, "M-TER-8")
    if arm is Arm.TRAIN:
        if not all(on_track(ground, at) for at in (unit.at, unit.car) if at is not None):
            yield Fault(place, phrase("A train starts on a railway."), "T-TRN-3")
        if unit.car is not None and distance(unit.at, unit.car) > 1:
            yield Fault(place, phrase("A train's car starts next to its locomotive."), "T-TRN-1")


def recruit_faults(recruit: Recruit, place: str) -> Iterator[Fault]:
    if recruit.type is UnitType.TRUCK:
        yield Fault(place, phrase("A truck unit is never used as a reinforcement."), "T-ACT-5")
    elif UNITS[recruit.type].arm not in (Arm.INFANTRY, Arm.ARMOR, Arm.ARTILLERY):
        yield Fault(place, phrase("Only ground units can arrive during the battle."), "T-REI-2")
    else:
        yield from _strength(recruit, place)


def _arrivals(scenario: Scenario) -> Iterator[Fault]:
    rules = scenario.rules
    for drop in rules.paradrops:
        yield from recruit_faults(drop.unit, "paradrops")
    for arrival in rules.reinforcements:
        for recruit in arrival.units:
            yield from recruit_faults(recruit, "reinforcements")
    if len({rule.side for rule in rules.breakthroughs}) < len(rules.breakthroughs):
        yield Fault("armor_breakthrough", phrase("A side has only one breakthrough."), "X-SCN-12")
    for recruit in (recruit for rule in rules.breakthroughs for recruit in rule.units):
        yield from recruit_faults(recruit, "armor_breakthrough")
        if UNITS[recruit.type].arm is not Arm.ARMOR:
            yield Fault("armor_breakthrough", phrase("Only armor can break through."), "X-ABT-1")


def _goals(scenario: Scenario) -> Iterator[Fault]:
    names, rules = scenario.board.names, scenario.rules
    groups = [(goal.hexes, goal.needed, "M-MED-4") for goal in scenario.objectives]
    groups += [(goal.hexes, goal.needed, "M-MED-12") for goal in scenario.sudden_death]
    for hexes, needed, rule in groups:
        if needed > len(hexes):
            cause = phrase(
                "The objective needs {needed} hexes, but has only {n}.", needed=needed, n=len(hexes)
            )
            yield Fault(names[hexes[0]], cause, rule)
    if rules.must_exit and all(way_out.side is not rules.must_exit.side for way_out in scenario.exits):
        yield Fault("must_exit", phrase("That side has no exit to leave by."), "M-MED-14")
    bridges = {fixture.at for fixture in scenario.map.fixtures if fixture.obstacle in BRIDGES}
    for demolition in rules.demolitions:
        if demolition.at not in bridges:
            yield Fault(names[demolition.at], phrase("There is no bridge here to blow up."), "X-BLOW-1")
    for at, fields in Counter(field.at for field in scenario.minefields).items():
        if fields > 1:
            yield Fault(names[at], phrase("A hex holds only one minefield."), "X-MINE-1")


def _goal_terms(scenario: Scenario) -> Iterator[Fault]:
    names, starts = scenario.board.names, {unit.at for unit in scenario.units}
    filters = [goal.only for goal in scenario.objectives] + [goal.only for goal in scenario.sudden_death]
    for only in filter(None, (*filters, *(way_out.only for way_out in scenario.exits))):
        for at in set(only.starts) - starts:
            yield Fault(names[at], phrase('"only" names this hex, but no unit starts here.'), "X-SCN-4")
    blocked = {fixture.at for fixture in scenario.map.fixtures if fixture.obstacle is Obstacle.ROAD_BLOCK}
    for goal in scenario.objectives:
        at = goal.hexes[0]
        if goal.default_holder and goal.default_holder is goal.side:
            cause = phrase("The default holder must be the enemy of the side that can take the objective.")
            yield Fault(names[at], cause, "X-SCN-3")
        landmark = terrain_at(scenario.map, at) in LANDMARKS and at not in blocked
        if goal.removed and not (landmark and goal.hold is Hold.PERMANENT):
            cause = phrase("Only a headquarters or depot with a permanent medal can be removed.")
            yield Fault(names[at], cause, "X-SCN-7")


def _card_rules(scenario: Scenario) -> Iterator[Fault]:
    rules = scenario.rules
    for swap in rules.card_swaps:
        if Card.AMBUSH in (*swap.cards, swap.acts_as) or swap.acts_as is Card.COUNTER_ATTACK:
            cause = phrase("Ambush acts as no other card, and no card acts as Ambush or Counter-Attack.")
            yield Fault("card_swaps", cause, "X-SCN-10")
    # They roll as they are played, which leaves no moment for a choice.
    rolling = (Card.FINEST_HOUR, Card.MEDICS) if scenario.breakthrough else (Card.FINEST_HOUR,)
    for side, card in product(SIDES, Card) if rules.card_swaps else ():
        if acts_as(rules, side, card) in rolling and other_uses(rules, side, card):
            cause = phrase(
                "{card} rolls its dice at once, so it cannot have an optional use.", card=CARDS[card].name
            )
            yield Fault("card_swaps", cause, "X-SCN-10")
    if not (rules.removed_cards or rules.barred_cards):
        return
    held = sum(scenario.cards[side] + rules.growing_hand[side] for side in SIDES)
    for side in SIDES:
        if sum(not is_barred(rules, side, card) for card in scenario.deck()) < held + _SPARE_CARDS:
            yield Fault("cards", phrase("Too few cards are left in the deck for these hands."), "X-SCN-8")
        if scenario.practice and any(is_barred(rules, side, card) for card in scenario.practice.hands[side]):
            yield Fault(f"practice, hands, {side}", phrase("This hand has a barred card."), "X-SCN-9")


def _hands(scenario: Scenario) -> Iterator[Fault]:
    for side in SIDES:
        if scenario.cards[side] < 2 and scenario.overlord:
            yield Fault("cards", phrase("A commander-in-chief needs at least 2 cards."), "X-OVL-6")
        if scenario.cards[side] < 2 and scenario.rules.commissar is side:
            yield Fault("cards", phrase("A side with a commissar needs at least 2 cards."), "X-RUS-2")
    if scenario.practice is None:
        return
    hands, deck = scenario.practice.hands, Counter(scenario.deck())
    for side in SIDES:
        if len(hands[side]) > scenario.cards[side]:
            cause = phrase(
                "{listed} cards are listed for a hand of {size}.",
                listed=len(hands[side]),
                size=scenario.cards[side],
            )
            yield Fault(f"practice, hands, {side}", cause, "M-SET-3")
    for card, wanted in Counter(hands.allies + hands.axis).items():
        if wanted > deck[card]:
            cause = counted(
                "The hands ask for {wanted} × {card}, but the deck has {n} copy.",
                "The hands ask for {wanted} × {card}, but the deck has {n} copies.",
                deck[card],
                wanted=wanted,
                card=CARDS[card].name,
            )
            yield Fault("practice, hands", cause, "M-DECK-1")
