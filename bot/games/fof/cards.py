"""One card of either deck, as a picture and in words."""

from itertools import groupby

from bot.chat import Picture
from bot.games.fof.pieces import concealment, terrain_face
from bot.games.fof.wording.names import DIRECTIONS, signed
from bot.narration.language import Say
from core.engine.phrase import Phrase, phrase
from core.fof.charts import readings
from core.fof.charts.action_deck import ACTION_CARDS, ActionCard, Mark
from core.fof.charts.readings import CombatResult, Face
from core.fof.charts.terms import Experience
from core.fof.charts.terrain import Going, Terrain, TerrainKind
from core.fof.grid import Direction
from renderers.fof.cards import ActionCardSheet, ReshuffleSheet, TerrainCardSheet, Value
from renderers.fof.glyphs import Glyph

_ICONS = {
    Mark.CROSSHAIRS: Glyph.CROSSHAIRS,
    Mark.GRENADE: Glyph.GRENADE,
    Mark.INFILTRATE: Glyph.INFILTRATE,
    Mark.BURST: Glyph.BURST,
    Mark.TRIPLE_BURST: Glyph.TRIPLE_BURST,
    Mark.JAM: Glyph.JAM,
    Mark.SHORT: Glyph.SHORT,
}
_GOING = {
    Going.FREE: phrase("Vehicles move freely."),
    Going.SLOW: phrase("Slow: a vehicle that enters must stop."),
    Going.NO: phrase("No vehicle may enter."),
}
_NCMS = range(readings.WORST_NCM, readings.BEST_NCM + 1)
_RANDOM_SIZES = range(2, readings.LARGEST_RANDOM + 1)
_HILL = phrase(
    "Draw another card and lay it on top. It stands one level higher, and all its borders are dark."
)
_RESHUFFLE = phrase("Draw another card in its place. Finish the draw, then shuffle the whole deck.")


def borders(light: frozenset[Direction]) -> Phrase:
    if not light:
        return phrase("All borders are dark.")
    if len(light) == len(Direction):
        return phrase("All borders are light.")
    return phrase(
        "Light borders: {sides}.", sides=tuple(DIRECTIONS[one] for one in Direction if one in light)
    )


def terrain_facts(terrain: Terrain, light: frozenset[Direction]) -> list[Phrase]:
    if terrain.kind is TerrainKind.HILL:
        return [_HILL]
    if terrain.kind is TerrainKind.STAGING:
        return [phrase("No fire, sight or enemy reaches here, and moving along it exposes nobody.")]
    facts = [
        phrase("Cover and concealment {value}.", value=concealment(terrain)),
        borders(light),
        phrase(
            "Seeking cover draws {cards} cards. Cover limit {limit}.",
            cards=terrain.cover_draw,
            limit=terrain.cover_limit,
        ),
        _GOING[terrain.going],
    ]
    facts.append(phrase("Against shells {value}.", value=signed(terrain.burst)))
    return facts + _storeys(terrain)


def _storeys(terrain: Terrain) -> list[Phrase]:
    if terrain.tower:
        return [phrase("The first building found has a tower.")]
    if terrain.upper_storey:
        return [phrase("The first building found has an upper storey.")]
    return [phrase("Cover found here may be a building.")] if terrain.buildings else []


def terrain_card_text(terrain: Terrain, say: Say) -> str:
    return " ".join(map(say, terrain_facts(terrain, terrain.light)))


def terrain_card_picture(terrain: Terrain, say: Say) -> Picture:
    face = terrain_face(terrain, terrain.light, 1, say)
    alt = f"{say(terrain.name)}. {terrain_card_text(terrain, say)}"
    if terrain.kind in (TerrainKind.HILL, TerrainKind.STAGING):
        return Picture.of(TerrainCardSheet(face, note=terrain_card_text(terrain, say)), alt)
    values = (
        Value(say(phrase("Cover limit")), str(terrain.cover_limit)),
        Value(say(phrase("Cover draw")), str(terrain.cover_draw)),
        Value(say(phrase("Burst value")), signed(terrain.burst)),
        Value(say(phrase("Vehicles")), say(terrain.going.label)),
    )
    note = " ".join(map(say, (borders(terrain.light), *_storeys(terrain))))
    return Picture.of(TerrainCardSheet(face, values, note), alt)


def action_card_text(number: int, say: Say) -> str:
    """All that is printed on the card of that number, or on Reshuffle."""
    card = ACTION_CARDS.get(number)
    if card is None:
        return say(_RESHUFFLE)
    marks = tuple(mark.label for mark in (card.word, card.icon) if mark)
    results = []
    for result, run in groupby(_NCMS, lambda ncm: readings.combat_result(card, ncm)):
        ncms = list(run)
        span = "…".join(dict.fromkeys((signed(ncms[0]), signed(ncms[-1]))))
        results.append(phrase("{source} {value}", source=result.label, value=span))
    effects = tuple(
        phrase("{source} {value}", source=level.label, value=letters) for level, letters in _effects(card)
    )
    numbers = tuple(
        phrase("{number} of {size}", number=readings.random_number(card, size), size=size)
        for size in _RANDOM_SIZES
    )
    lines = (
        phrase(
            "Commands: {activated} activated, {initiative} on initiative.",
            activated=card.activated,
            initiative=card.initiative,
        ),
        phrase("Shows: {marks}.", marks=(*marks, Face.HIGHER_HQ.label) if card.higher_hq else marks),
        phrase("Anti-tank number: {number}.", number=card.anti_tank),
        phrase("Combat: {results}.", results=tuple(results)),
        phrase("Hit effect: {effects}.", effects=effects),
        phrase("Random: {numbers}.", numbers=numbers),
    )
    return "\n".join(map(say, lines))


def action_card_picture(number: int, say: Say) -> Picture:
    card, alt = ACTION_CARDS.get(number), action_card_text(number, say)
    if card is None:
        return Picture.of(ReshuffleSheet(say(phrase("Reshuffle")), say(_RESHUFFLE)), alt)
    results = [readings.combat_result(card, ncm) for ncm in _NCMS]
    sheet = ActionCardSheet(
        activated=Value(say(phrase("Activated")), str(card.activated)),
        initiative=Value(say(phrase("Initiative")), str(card.initiative)),
        anti_tank=Value(say(phrase("Anti-tank")), str(card.anti_tank)),
        word=say(card.word.label) if card.word else "",
        icon=_ICONS[card.icon],
        icon_name=say(card.icon.label),
        higher_hq=say(phrase("Higher HQ")) if card.higher_hq else "",
        results=tuple((say(result.label), results.count(result)) for result in reversed(CombatResult)),
        modifiers=tuple(map(signed, _NCMS)),
        effects=tuple(Value(say(level.label), letters) for level, letters in _effects(card)),
        random=tuple(Value(str(n), str(readings.random_number(card, n))) for n in _RANDOM_SIZES),
        headings=(say(Face.COMBAT.label), say(Face.HIT_EFFECT.label), say(Face.RANDOM.label)),
    )
    return Picture.of(sheet, alt)


def _effects(card: ActionCard) -> list[tuple[Experience, str]]:
    return [(level, "".join(readings.hit_effects(card, level))) for level in reversed(Experience)]
