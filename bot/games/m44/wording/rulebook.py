"""Units, ground and cards explained, from the same rows that the referee plays by."""

from collections.abc import Iterable, Iterator, Mapping

from core.engine.phrase import Phrase, counted, phrase
from core.m44.board import BoardSize
from core.m44.cards import ALL, CARDS, Card, CardKind
from core.m44.terrain import ANY_NUMBER, EVERYONE, GROUND_ARMS, Feature
from core.m44.unit_kinds import ARM_NAMES, Arm, Mobility, UnitKind

_MOVERS = {
    Mobility.FOOT: phrase("infantry"),
    Mobility.ARMOR: phrase("armor"),
    Mobility.ARTILLERY: phrase("artillery"),
    Mobility.TRUCK: phrase("supply trucks"),
}


def card_summary(kind: CardKind, size: BoardSize) -> Phrase:
    """What the card does on a board of that size (X-BRK-3, X-OVL-7)."""
    note = {BoardSize.BREAKTHROUGH: kind.breakthrough_note, BoardSize.OVERLORD: kind.overlord_note}.get(size)
    if note and size is BoardSize.BREAKTHROUGH and kind is CARDS[Card.MEDICS]:
        return note  # it replaces the card's text (X-BRK-15)
    if size is not BoardSize.OVERLORD or kind.tactic:
        return phrase("{summary} {note}", summary=kind.summary, note=note) if note else kind.summary
    if kind.orders == ALL:
        return phrase("Its general orders all units in one of his two sections.")
    return note or counted(
        "Its general orders {n} unit in one of his two sections.",
        "Its general orders {n} units in one of his two sections.",
        kind.orders,
    )


def grounded(card: Card) -> Phrase:
    """X-NIGHT-3."""
    return phrase("{card}: in the dark it strikes nothing, and orders any 1 unit.", card=CARDS[card].name)


def explain_card(kind: CardKind) -> Iterator[Phrase]:
    yield kind.summary
    if kind.fallback:
        yield phrase("If you have no such unit, it orders any 1 unit instead.")
    if kind.breakthrough_note:
        yield phrase("In Breakthrough: {note}", note=kind.breakthrough_note)
    if kind.overlord_note:
        yield phrase("In Overlord: {note}", note=kind.overlord_note)
    yield counted(
        "The deck has {n} copy (Breakthrough: {other}).",
        "The deck has {n} copies (Breakthrough: {other}).",
        kind.copies,
        other=kind.breakthrough_copies,
    )


def explain_unit(kind: UnitKind) -> Iterator[Phrase]:
    if kind.supplies:
        yield phrase("Class: {arm}. The scenario gives it 1 to 3 figures.", arm=ARM_NAMES[kind.arm])
    else:
        yield phrase("Class: {arm}. Usual strength: {n}.", arm=ARM_NAMES[kind.arm], n=kind.figures)
    if kind.move:
        yield _movement(kind)
    if kind.road_bonus:
        yield counted(
            "All the way along a road, it moves {n} hex more.",
            "All the way along a road, it moves {n} hexes more.",
            kind.road_bonus,
        )
    if kind.dice:
        yield phrase("Dice by range, from 1 hex outward: {dice}.", dice=kind.dice)
    if kind.overruns:
        yield phrase("After winning a close assault it may take ground, and then battle once more.")
    elif kind.takes_ground:
        yield phrase("After winning a close assault it may take ground.")
    if kind.ignores_flag:
        yield phrase("It may ignore one flag.")
    if kind.note:
        yield kind.note


def _movement(kind: UnitKind) -> Phrase:
    if not kind.weapon:
        return counted("It moves {n} hex.", "It moves up to {n} hexes.", kind.move)
    if not kind.move_and_battle:
        return counted("It moves {n} hex, or battles.", "It moves up to {n} hexes, or battles.", kind.move)
    if kind.move_and_battle == kind.move:
        return counted("It moves {n} hex and battles.", "It moves up to {n} hexes and battles.", kind.move)
    return counted(
        "It moves {n} hex and battles, or {far} without battling.",
        "It moves up to {n} hexes and battles, or {far} without battling.",
        kind.move_and_battle,
        far=kind.move,
    )


def explain_feature(feature: Feature) -> list[Phrase]:
    sentences = [*_passage(feature), *_battle_limits(feature), *_protection(feature)]
    if feature.note:
        sentences.append(feature.note)
    return sentences or [phrase("It has no effect on movement, battle or sight.")]


def _passage(feature: Feature) -> Iterator[Phrase]:
    if feature.closed_to == EVERYONE:
        yield phrase("No unit can enter it.")
    elif feature.closed_to:
        yield phrase("Closed to: {units}.", units=_movers(feature.closed_to))
    if feature.crossing:
        yield phrase("It lets units cross the river.")
    if feature.stops == EVERYONE:
        yield phrase("A unit that enters it stops.")
    elif feature.stops:
        yield phrase("These stop on entering it: {units}.", units=_movers(feature.stops))
    if feature.first_hex_only:
        yield phrase("It can be entered only as the first hex of a move.")
    if feature.slow_to_leave:
        yield phrase("A unit that starts on it moves just 1 hex.")


def _battle_limits(feature: Feature) -> Iterator[Phrase]:
    if feature.no_battle == GROUND_ARMS:
        yield phrase("A unit on it cannot battle.")
    elif feature.no_battle:
        yield phrase("These cannot battle from it: {units}.", units=_arms(feature.no_battle))
    if feature.no_battle_on_entry == GROUND_ARMS:
        yield phrase("A unit cannot battle in the turn in which it enters.")
    elif arms := _arms(feature.no_battle_on_entry):
        yield phrase("These cannot battle in the turn in which they enter: {units}.", units=arms)
    if arms := _arms(feature.no_battle_on_leaving):
        yield phrase("These cannot battle in the turn in which they leave: {units}.", units=arms)
    if feature.hindrance:
        yield phrase("Dice for a unit firing from it: {losses}.", losses=_losses(feature.hindrance))
    if not feature.takes_sandbags:
        yield phrase("No unit can dig in on it.")


def _protection(feature: Feature) -> Iterator[Phrase]:
    if feature.cover:
        yield phrase("Dice for whoever attacks a unit on it: {losses}.", losses=_losses(feature.cover))
    if feature.flags == ANY_NUMBER:
        yield phrase("A unit on it may ignore every flag.")
    elif feature.flags and feature.flags_for == GROUND_ARMS:
        yield phrase("A unit on it may ignore one flag.")
    elif feature.flags:
        yield phrase("These may ignore one flag on it: {units}.", units=_arms(feature.flags_for))
    if feature.owned:
        yield phrase("It protects only the side that owns it.")
    if feature.blocks_sight:
        yield phrase("It blocks line of sight.")


def _movers(mobilities: Iterable[Mobility]) -> tuple[Phrase, ...]:
    return tuple(name for mobility, name in _MOVERS.items() if mobility in mobilities)


def _arms(arms: Iterable[Arm]) -> tuple[Phrase, ...]:
    return tuple(name for arm, name in ARM_NAMES.items() if arm in arms)


def _losses(dice: Mapping[Arm, int]) -> tuple[Phrase, ...]:
    return tuple(phrase("{arm} -{n}", arm=ARM_NAMES[arm], n=lost) for arm, lost in dice.items())
