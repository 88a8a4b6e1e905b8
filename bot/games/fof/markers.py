"""The markers on a card, each with its badge and its words, for the map, its key and its text twin."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.games.fof.pieces import CONTROL_BADGES, fire_badge, fire_tone, shell_badge
from bot.games.fof.wording import names
from bot.games.fof.wording.names import signed
from bot.games.fof.wording.position import fire_line
from core.engine.phrase import Phrase, phrase
from core.fof.charts.items import Item, Line
from core.fof.charts.terms import ENEMY, ROUTE, US, VOF_VALUES, Side, Vof
from core.fof.view import CardView, View
from renderers.fof.badges import Badge, Tone
from renderers.fof.glyphs import Glyph

_CASUALTY_TONES = {Item.CASUALTY: Tone.MEDICAL, Item.ENEMY_CASUALTY: Tone.DARK}
FIRE_NAMES = {US: phrase("Our fire"), ENEMY: phrase("Enemy fire")}
_VOF_WITH_A_SIGN = (Vof.SNIPER, Vof.INDIRECT_LAY)


class Marker(NamedTuple):
    badge: Badge
    name: Phrase
    detail: tuple[Phrase | str, ...] = ()

    @property
    def words(self) -> Phrase:
        return phrase("{name}: {what}", name=self.name, what=self.detail) if self.detail else self.name


def markers(view: View, card: CardView) -> list[Marker]:
    return [*_controls(view, card), *_fire(view, card), *_attacks(view, card), *_lying_about(card)]


def boundaries(view: View) -> dict[int, Phrase]:
    """The lines across the map, by the row that each runs ahead of."""
    lines = {row: names.phase_line(number) for number, row in enumerate(view.phase_lines, 1)}
    if row := view.mission.map.line_row:
        lines[row] = phrase("Main line")
    return lines


def _controls(view: View, card: CardView) -> Iterator[Marker]:
    for control in card.controls:
        reached = control in ROUTE[: view.route_reached]
        badge = CONTROL_BADGES[control]
        if reached:
            yield Marker(Badge(badge.glyph, badge.text), phrase("Route point reached"), (badge.text,))
        elif control in ROUTE:
            yield Marker(badge, phrase("Route point"), (badge.text,))
        else:
            yield Marker(badge, control.label)
    if marked := [agency.kind.label for agency in view.agencies if agency.target_marker == card.at]:
        yield Marker(Badge(Glyph.CROSSHAIRS, "", Tone.CONTROL), phrase("Target marker"), tuple(marked))
    if preset := [agency.kind.label for agency in view.agencies if agency.fpf == card.at]:
        yield Marker(Badge(Glyph.BURST, "", Tone.CONTROL), phrase("Final protective fire"), tuple(preset))


def _fire(view: View, card: CardView) -> Iterator[Marker]:
    # A mortar team's attack is shown by its grenade marker.
    falling = [fire for fire in view.fire if fire.target == card.at and fire.vof is not Vof.GRENADE]
    for side in Side if falling else ():
        if fires := [fire for fire in falling if fire.side is side]:
            strongest = min(
                (fire.vof for fire in fires), key=lambda vof: (VOF_VALUES[vof], vof is not Vof.SNIPER)
            )
            name = strongest.label if strongest in _VOF_WITH_A_SIGN else FIRE_NAMES[side]
            yield Marker(fire_badge(strongest, fire_tone(side)), name, tuple(map(fire_line, fires)))
    if card.crossfire:
        yield Marker(Badge(Glyph.CROSSFIRE, "", Tone.DANGER), phrase("Crossfire"))
    for shell in card.shells:
        badge = shell_badge(shell)
        landed = Vof.AIR_STRIKE if badge.glyph is Glyph.AIRCRAFT else Vof.INCOMING
        name = phrase("Pending fire mission") if shell.pending else landed.label
        yield Marker(
            badge, name, (shell.agency.label if shell.side is US else ENEMY.label, signed(shell.value))
        )


def _attacks(view: View, card: CardView) -> Iterator[Marker]:
    for marker in card.markers:
        on_us = any((unit := view.unit(tag)) and unit.side is US for tag in marker.units)
        tone = fire_tone(ENEMY if on_us else US)
        detail: tuple[Phrase | str, ...] = names.tags(marker.units)
        if marker.critical:
            detail += (phrase("critical"),)
        if marker.vof:
            yield Marker(fire_badge(marker.vof, tone), marker.vof.label, detail)
        else:
            yield Marker(Badge(Glyph.CROSSHAIRS, signed(-1), tone), phrase("Concentrated fire"), detail)
    if card.near_miss:
        yield Marker(fire_badge(Vof.NEAR_MISS, Tone.DANGER), Vof.NEAR_MISS.label)
    if card.mines:
        yield Marker(Badge(Glyph.MINES, "", Tone.DANGER), phrase("Mines"))


def _lying_about(card: CardView) -> Iterator[Marker]:
    if card.smoke:
        yield Marker(Badge(Glyph.SMOKE, signed(card.smoke)), phrase("Smoke"), (signed(card.smoke),))
    if card.burning:
        yield Marker(Badge(Glyph.FLAME, "", Tone.DANGER), phrase("Burning wreck"))
    if card.illumination:
        light = signed(-card.illumination)
        yield Marker(Badge(Glyph.FLARE, light), phrase("Illumination"), (light,))
    if card.signals:
        yield Marker(Badge(Glyph.STAR), phrase("Signal"), tuple(item.label for item in card.signals))
    if card.line:
        yield Marker(
            Badge(Glyph.PHONE, "", Tone.DANGER if card.line is Line.CUT else Tone.PLAIN), card.line.label
        )
    if card.ground:
        yield from _on_the_ground(card)


def _on_the_ground(card: CardView) -> Iterator[Marker]:
    for item, tone in _CASUALTY_TONES.items():
        if piles := [pile for pile in card.ground if pile.item is item]:
            where = tuple(_lying(str(pile.number), card, pile.cover) for pile in piles)
            yield Marker(Badge(Glyph.CROSS, str(sum(pile.number for pile in piles)), tone), item.label, where)
    if gear := [pile for pile in card.ground if pile.item not in _CASUALTY_TONES]:
        things = tuple(_lying(names.so_many(pile.item.label, pile.number), card, pile.cover) for pile in gear)
        yield Marker(Badge(Glyph.CRATE), phrase("Gear on the ground"), things)


def _lying(things: Phrase | str, card: CardView, cover: str) -> Phrase:
    if cover:
        return phrase("{things} in {area}", things=things, area=f"{card.at}{cover}")
    return phrase("{things} in the open", things=things)
