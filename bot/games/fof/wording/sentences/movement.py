"""Movement, and what it finds."""

from bot.games.fof.wording.names import all_named, named
from bot.games.fof.wording.sentences.register import sentence
from core.engine.phrase import Phrase, phrase
from core.fof import events as e
from core.fof.charts.packages import package_title


@sentence.register
def _moved(event: e.Moved) -> Phrase:
    unit, card = named(event.unit), str(event.to)
    states = (
        *(
            [event.title or event.cover.label]
            if event.cover
            else []
            if event.to.staging
            else [phrase("in the open")]
        ),
        *([phrase("Exposed")] if event.exposed else []),
    )
    if event.retreat:
        return phrase("{unit} retreats to {card}.", unit=unit, card=card)
    if not states:
        return phrase("{unit} moves to {card}.", unit=unit, card=card)
    if event.to == event.unit.at:
        return phrase("{unit} changes position on {card} ({states}).", unit=unit, card=card, states=states)
    return phrase("{unit} moves to {card} ({states}).", unit=unit, card=card, states=states)


@sentence.register
def _cover_found(event: e.CoverFound) -> Phrase:
    unit, card, cover = named(event.unit), str(event.unit.at), event.title or event.kind.label
    if event.upper_storey:
        return phrase(
            "{unit} finds cover on {card}: {cover}, with an upper storey.", unit=unit, card=card, cover=cover
        )
    return phrase("{unit} finds cover on {card}: {cover}.", unit=unit, card=card, cover=cover)


@sentence.register
def _cover_revealed(event: e.CoverRevealed) -> Phrase:
    return phrase(
        "Cover is seen on {card}: {cover}.", card=str(event.at), cover=event.title or event.kind.label
    )


@sentence.register
def _terrain_revealed(event: e.TerrainRevealed) -> Phrase:
    card, terrain = str(event.at), event.title or event.terrain.label
    if event.level > 1:
        return phrase(
            "{card} comes into view: {terrain}, on level {level}.",
            card=card,
            terrain=terrain,
            level=event.level,
        )
    return phrase("{card} comes into view: {terrain}.", card=card, terrain=terrain)


@sentence.register
def _spotted(event: e.Spotted) -> Phrase:
    cards = tuple(dict.fromkeys(str(unit.at) for unit in event.units))
    return phrase("👁 Spotted on {cards}: {units}.", cards=cards, units=all_named(event.units))


@sentence.register
def _unspotted_changed(event: e.UnspottedChanged) -> Phrase:
    if event.present:
        return phrase("❓ Unspotted enemy on {card}.", card=str(event.at))
    return phrase("The unspotted enemy has gone from {card}.", card=str(event.at))


@sentence.register
def _contact_marker_placed(event: e.ContactMarkerPlaced) -> Phrase:
    if event.letter is None:
        return phrase("A face-down contact marker goes on {card}.", card=str(event.at))
    return phrase("{marker} goes on {card}.", marker=event.letter.label, card=str(event.at))


@sentence.register
def _contact_marker_removed(event: e.ContactMarkerRemoved) -> Phrase:
    return phrase("The contact marker on {card} is removed.", card=str(event.at))


@sentence.register
def _contact_checked(event: e.ContactChecked) -> Phrase:
    card, letter = str(event.at), event.letter.upper()
    if event.no_package:
        return phrase(
            "No contact on {card} ({letter}): the enemy has nothing to put there.", card=card, letter=letter
        )
    if event.contact:
        return phrase("⚠️ Contact on {card} ({letter})!", card=card, letter=letter)
    return phrase("No contact on {card} ({letter}).", card=card, letter=letter)


@sentence.register
def _package_placed(event: e.PackagePlaced) -> Phrase:
    return phrase(
        "The contact on {card} is: {package}.",
        card=str(event.at),
        package=event.title or package_title(event.package),
    )


@sentence.register
def _mines_found(event: e.MinesFound) -> Phrase:
    return phrase("💣 Mines on {card}!", card=str(event.at))


@sentence.register
def _mine_checked(event: e.MineChecked) -> Phrase:
    if event.triggered:
        return phrase("💣 {unit} sets off a mine.", unit=named(event.unit))
    return phrase("{unit} avoids the mines.", unit=named(event.unit))


@sentence.register
def _enemy_acted(event: e.EnemyActed) -> Phrase:
    return phrase(
        "{unit} on {card}: {action}.",
        unit=named(event.unit),
        card=str(event.unit.at),
        action=event.action.label,
    )
