"""The picture of the map."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.chat import Picture
from bot.games.fof.key import FIRE_STROKES, map_key
from bot.games.fof.map_text import alt_text
from bot.games.fof.markers import Marker, boundaries, markers
from bot.games.fof.pieces import UNSPOTTED, card_face, contact, counter, cover_badge
from bot.games.fof.wording import position
from bot.games.fof.wording.names import signed
from bot.narration.language import Say
from core.engine.phrase import Phrase, phrase
from core.fof.charts.terms import US, Activity
from core.fof.grid import Place, neighbours
from core.fof.view import CardView, UnitView, View
from renderers.fof.arrows import Arrow, Stroke
from renderers.fof.badges import Badge, Tone
from renderers.fof.glyphs import Glyph
from renderers.fof.map import Boundary, MapSheet
from renderers.fof.pieces import Contact, Counter
from renderers.fof.tile import Emphasis, Group, Tile

# Light from which a card is drawn as by night.
_DARK = 2
_ACTIVITY_TONES = {
    Activity.NO_CONTACT: Tone.PLAIN,
    Activity.CONTACT: Tone.CONTROL,
    Activity.ENGAGED: Tone.DANGER,
    Activity.HEAVILY_ENGAGED: Tone.ENEMY_FIRE,
}


@dataclass(frozen=True, kw_only=True)
class Overlay:
    """What is being asked or shown, on top of the position."""

    caption: Phrase | None = None
    chosen: Collection[str] = ()
    # Our units that can be picked; the others fade. None leaves them all as they are.
    eligible: Collection[str] | None = None
    # What the key calls those that fade.
    faded: Phrase | None = None
    origin: Place | None = None
    # With any, the other cards are dimmed.
    choices: Collection[Place] = ()
    arrows: Sequence[Arrow] = ()
    # The units and teams that have just been hit.
    hit: Collection[str] = ()
    fire: bool = True
    # Only the part of the map around the origin and the choices, which is then larger on a phone.
    zoom: bool = False


def map_picture(view: View, say: Say, overlay: Overlay) -> Picture:
    return Picture.of(map_sheet(view, say, overlay), alt_text(view, say))


def map_sheet(view: View, say: Say, overlay: Overlay) -> MapSheet:
    arrows = (*overlay.arrows, *(_lines_of_fire(view) if overlay.fire else ()))
    marked = {card.at: markers(view, card) for card in view.cards}
    units: dict[Place, list[UnitView]] = {card.at: [] for card in view.cards}
    for unit in view.units:
        units[unit.at].append(unit)
    occupied = [card.at for card in view.cards if card.unspotted or units[card.at] or marked[card.at]]
    cards = _worth_showing(view, overlay, arrows, occupied)
    vehicles = any(unit.type.vehicle for unit in view.units)
    tiles = tuple(
        Tile(
            *card.at,
            str(card.at),
            card_face(card, say, vehicles=vehicles),
            _groups(card, units[card.at], overlay),
            (*(marker.badge for marker in marked[card.at]), *_free_cover(card, units[card.at])),
            _emphasis(card.at, overlay),
            night=view.light - card.illumination >= _DARK,
        )
        for card in cards
    )
    shown = {card.at for card in cards}
    arrows = tuple(arrow for arrow in arrows if arrow.start in shown and arrow.end in shown)
    rows = {card.at.row for card in cards if card.in_grid or card.at.staging}
    badges = [Badge(None, say(view.activity.label), _ACTIVITY_TONES[view.activity])]
    signs = [marker for card in cards for marker in marked[card.at]]
    if gloom := view.light + view.weather:
        signs.append(Marker(Badge(Glyph.EYE, signed(gloom)), phrase("Poor visibility")))
        badges.insert(0, signs[-1].badge)
    return MapSheet(
        position.mission_title(view.mission, say),
        say(overlay.caption or position.where_we_are(view)),
        view.mission.map.rows,
        view.mission.map.columns,
        tiles,
        arrows,
        tuple(Boundary(row, say(name)) for row, name in boundaries(view).items() if row in rows),
        tuple(badges),
        map_key(tiles, signs, arrows, overlay.faded or phrase("Not on this menu"), say),
    )


def _worth_showing(
    view: View, overlay: Overlay, arrows: Sequence[Arrow], occupied: Sequence[Place]
) -> list[CardView]:
    """The grid, and as many of the cards beyond it as it takes to show everything that is there."""
    places: list[tuple[int, int]] = [*overlay.choices, *([overlay.origin] if overlay.origin else [])]
    if overlay.zoom and overlay.origin:
        places += (at for at in neighbours(overlay.origin) if view.card(at))
    else:
        places += (end for arrow in arrows for end in (arrow.start, arrow.end))
        places += (*occupied, *(card.at for card in view.cards if card.in_grid or card.at.staging))
    rows, columns = (range(min(numbers), max(numbers) + 1) for numbers in zip(*places, strict=True))
    return [card for card in view.cards if card.at.row in rows and card.at.column in columns]


def _groups(card: CardView, units: Sequence[UnitView], overlay: Overlay) -> tuple[Group, ...]:
    areas: dict[str, list[Counter | Contact]] = {"": [contact(letter) for letter in card.contacts]}
    if card.unspotted:
        areas[""].append(UNSPOTTED)
    for unit in sorted(units, key=lambda unit: unit.side is US):
        chosen = unit.tag in overlay.chosen
        idle = overlay.eligible is not None and unit.side is US and unit.tag not in overlay.eligible
        piece = counter(unit, chosen=chosen, faded=idle and not chosen, hit=unit.tag in overlay.hit)
        areas.setdefault(unit.cover, []).append(piece)
    groups = [Group(tuple(areas[""]))] if areas[""] else []
    for cover in card.covers:
        if cover.letter in areas:
            letter = cover.letter if len(card.covers) > 1 else ""
            groups.append(Group(tuple(areas[cover.letter]), cover_badge(cover), letter))
    return tuple(groups)


def _free_cover(card: CardView, units: Sequence[UnitView]) -> list[Badge]:
    """Empty cover markers that are alike share a badge, which gives their letters."""
    alike: dict[Badge, str] = {}
    for cover in card.covers:
        if all(unit.cover != cover.letter for unit in units):
            badge = cover_badge(cover)
            alike[badge] = f"{alike.get(badge, '')}{cover.letter} " if len(card.covers) > 1 else ""
    return [Badge(badge.glyph, letters + badge.text, Tone.EMPTY_COVER) for badge, letters in alike.items()]


def _emphasis(at: Place, overlay: Overlay) -> Emphasis:
    if at in overlay.choices:
        return Emphasis.CHOICE
    if at == overlay.origin:
        return Emphasis.ORIGIN
    return Emphasis.DIMMED if overlay.choices else Emphasis.NONE


def _lines_of_fire(view: View) -> list[Arrow]:
    arrows = [Arrow(fire.origin, fire.target, FIRE_STROKES[fire.side]) for fire in view.fire if fire.pdf]
    firing = {(fire.origin, fire.pdf) for fire in view.fire if fire.side is US}
    for gun in view.units:
        if gun.fpl and (gun.at, gun.fpl) not in firing and view.card(ahead := gun.at.toward(gun.fpl)):
            arrows.append(Arrow(gun.at, ahead, Stroke.PLANNED_FIRE))
    return list(dict.fromkeys(arrows))
