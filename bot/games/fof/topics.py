"""The entries of `/rules`, made from the tables that the referee uses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from bot.chat import Picture
from bot.games.fof import cards, pieces
from bot.games.fof.wording import concepts, names, position
from bot.games.fof.wording.glossary import ORDERS, SECTIONS
from bot.games.fof.wording.hq_events import ENEMY_EFFECTS, FRIENDLY_EFFECTS
from bot.games.fof.wording.modifiers import section_name
from bot.games.fof.wording.names import signed
from bot.games.presenter import Scene, Topic
from bot.narration.language import Say, spellings
from bot.narration.numbers import percent
from core.engine.phrase import Phrase, phrase
from core.fof.charts.action_deck import ACTION_CARDS, Mark
from core.fof.charts.agencies import AGENCIES, Agency, AgencyKind
from core.fof.charts.hq_events import OUT_OF_REACH, EnemyEvent, FriendlyEvent
from core.fof.charts.items import Item
from core.fof.charts.orders import OrderKind
from core.fof.charts.phases import PHASE_TITLES, Section, phase_of
from core.fof.charts.readings import success_chance
from core.fof.charts.terms import Control, Letter, Vof
from core.fof.charts.terrain import BUILDING_DIE, COVERS, TERRAIN, CoverType, Terrain, TerrainKind
from core.fof.charts.units import ENEMY_KINDS, UNITS, Kind, Rank, UnitType
from core.fof.theatre import Theatre
from renderers.fof.badges import Badge, Tone
from renderers.fof.glyphs import Glyph
from renderers.fof.pieces import Counter, Piece
from renderers.fof.roster import PieceSheet

_BASICS, _ORDERS, _UNITS = phrase("Basics"), phrase("Orders"), phrase("Our units")
_ENEMY, _TERRAIN, _MARKERS = phrase("Enemy units"), phrase("Terrain and cover"), phrase("Markers")
_GEAR, _PHASES, _EVENTS = phrase("Gear and support"), phrase("Phases"), phrase("Events")
_THEATRE = phrase("This theatre")
_NORMANDY = Theatre()

# These weapons are explained as the fire that they make.
_NAMED_AS_FIRE = (Item.DEMOLITION, Item.FLAMETHROWER)
_MORE_EVENTS = (
    *OUT_OF_REACH,
    FriendlyEvent.PROBE,
    FriendlyEvent.HOLD_UP,
    FriendlyEvent.REINFORCEMENTS,
    EnemyEvent.SHIFTING_LINES,
)
_TEAMS = {
    Kind.ASSAULT_TEAM: phrase("It moves freely, and can spot, carry and throw grenades."),
    Kind.FIRE_TEAM: phrase("It moves only to a card that we hold and that is not under fire."),
    Kind.MG_FIRE_TEAM: phrase("The last step of a squad with an MG."),
    Kind.LITTER_TEAM: phrase("It carries casualties, and retreats from fire by itself."),
    Kind.PARALYZED_TEAM: phrase(
        "It can only retreat or be rallied, and is captured if left alone with the enemy."
    ),
}


@cache
def topics() -> tuple[Topic, ...]:
    basics = (_topic(one.name, _BASICS, [one.text], aliases=one.aliases) for one in concepts.BASICS)
    deck = Topic(phrase("Action deck"), _BASICS, _action_deck, ("F-DECK-1", "F-DECK-4"))
    return (*basics, deck, *_orders(), *_units(), *_terrain(), *_markers(), *_gear(), *_phases(), *_events())


def theatre_topics(theatre: Theatre) -> list[Topic]:
    """A mission's own types. Those that replace Normandy's answer to their names."""
    designs: dict[Phrase, dict[str, Terrain]] = {}
    for design, terrain in theatre.terrain.items():
        designs.setdefault(terrain.name, {})[design] = terrain
    topics = [
        *(_unit(row, theatre) for row in theatre.units.values()),
        *(
            Topic(name, _THEATRE, partial(_terrain_scene, [*alike.values()], theatre), tuple(alike))
            for name, alike in designs.items()
        ),
        *map(_cover, theatre.cover.values()),
    ]
    return [replace(topic, group=_THEATRE) for topic in topics]


def _topic(
    name: Phrase,
    group: Phrase,
    lines: Sequence[Phrase],
    piece: Piece | None = None,
    aliases: Sequence[str] = (),
) -> Topic:
    def explain(say: Say) -> Scene:
        picture = Picture.of(PieceSheet(piece, say(name)), say(name)) if piece else None
        rule = [f"({alias})" for alias in aliases[:1] if alias.startswith("F-")]
        return Scene(title=say(name), text="\n".join((*map(say, lines), *rule)), picture=picture)

    return Topic(name, group, explain, aliases)


def _action_deck(say: Say) -> Scene:
    odds = tuple(
        phrase("{name}: {what}", name=mark.label, what=percent(success_chance(mark, 1))) for mark in Mark
    )
    text = phrase(
        "All chance comes from {cards} cards and a Reshuffle. Each draw reads one part of a card. "
        "The chance that one card shows: {odds}.",
        cards=len(ACTION_CARDS),
        odds=odds,
    )
    return Scene(title=say(phrase("Action deck")), text=say(text), picture=cards.action_card_picture(1, say))


def _orders() -> Iterator[Topic]:
    for kind in OrderKind:
        cost = (
            phrase("Cost: {commands}.", commands=names.commands(kind.cost))
            if kind.cost
            else phrase("It is free.")
        )
        typed = phrase("Typed: /order UNIT {word}", word=kind.value)
        name = phrase("Order: {order}", order=kind.label) if kind is OrderKind.INDIRECT_LAY else kind.label
        yield _topic(name, _ORDERS, [ORDERS[kind], cost, typed], aliases=(kind.rule, kind.value))


def _units() -> Iterator[Topic]:
    return (_unit(row, _NORMANDY) for row in UNITS.values())


def _unit(row: UnitType, theatre: Theatre) -> Topic:
    enemy = row.kind in ENEMY_KINDS
    name = phrase("Enemy {kind}", kind=row.name) if enemy else row.name
    piece = Counter("", pieces.figure(row), enemy, row.steps if row.steps > 1 and not row.vehicle else 0)
    aliases = (*([] if row.key else [row.rule]), row.word, *spellings(row.name))
    return _topic(name, _ENEMY if enemy else _UNITS, list(_unit_facts(row, theatre)), piece, aliases)


def _unit_facts(row: UnitType, theatre: Theatre) -> Iterator[Phrase]:
    weapon = position.weapon(row.vof, row.range, grenades=row.grenades)
    strength = position.strength(row, row.steps)
    yield phrase("{facts}.", facts=(strength, weapon, position.experience(row.experience)))
    yield from _traits(row, theatre)
    if row.rank is not Rank.NONE:
        yield phrase("It has an impulse each turn, and gives orders to the units below it.")
    if row.kind in _TEAMS:
        yield _TEAMS[row.kind]
    if row.kind in (Kind.OBSERVER, Kind.SPOTTER):
        yield phrase("He calls for fire on cards that he can see.")
    if row.kind is Kind.LEADER:
        yield phrase("Units beside him draw one more card in every attempt.")
    if row.kind is Kind.SNIPER:
        yield concepts.FIRE[Vof.SNIPER]
    if row.tripod:
        yield phrase("On a tripod: it can fire over lower cards, but not while Exposed.")
    if row.mortar:
        yield phrase(
            "It fires over friends, but not at point blank, from woods or buildings, or while Exposed."
        )
    if row.fire_team:
        yield phrase(
            "On its fire-team side: {weapon}.", weapon=position.weapon(row.fire_team, 1, grenades=False)
        )
    if load := position.load_of(
        {item: (*row.radios, *row.assets).count(item) for item in (*row.radios, *row.assets)}
        | ({row.ammo: row.starting_ammo} if row.ammo else {})
    ):
        yield phrase("Carries: {load}.", load=load)
    if row.anti_tank:
        yield phrase(
            "Anti-tank gunnery, from point blank outward: {values}.",
            values=tuple(map(signed, row.anti_tank.gunnery)),
        )
    if row.vehicle:
        yield phrase(
            "Defence {value}. Room for {steps}.", value=signed(row.defence), steps=names.steps(row.seats)
        )


def _traits(row: UnitType, theatre: Theatre) -> Iterator[Phrase]:
    if row.close_automatic:
        yield phrase("At point blank its fire is automatic.")
    if row.human_wave:
        yield phrase("It is never pinned, and every step that is hit becomes a casualty.")
    elif row.steps > 1 and not row.vehicle:
        yield phrase("Its last step becomes: {kind}.", kind=theatre.unit_type(row.last_step).name)
    if row.engineers:
        yield phrase("In good order it draws one card for mines, not three, and it can clear them.")
    if row.immobile:
        yield phrase("This gun cannot move.")


def _terrain() -> Iterator[Topic]:
    for kind in TerrainKind:
        designs = [terrain for terrain in TERRAIN.values() if terrain.kind is kind]
        yield Topic(
            kind.label, _TERRAIN, partial(_terrain_scene, designs, _NORMANDY), (designs[0].rule, kind.value)
        )
    yield from map(_cover, COVERS.values())


def _cover(cover: CoverType) -> Topic:
    badge = Badge(pieces.COVER_GLYPHS[cover.kind], signed(cover.value), Tone.COVER)
    return _topic(cover.name, _TERRAIN, list(_cover_facts(cover)), badge, (cover.key or cover.rule,))


def _terrain_scene(designs: Sequence[Terrain], theatre: Theatre, say: Say) -> Scene:
    shown = max(designs, key=lambda terrain: len(terrain.light))
    lines = cards.terrain_facts(shown, shown.light)
    if shown.high != shown.low:
        lines.append(phrase("The higher value counts against fire that crosses a dark border."))
    if shown.canopy:
        lines.append(phrase("Mortars cannot fire from here."))
    if shown.buildings:
        found = [shown.cover_found(number) for number in range(1, BUILDING_DIE + 1)]
        odds = tuple(
            phrase(
                "{name}: {what}",
                name=theatre.cover_type(word).name,
                what=percent(found.count(word) / BUILDING_DIE),
            )
            for word in dict.fromkeys(found)
        )
        lines.append(phrase("{facts}.", facts=odds))
    if len(designs) > 1:
        lines.append(
            phrase(
                "The deck has {cards} of these, in {designs} designs.",
                cards=sum(one.copies for one in designs),
                designs=len(designs),
            )
        )
    return Scene(
        title=say(shown.name), text="\n".join(map(say, lines)), picture=cards.terrain_card_picture(shown, say)
    )


def _cover_facts(cover: CoverType) -> Iterator[Phrase]:
    yield phrase("{value} for the units under it, on top of the card's own value.", value=signed(cover.value))
    if cover.fieldwork:
        yield phrase("Moving from one fieldwork to another does not expose a unit.")
    if cover.enclosed:
        yield phrase("Mortars, rockets and rifle grenades cannot be fired from it.")
    if cover.deep:
        yield phrase("Its occupants cannot fire, spot or throw grenades until they come out.")
    if cover.capacity and cover.deep:
        yield phrase("It holds {steps}.", steps=names.steps(cover.capacity))
    elif cover.capacity:
        yield phrase(
            "It holds {steps}, who can fire only the way it faces.", steps=names.steps(cover.capacity)
        )


def _markers() -> Iterator[Topic]:
    for name, text, piece, rule in (
        (phrase("Pinned"), concepts.PINNED, pieces.PINNED, "F-RAL-1"),
        (phrase("Exposed"), concepts.EXPOSED, pieces.EXPOSED, "F-MOV-2"),
        (phrase("Unspotted enemy"), concepts.UNSPOTTED, pieces.UNSPOTTED, "F-SPOT-1"),
        (phrase("Crossfire"), concepts.CROSSFIRE, Badge(Glyph.CROSSFIRE, "", Tone.DANGER), "F-FIRE-9"),
        (
            phrase("Concentrated fire"),
            concepts.CONCENTRATED,
            Badge(Glyph.CROSSHAIRS, "−1", Tone.US_FIRE),
            "F-WPN-1",
        ),
        (phrase("Pending fire mission"), concepts.PENDING, Badge(Glyph.PENDING, "", Tone.US_FIRE), "F-IND-1"),
        (
            phrase("Target marker"),
            concepts.TARGET_MARKER,
            Badge(Glyph.CROSSHAIRS, "", Tone.CONTROL),
            "F-IND-1",
        ),
        (phrase("Smoke"), concepts.SMOKE, Badge(Glyph.SMOKE), "F-WPN-9"),
        (phrase("Burning wreck"), concepts.BURNING, Badge(Glyph.FLAME, "", Tone.DANGER), "F-VEH-5"),
        (phrase("Illumination"), concepts.ILLUMINATION, Badge(Glyph.FLARE), "F-VIS-3"),
    ):
        yield _topic(name, _MARKERS, [text], piece, (rule,))
    for letter in Letter:
        aliases = ("F-PC-3", "pc", "potential contact")
        yield _topic(letter.label, _MARKERS, [concepts.contact_odds(letter)], pieces.contact(letter), aliases)
    for vof in Vof:
        name = phrase("Sniper fire") if vof is Vof.SNIPER else vof.label
        yield _topic(
            name, _MARKERS, [concepts.fire_rule(vof)], pieces.fire_badge(vof, Tone.ENEMY_FIRE), ("F-FIRE-1",)
        )
    for control, text in concepts.CONTROLS.items():
        name = phrase("Route point") if control is Control.ROUTE_1 else control.label
        yield _topic(name, _MARKERS, [text], pieces.CONTROL_BADGES[control], ("F-MAP-5",))


def _gear() -> Iterator[Topic]:
    for agency in AGENCIES.values():
        badge = Badge(
            Glyph.AIRCRAFT if agency.kind is AgencyKind.AIR else Glyph.BURST,
            signed(agency.he_vof),
            Tone.US_FIRE,
        )
        yield _topic(
            agency.name, _GEAR, [_agency_facts(agency), ORDERS[OrderKind.CALL_FOR_FIRE]], badge, ("F-IND-2",)
        )
    for item in Item:
        name = phrase("Using: {item}", item=item.label) if item in _NAMED_AS_FIRE else item.label
        yield _topic(name, _GEAR, [concepts.ITEMS[item]], aliases=(item.value,))


def _agency_facts(agency: Agency) -> Phrase:
    return phrase(
        "Usually {value}, for {missions} missions. Its own observer draws {own} cards, another {other}, the "
        "company HQ {co}.",
        value=signed(agency.he_vof),
        missions=agency.he,
        own=agency.own_observer_cards,
        other=agency.other_observer_cards,
        co=agency.co_cards,
    )


def _phases() -> Iterator[Topic]:
    for section in Section:
        rule = "F-MIS-1" if section is Section.SET_UP else f"F-{section.value}"
        yield _topic(
            section_name(section),
            _PHASES,
            [SECTIONS[section]],
            aliases=(rule, section.value, *spellings(section.label), *_whole_phase(section)),
        )
    for title, number in _long_phases().items():
        parts = [section_name(section) for section in Section if phase_of(section) == number]
        yield _topic(title, _PHASES, parts, aliases=(f"F-{number}", number))


def _long_phases() -> dict[Phrase, str]:
    """The number of each phase that has several sections. The enemy's has two numbers: the later is given."""
    return {title: number for number, title in PHASE_TITLES.items() if number not in set(Section)}


def _whole_phase(section: Section) -> list[str]:
    """The names of the phase that has no other section."""
    return spellings(PHASE_TITLES[section]) if section in PHASE_TITLES else []


def _events() -> Iterator[Topic]:
    for friendly, effect in FRIENDLY_EFFECTS.items():
        yield _topic(
            phrase("Event: {event}", event=friendly.label),
            _EVENTS,
            [effect],
            aliases=("F-MIS-7" if friendly in _MORE_EVENTS else "F-EVT-2", friendly.value),
        )
    for hostile, effect in ENEMY_EFFECTS.items():
        name = phrase("Enemy event: {event}", event=hostile.label)
        yield _topic(
            name,
            _EVENTS,
            [effect],
            aliases=("F-MIS-7" if hostile in _MORE_EVENTS else "F-EVT-3", hostile.value),
        )
    heat = phrase(
        "In a hot mission, each Exposed unit of two steps or more may lose a step as a casualty in clean-up."
    )
    yield _topic(phrase("Heat"), _EVENTS, [heat], aliases=("F-MIS-12",))
