"""The map in words: its alt text, and its text twin."""

from bot.games.fof.cards import borders
from bot.games.fof.markers import boundaries, markers
from bot.games.fof.pieces import concealment
from bot.games.fof.wording import names, position
from bot.narration.language import Say
from core.engine.phrase import Phrase, phrase
from core.fof.charts.terms import ENEMY
from core.fof.charts.terrain import Going
from core.fof.grid import Place
from core.fof.view import CardView, View


def alt_text(view: View, say: Say) -> str:
    lines = [phrase("The map. {when}.", when=position.where_we_are(view))]
    present: dict[Place, list[Phrase | str]] = {card.at: [] for card in view.cards}
    for unit in view.units:
        present[unit.at].append(names.named(unit))
    for card in view.cards:
        if here := (*present[card.at], *([phrase("unspotted enemy")] if card.unspotted else [])):
            lines.append(phrase("{name}: {what}.", name=position.card_name(card), what=here))
    return " ".join(map(say, (*lines, phrase("/map text has all of it."))))


def map_text(view: View, say: Say) -> str:
    lines = [say(position.where_we_are(view)), say(position.conditions(view))]
    for row, name in boundaries(view).items():
        lines.append(say(phrase("{line}: ahead of row {row}.", line=name, row=row)))
    cards = sorted(view.cards, key=lambda card: (-card.at.row, card.at.column))
    return "\n\n".join(("\n".join(lines), *(card_text(view, card, say) for card in cards)))


def card_text(view: View, card: CardView, say: Say) -> str:
    lines = [*contact_names(card), *(marker.words for marker in markers(view, card))]
    if card.unspotted:
        lines.append(phrase("Unspotted enemy"))
    areas = {"": phrase("In the open")} | {
        cover.letter: position.cover_name(card, cover) for cover in card.covers
    }
    for letter, name in areas.items():
        units = sorted(
            (unit for unit in view.units_at(card.at) if unit.cover == letter), key=lambda u: u.side is ENEMY
        )
        if units:
            lines.append(phrase("{name}: {what}", name=name, what=tuple(map(position.in_brief, units))))
        elif letter:
            lines.append(name)
    return "\n".join((say(_terrain_line(card)), *(f"• {say(line)}" for line in lines)))


def contact_names(card: CardView) -> list[Phrase]:
    return [letter.label if letter else phrase("Potential contact, face down") for letter in card.contacts]


def _terrain_line(card: CardView) -> Phrase:
    if card.terrain is None or card.at.staging:
        return position.card_name(card)
    facts: list[Phrase | str] = [concealment(card.terrain)]
    if card.level > 1:
        facts.append(phrase("level {level}", level=card.level))
    if card.terrain.going is not Going.FREE:
        facts.append(phrase("vehicles: {going}", going=card.terrain.going.label))
    return phrase(
        "{card} ({facts}). {borders}",
        card=position.card_name(card),
        facts=tuple(facts),
        borders=borders(card.light),
    )
