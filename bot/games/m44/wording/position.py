"""The state of a battle in words: the score, one hex, and the map's text twin."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from bot.games.m44.campaign.in_battle import off_the_board
from bot.games.m44.wording.briefing import goals
from bot.games.m44.wording.special_terms import hex_names, peculiarities
from bot.games.m44.wording.words import card_names, unit_at
from core.engine.phrase import Phrase, counted, phrase
from core.m44.board import Hex, col_row
from core.m44.cards import CARDS
from core.m44.obstacles import OBSTACLES
from core.m44.queries import declared_assault
from core.m44.sides import FLANK_NAMES, SIDE_NAMES, SIDES, Flank, Side
from core.m44.terrain import TERRAIN, Terrain
from core.m44.unit_kinds import UNITS
from core.m44.units import Unit
from core.m44.view import View


def score(view: View) -> Phrase:
    def standing(side: Side) -> Phrase:
        facts = view.standings[side]
        won = phrase("{side} {won}/{needed}", side=SIDE_NAMES[side], won=facts.medals, needed=facts.needed)
        if facts.truck_tally:
            won = phrase("{medals} (trucks {tally}/3)", medals=won, tally=facts.truck_tally)
        if facts.half_track_tally:
            won = phrase("{medals} (half-tracks {tally}/3)", medals=won, tally=facts.half_track_tally)
        return won

    return phrase("Medals: {sides}.", sides=tuple(map(standing, SIDES)))


def state_of_play(view: View) -> list[Phrase]:
    """The score, after any attack that is declared and waits for the defender."""
    assault = declared_assault(view)
    if assault is None:
        kept = [*off_the_board(view)]
        if len(kept) > 1:
            kept = [phrase("{allies} {axis}", allies=kept[0], axis=kept[1])]
        return [score(view), *kept]
    attacker, target = (unit_at(unit.type, view.board.names[unit.at]) for unit in assault)
    waiting = phrase(
        "Close assault: {attacker} → {target}. The defender is asked about Ambush, held or not.",
        attacker=attacker,
        target=target,
    )
    return [waiting, score(view)]


def turn_title(view: View) -> Phrase:
    if view.result:
        return phrase("The end, in turn {number}", number=view.turn)
    if view.preparing:
        return phrase("Before the battle")
    return phrase("Turn {number}: {side}", number=view.turn, side=SIDE_NAMES[view.active])


def status(view: View) -> Iterator[Phrase]:
    yield score(view)
    for side in SIDES:
        yield phrase(
            "{side}: {units}, {cards} in hand.",
            side=SIDE_NAMES[side],
            units=counted("{n} unit", "{n} units", sum(unit.side is side for unit in view.units)),
            cards=counted("{n} card", "{n} cards", view.standings[side].cards),
        )
    yield from off_the_board(view, with_tokens=True)
    for objective, holder in zip(view.scenario.objectives, view.holders, strict=False):
        if holder:
            place = view.board.names[objective.hexes[0]]
            yield phrase("Objective {hex} is held by: {side}.", hex=place, side=SIDE_NAMES[holder])
    if view.last_turn and view.last_turn.cards:
        yield phrase("Played last turn: {cards}.", cards=card_names(view.last_turn.cards))
    if view.visibility is not None:
        yield counted("Visibility: {n} hex.", "Visibility: {n} hexes.", view.visibility)
    yield counted("{n} card is left in the deck.", "{n} cards are left in the deck.", view.deck)
    yield from discards(view)


def discards(view: View) -> Iterator[Phrase]:
    """In the order of the deck, so that a card is easy to look for."""
    copies = Counter(view.discards)
    cards = tuple(
        phrase("{card} ×{n}", card=kind.name, n=copies[card]) if copies[card] > 1 else kind.name
        for card, kind in CARDS.items()
        if card in copies
    )
    if cards:
        yield phrase("Discards: {cards}.", cards=cards)
    if view.face_down:
        yield counted(
            "{n} card was discarded face down.", "{n} cards were discarded face down.", view.face_down
        )
    if not (cards or view.face_down):
        yield phrase("There are no discards.")


def features(view: View, at: Hex) -> tuple[Phrase, ...]:
    """All that lies on a hex but its unit. Open ground has none."""
    return tuple(name for name, hexes in features_by_name(view).items() if at in hexes)


def describe_unit(view: View, unit: Unit) -> Phrase:
    marks = (
        unit.aboard and phrase("in a landing craft"),
        unit.boats and phrase("with boats"),
        unit.leader and phrase("with a leader"),
        unit.camouflaged and phrase("camouflaged"),
        bool(unit.crosshairs) and phrase("under a cross-hair"),
    )
    remarks = [mark for mark in marks if mark]
    remarks += peculiarities(unit)
    remarks += [phrase("carrying {unit}", unit=UNITS[rider.type].name) for rider in unit.passengers]
    words = phrase(
        "{hex} {unit} {figures}/{strength}",
        hex="+".join(hex_names(view.scenario, unit.hexes)),
        unit=unit.kind.name,
        figures=unit.figures,
        strength=unit.strength,
    )
    return phrase("{unit} ({remarks})", unit=words, remarks=tuple(remarks)) if remarks else words


def map_text(view: View) -> Iterator[Phrase]:
    board = view.board
    yield phrase(
        "Rows run from 1 at the bottom to {rows} at the top, and hexes from A at the left. "
        "Even rows sit half a hex to the right: A2 touches A1, B1, A3 and B3.",
        rows=board.rows,
    )
    for side in SIDES:
        units = sorted((unit for unit in view.units if unit.side is side), key=lambda unit: _across(unit.at))
        listed = tuple(describe_unit(view, unit) for unit in units) or (phrase("no units"),)
        if side is view.scenario.bottom:
            yield phrase("{side}, from the bottom: {units}.", side=SIDE_NAMES[side], units=listed)
        else:
            yield phrase("{side}, from the top: {units}.", side=SIDE_NAMES[side], units=listed)
    for name, hexes in features_by_name(view).items():
        yield phrase("{feature}: {hexes}.", feature=name, hexes=_runs(view, hexes))
    yield phrase(
        "Sections, as the bottom side names them: {sections}. The top side swaps left and right.",
        sections=tuple(_flank(view, flank) for flank in Flank),
    )
    yield from off_the_board(view)
    yield from goals(view.scenario)
    yield score(view)


def _across(at: Hex) -> tuple[int, int]:
    col, row = col_row(at)
    return col // 2, -row


def _flank(view: View, flank: Flank) -> Phrase:
    board = view.board
    area = frozenset().union(*(board.sections[section] for section in board.flank_sections(flank, True)))
    spans = [[board.names[at][0] for at in board.row(row) if at in area] for row in (0, 1)]
    odd, even = (f"{letters[0]}–{letters[-1]}" for letters in spans)
    return phrase("{flank} {odd} (even rows {even})", flank=FLANK_NAMES[flank], odd=odd, even=even)


def features_by_name(view: View) -> dict[Phrase, list[Hex]]:
    """Each terrain, obstacle and marker on the board, with its hexes."""
    scenario, found = view.scenario, defaultdict(list)
    tiles = {tile.at: tile for tile in scenario.map.tiles}
    for at in view.board.hexes:
        tile = tiles.get(at)
        terrain = tile.terrain if tile else scenario.map.bare_ground(at, scenario.rules.flooded)
        if terrain is not Terrain.OPEN:
            found[TERRAIN[terrain].name].append(at)
        if tile and tile.road and terrain is not Terrain.ROAD and TERRAIN[terrain].carries_road:
            found[TERRAIN[Terrain.ROAD].name].append(at)
        if tile and tile.impassable:
            found[phrase("impassable")].append(at)
    for fixture in view.fixtures:
        name = OBSTACLES[fixture.obstacle].name
        if fixture.owner and OBSTACLES[fixture.obstacle].owned:
            name = phrase("{obstacle} ({side})", obstacle=name, side=SIDE_NAMES[fixture.owner])
        found[name].append(fixture.at)
    for field in view.minefields:
        name = phrase("minefield") if field.strength is None else phrase("minefield of {n}", n=field.strength)
        if field.side:
            name = phrase("{obstacle} ({side})", obstacle=name, side=SIDE_NAMES[field.side])
        found[name].append(field.at)
    marked = {phrase("smoke"): view.smoke, phrase("sealed cave"): view.sealed_caves}
    marked[phrase("battle star")] = scenario.markers
    return {**found, **{name: list(hexes) for name, hexes in marked.items() if hexes}}


def _runs(view: View, hexes: list[Hex]) -> tuple[str, ...]:
    """Three or more neighbours in a row read as "A3–F3"."""
    runs: list[list[Hex]] = []
    for at in sorted(hexes):
        if runs and col_row(at - runs[-1][-1]) == (2, 0):
            runs[-1].append(at)
        else:
            runs.append([at])
    named = (hex_names(view.scenario, run) for run in runs)
    return tuple(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(run) for run in named)
