"""The particulars of a scenario's special rules: which cards, which hexes, which units."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from bot.games.m44.wording.words import card_names, dice, medals
from core.engine.phrase import Phrase, counted, phrase
from core.m44.board import Hex
from core.m44.cards import CARDS
from core.m44.scenario import Placement, Scenario
from core.m44.sides import SIDE_NAMES, Side
from core.m44.specials.frozen import until
from core.m44.unit_kinds import ARM_NAMES, UNITS
from core.m44.units import Only, Powers, Unit


def hex_names(scenario: Scenario, hexes: Iterable[Hex]) -> tuple[str, ...]:
    return tuple(scenario.board.names[at] for at in hexes)


def limited(scenario: Scenario, what: Phrase, only: Only | None) -> Phrase:
    if only is None:
        return what
    who = [*(ARM_NAMES[arm] for arm in only.arms), *(UNITS[each].name for each in only.types)]
    who += [phrase("the unit from {hex}", hex=name) for name in hex_names(scenario, only.starts)]
    return phrase("{what} (only for: {units})", what=what, units=tuple(who))


def peculiarities(unit: Unit | Placement) -> list[Phrase]:
    """What the scenario gives this unit alone."""
    if not (unit.powers or unit.frozen) and unit.medals is None:
        return []
    powers = unit.powers or Powers()
    marks = {
        phrase("{dice} more", dice=dice(powers.dice)): powers.dice,
        phrase("{dice} more if it has not moved", dice=dice(powers.dice_unmoved)): powers.dice_unmoved,
        counted("may ignore {n} flag", "may ignore {n} flags", powers.flags): powers.flags,
        phrase("clears mines"): powers.clears_mines,
        phrase("battles from the water"): powers.battles_in_water,
        phrase("worth {medals}", medals=medals(unit.medals or 0)): unit.medals is not None,
    }
    found = [mark for mark, there in marks.items() if there]
    return [*found, phrase("no orders {until}", until=until(unit.frozen))] if unit.frozen else found


def particulars(scenario: Scenario) -> Iterator[Phrase]:
    """A sentence for each rule whose name does not say enough."""
    rules = scenario.rules
    for side in rules.no_unit_medals:
        yield phrase("{side}: no medals for eliminating units.", side=SIDE_NAMES[side])
    if rules.removed_cards:
        yield phrase("Not in the deck: {cards}.", cards=card_names(rules.removed_cards))
    for barred in rules.barred_cards:
        yield phrase("{side}: never holds {cards}.", side=_whom(barred.side), cards=card_names(barred.cards))
    for swap in rules.card_swaps:
        who, cards, use = _whom(swap.side), card_names(swap.cards), CARDS[swap.acts_as].name
        if swap.optional:
            yield phrase("{side}: may play {cards} as {use}.", side=who, cards=cards, use=use)
        else:
            yield phrase("{side}: must play {cards} as {use}.", side=who, cards=cards, use=use)
    for closure in rules.impassable:
        closed = phrase(
            "{side}: cannot enter {hexes}", side=_whom(closure.side), hexes=hex_names(scenario, closure.hexes)
        )
        yield phrase(
            "{facts}.", facts=limited(scenario, closed, Only(closure.classes) if closure.classes else None)
        )
    if rules.recovery:
        yield phrase("Infantry may recover on {hexes}.", hexes=hex_names(scenario, rules.recovery))
    if rules.general_winter:
        yield phrase("{side}: rolls for General Winter each turn.", side=SIDE_NAMES[rules.general_winter])
    for wave in rules.reinforcements:
        if wave.medals:
            yield phrase(
                "{side}: reinforcements come at {medals}.", side=_whom(wave.side), medals=medals(wave.medals)
            )
    alike: defaultdict[tuple[Phrase, ...], list[Hex]] = defaultdict(list)
    for unit in scenario.units:
        if marks := tuple(peculiarities(unit)):
            alike[marks].append(unit.at)
    for marks, hexes in alike.items():
        yield counted(
            "The unit that starts on {hexes}: {marks}.",
            "Each unit that starts on {hexes}: {marks}.",
            len(hexes),
            hexes=hex_names(scenario, hexes),
            marks=marks,
        )


def _whom(side: Side | None) -> Phrase:
    return SIDE_NAMES[side] if side else phrase("Each side")
