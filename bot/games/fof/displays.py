"""The close-up of a card, and the command display."""

from collections.abc import Iterator

from bot.chat import Button, Picture
from bot.games.fof.cards import terrain_facts
from bot.games.fof.map_text import card_text, contact_names
from bot.games.fof.markers import markers
from bot.games.fof.pieces import UNSPOTTED, card_face, contact, counter, cover_badge
from bot.games.fof.wording import names, position
from bot.games.presenter import Scene
from bot.narration.language import Say
from core.engine.phrase import Phrase, phrase
from core.fof.charts.agencies import AgencyKind
from core.fof.view import CardView, UnitView, View
from renderers.fof.badges import Badge, Tone
from renderers.fof.glyphs import Glyph
from renderers.fof.roster import Entry, Gauge, RosterSheet, Section


def close_up(view: View, card: CardView, say: Say) -> Scene:
    title = say(position.card_name(card))
    text = "\n".join((card_text(view, card, say), *map(say, _printed_values(card))))
    sheet = RosterSheet(
        title,
        tuple(_sections(view, card, say)),
        card_face(card, say),
        str(card.at),
        tuple(map(say, _facts(card))),
    )
    buttons = (
        Button(say(phrase("Line of sight")), f"/los {card.at}"),
        Button(say(phrase("Whole map")), "/map"),
    )
    return Scene(title=title, text=text, picture=Picture.of(sheet, text), buttons=buttons)


def _printed_values(card: CardView) -> Iterator[Phrase]:
    if card.terrain and not card.at.staging:
        yield phrase(
            "Cover draw {cards}. Cover limit {limit}, with {left} still to be found. Burst value {burst}.",
            cards=card.terrain.cover_draw,
            limit=card.terrain.cover_limit,
            left=card.cover_left,
            burst=names.signed(card.terrain.burst),
        )
    if not (card.in_grid or card.at.staging):
        yield phrase("It lies beyond the company's boundaries: fire reaches it, but our units cannot.")


def _facts(card: CardView) -> Iterator[Phrase]:
    if card.terrain is None:
        yield phrase("It is turned up once one of our units can see it.")
        return
    if card.level > 1:
        yield phrase("On a hill, at level {level}.", level=card.level)
    yield from terrain_facts(card.terrain, card.light)
    if card.secured:
        yield phrase("Secured.")
    elif card.cleared and card.in_grid:
        yield phrase("Cleared.")


def _sections(view: View, card: CardView, say: Say) -> Iterator[Section]:
    entries = [
        Entry(contact(letter), say(name))
        for letter, name in zip(card.contacts, contact_names(card), strict=True)
    ]
    if card.unspotted:
        entries.append(
            Entry(UNSPOTTED, say(phrase("Unspotted enemy")), say(phrase("Spot it before you can aim at it.")))
        )
    for marker in markers(view, card):
        entries.append(Entry(marker.badge, say(marker.name), say(phrase("{facts}", facts=marker.detail))))
    if entries:
        yield Section(say(phrase("Markers")), tuple(entries))
    units = view.units_at(card.at)
    if in_the_open := tuple(_entry(unit, say) for unit in units if not unit.cover):
        yield Section(say(phrase("In the open")), in_the_open)
    for cover in card.covers:
        under = tuple(_entry(unit, say) for unit in units if unit.cover == cover.letter)
        yield Section(say(position.cover_name(card, cover)), under, cover_badge(cover))


def _entry(unit: UnitView, say: Say) -> Entry:
    return Entry(counter(unit), say(unit.type.name), position.particulars(unit, say))


def command_display(view: View, say: Say) -> Scene:
    title = say(phrase("Command display"))
    hqs = []
    for hq in view.command:
        if unit := view.unit(hq.tag):
            acting = view.impulse if view.impulse and view.impulse.hq == hq.tag else None
            gauge = Gauge(acting.commands if acting else hq.saved, hq.save_limit)
            piece = counter(unit, chosen=acting is not None)
            hqs.append(Entry(piece, say(names.described(unit)), say(position.hq_state(view, hq)), gauge))
    support = [
        Entry(
            Badge(Glyph.AIRCRAFT if agency.kind is AgencyKind.AIR else Glyph.BURST, "", Tone.US_FIRE),
            say(agency.kind.label),
            say(position.agency_state(agency)),
        )
        for agency in view.agencies
    ]
    sections = [Section(say(phrase("Headquarters")), tuple(hqs))]
    if support:
        sections.append(Section(say(phrase("Fire support")), tuple(support)))
    lines = [f"{entry.title}: {entry.detail}" for entry in (*hqs, *support)]
    if view.waiting_runners:
        lines.append(say(phrase("Runners waiting: {units}.", units=names.tags(view.waiting_runners))))
    text = "\n".join(lines)
    sheet = RosterSheet(title, tuple(sections), facts=(say(position.where_we_are(view)),))
    return Scene(
        title=title,
        text=text,
        picture=Picture.of(sheet, text),
        buttons=(
            Button(say(phrase("Mission log")), "/mission_log"),
            Button(say(phrase("Who can reach whom")), "/map reach"),
            *([Button(say(phrase("Roster")), "/roster")] if view.campaign else []),
        ),
        # There is no hand of cards in this game.
        data={"cards": [], "commands": {hq.tag: hq.saved for hq in view.command}},
    )
