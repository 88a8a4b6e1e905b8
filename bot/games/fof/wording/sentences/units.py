"""What becomes of units and their loads."""

from bot.games.fof.wording import names
from bot.games.fof.wording.names import all_named, described, named
from bot.games.fof.wording.sentences.register import sentence
from core.engine.phrase import Phrase, counted, phrase
from core.fof import events as e
from core.fof.charts.terms import US


@sentence.register
def _unpinned(event: e.Unpinned) -> Phrase:
    return phrase("{unit} is no longer pinned.", unit=named(event.unit))


@sentence.register
def _unit_changed(event: e.UnitChanged) -> Phrase:
    unit, change = named(event.unit), event.change.label
    if event.into:
        return phrase(
            "{unit}: {change} → {units}.", unit=unit, change=change, units=tuple(map(described, event.into))
        )
    return phrase("{unit}: {change}.", unit=unit, change=change)


@sentence.register
def _unit_left(event: e.UnitLeft) -> Phrase:
    return phrase(
        "{unit} on {card}: {what}.", unit=named(event.unit), card=str(event.unit.at), what=event.why.label
    )


@sentence.register
def _load_changed(event: e.LoadChanged) -> Phrase:
    load = names.so_many(event.item.label, event.number)
    card, handling = str(event.at), event.handling.label
    if event.unit is None:
        return phrase("{handling} on {card}: {load}.", handling=handling, card=card, load=load)
    return phrase(
        "{unit} on {card}. {handling}: {load}.",
        unit=named(event.unit),
        card=card,
        handling=handling,
        load=load,
    )


@sentence.register
def _line_changed(event: e.LineChanged) -> Phrase:
    return phrase("{item} on {card}.", item=event.line.label, card=str(event.at))


@sentence.register
def _captured(event: e.Captured) -> Phrase:
    card, units = str(event.at), all_named(event.units)
    if not event.prisoners:
        return phrase("🏳 Overrun on {card}, with no prisoners taken: {units}.", card=card, units=units)
    if event.guard:
        return phrase(
            "🏳 Captured on {card}: {units}. {guard} gives a step to guard them.",
            card=card,
            units=units,
            guard=named(event.guard),
        )
    return phrase("🏳 Captured on {card}: {units}.", card=card, units=units)


@sentence.register
def _casualties_removed(event: e.CasualtiesRemoved) -> Phrase:
    number, card = event.number, str(event.at)
    if event.side is US:
        return counted(
            "{n} casualty is evacuated from {card}.",
            "{n} casualties are evacuated from {card}.",
            number,
            card=card,
        )
    if event.captured:
        return counted(
            "{n} enemy casualty is captured on {card}.",
            "{n} enemy casualties are captured on {card}.",
            number,
            card=card,
        )
    return counted(
        "The enemy takes {n} casualty away from {card}.",
        "The enemy takes {n} casualties away from {card}.",
        number,
        card=card,
    )
