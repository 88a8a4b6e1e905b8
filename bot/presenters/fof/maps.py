"""The map, as a picture and as text."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot.chat import Picture
from bot.narration.fof import names, position
from bot.narration.fof.names import signed
from bot.narration.language import Say
from bot.presenters.fof.cards import borders
from bot.presenters.fof.markers import markers
from bot.presenters.fof.pieces import UNSPOTTED, card_face, concealment, counter, cover_badge
from core.engine.event import Event
from core.engine.phrase import Phrase, phrase
from core.fof.events import Moved
from core.fof.grid import Place, neighbours
from core.fof.mission import Mission, in_language
from core.fof.tables.terms import ENEMY, US, Activity
from core.fof.tables.terrain import Going
from core.fof.view import CardView, View
from renderers.fof.arrows import Arrow, Stroke
from renderers.fof.figures import Figure
from renderers.fof.glyphs import Glyph
from renderers.fof.map import Boundary, MapSheet, Meaning
from renderers.fof.pieces import Badge, Contact, Counter, Tone
from renderers.fof.tile import Emphasis, Group, Tile

# Light from which a card is drawn as by night.
_DARK = 2
_ACTIVITY_TONES = {
    Activity.NO_CONTACT: Tone.PLAIN,
    Activity.CONTACT: Tone.CONTROL,
    Activity.ENGAGED: Tone.DANGER,
    Activity.HEAVILY_ENGAGED: Tone.ENEMY_FIRE,
}
_STROKE_NAMES = {
    Stroke.US_FIRE: phrase("Our fire"),
    Stroke.ENEMY_FIRE: phrase("Enemy fire"),
    Stroke.MOVE: phrase("Moved"),
    Stroke.SIGHT: phrase("Line of sight"),
}


@dataclass(frozen=True, kw_only=True)
class Overlay:
    """What is being asked or shown, on top of the position."""

    caption: Phrase | None = None
    chosen: Collection[str] = ()
    # Our units that can be picked; the others fade. None leaves them all as they are.
    eligible: Collection[str] | None = None
    origin: Place | None = None
    # With any, the other cards are dimmed.
    choices: Collection[Place] = ()
    arrows: Sequence[Arrow] = ()
    fire: bool = True
    # Only the part of the map around the origin and the choices, which is then larger on a phone.
    zoom: bool = False


def mission_title(mission: Mission, say: Say) -> str:
    return in_language(mission.title, say.language) or mission.name


def moves(events: Sequence[Event]) -> list[Arrow]:
    steps = ((event.unit.at, event.to) for event in events if isinstance(event, Moved))
    return [Arrow(start, end, Stroke.MOVE) for start, end in dict.fromkeys(steps) if start != end]


def map_picture(view: View, say: Say, overlay: Overlay) -> Picture:
    return Picture.of(map_sheet(view, say, overlay), _alt_text(view, say))


def map_sheet(view: View, say: Say, overlay: Overlay) -> MapSheet:
    arrows = (*overlay.arrows, *(_lines_of_fire(view) if overlay.fire else ()))
    cards = _worth_showing(view, overlay, arrows)
    tiles = tuple(_tile(view, card, say, overlay) for card in cards)
    shown = {card.at for card in cards}
    arrows = tuple(arrow for arrow in arrows if arrow.start in shown and arrow.end in shown)
    rows = {card.at.row for card in cards if card.in_grid or card.at.staging}
    badges = [Badge(None, say(view.activity.label), _ACTIVITY_TONES[view.activity])]
    if view.light + view.weather:
        badges.insert(0, Badge(Glyph.EYE, signed(view.light + view.weather)))
    return MapSheet(
        mission_title(view.mission, say),
        say(overlay.caption or position.where_we_are(view)),
        view.mission.map.rows,
        view.mission.map.columns,
        tiles,
        arrows,
        tuple(Boundary(row, say(name)) for row, name in _boundaries(view).items() if row in rows),
        tuple(badges),
        tuple(_key(view, cards, arrows, say)),
    )


def _worth_showing(view: View, overlay: Overlay, arrows: Sequence[Arrow]) -> list[CardView]:
    """The grid, and as many of the cards beyond it as it takes to show everything that is there."""
    places = [*overlay.choices, *([overlay.origin] if overlay.origin else [])]
    if overlay.zoom and overlay.origin:
        places += (at for at in neighbours(overlay.origin) if view.card(at))
    else:
        places += (Place(*end) for arrow in arrows for end in (arrow.start, arrow.end))
        places += (
            card.at for card in view.cards if card.in_grid or card.at.staging or _holds_anything(view, card)
        )
    rows, columns = (range(min(numbers), max(numbers) + 1) for numbers in zip(*places, strict=True))
    return [card for card in view.cards if card.at.row in rows and card.at.column in columns]


def _holds_anything(view: View, card: CardView) -> bool:
    return bool(card.unspotted or view.units_at(card.at) or markers(view, card))


def _tile(view: View, card: CardView, say: Say, overlay: Overlay) -> Tile:
    areas: dict[str, list[Counter | Contact]] = {"": [], **{cover.letter: [] for cover in card.covers}}
    areas[""] += (Contact(letter.upper() if letter else "?") for letter in card.contacts)
    if card.unspotted:
        areas[""].append(UNSPOTTED)
    for unit in sorted(view.units_at(card.at), key=lambda unit: unit.side is US):
        chosen = unit.tag in overlay.chosen
        idle = overlay.eligible is not None and unit.side is US and unit.tag not in overlay.eligible
        areas[unit.cover].append(counter(unit, chosen=chosen, faded=idle and not chosen))
    groups, free_cover = [Group(tuple(areas[""]))], []
    for cover in card.covers:
        badge, letter = cover_badge(cover), cover.letter if len(card.covers) > 1 else ""
        groups.append(Group(tuple(areas[cover.letter]), badge, letter))
        if not areas[cover.letter]:
            free_cover.append(replace(badge, text=f"{letter} {badge.text}".strip()))
    return Tile(
        *card.at,
        str(card.at),
        card_face(card, say),
        tuple(group for group in groups if group.pieces),
        (*(marker.badge for marker in markers(view, card)), *free_cover),
        _emphasis(card.at, overlay),
        night=view.light - card.illumination >= _DARK,
    )


def _emphasis(at: Place, overlay: Overlay) -> Emphasis:
    if at in overlay.choices:
        return Emphasis.CHOICE
    if at == overlay.origin:
        return Emphasis.ORIGIN
    return Emphasis.DIMMED if overlay.choices else Emphasis.NONE


def _lines_of_fire(view: View) -> list[Arrow]:
    arrows = (
        Arrow(fire.origin, fire.target, Stroke.US_FIRE if fire.side is US else Stroke.ENEMY_FIRE)
        for fire in view.fire
        if fire.pdf
    )
    return list(dict.fromkeys(arrows))


def _boundaries(view: View) -> dict[int, Phrase]:
    lines = {
        row: phrase("Phase line {number}", number=number) for number, row in enumerate(view.phase_lines, 1)
    }
    if row := view.mission.map.line_row:
        lines[row] = phrase("Main line")
    return lines


def _key(view: View, cards: Sequence[CardView], arrows: Sequence[Arrow], say: Say) -> Iterator[Meaning]:
    """Only what is in the picture."""
    pieces: dict[Phrase, Counter | Contact | Badge] = {}
    units = [unit for card in cards for unit in view.units_at(card.at)]
    if any(card.contacts for card in cards):
        pieces[phrase("Potential contact")] = Contact("")
    if any(card.unspotted for card in cards):
        pieces[phrase("Unspotted enemy")] = UNSPOTTED
    if any(unit.pinned for unit in units):
        pieces[phrase("Pinned")] = Counter("", Figure.SQUAD, pinned=True)
    if any(unit.exposed for unit in units):
        pieces[phrase("Exposed")] = Counter("", Figure.SQUAD, exposed=True)
    for card in cards:
        for cover in card.covers:
            pieces.setdefault(phrase("Cover"), replace(cover_badge(cover), text=""))
        for marker in markers(view, card):
            keeps_number = marker.badge.glyph is Glyph.FLAG
            pieces.setdefault(marker.name, marker.badge if keeps_number else replace(marker.badge, text=""))
    yield from (Meaning(say(name), piece) for name, piece in pieces.items())
    for stroke in dict.fromkeys(arrow.stroke for arrow in arrows):
        yield Meaning(say(_STROKE_NAMES[stroke]), stroke=stroke)


def _alt_text(view: View, say: Say) -> str:
    lines = [phrase("The map. {when}.", when=position.where_we_are(view))]
    for card in view.cards:
        here: list[Phrase | str] = [
            unit.tag.upper() if unit.side is US else names.described(unit) for unit in view.units_at(card.at)
        ]
        if card.unspotted:
            here.append(phrase("unspotted enemy"))
        if here:
            lines.append(phrase("{name}: {what}.", name=position.card_name(card), what=tuple(here)))
    return " ".join(map(say, (*lines, phrase("/map text has all of it."))))


def map_text(view: View, say: Say) -> str:
    lines = [say(position.where_we_are(view)), say(position.conditions(view))]
    for row, name in _boundaries(view).items():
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
