"""Questions about the board: close-ups, line of sight, reach and odds. None of them changes anything."""

from collections.abc import Iterable, Sequence

from bot.chat import Button
from bot.games.m44.details import attack_text
from bot.games.m44.labels import unit_label
from bot.games.m44.parsing import flank_named, hexes_named
from bot.games.m44.pictures import enemies_near, front, map_picture
from bot.games.m44.wording.position import describe_unit, features, score, turn_title
from bot.games.m44.wording.special_terms import hex_names
from bot.games.m44.wording.words import as_lines, capitalised, unit_of
from bot.games.presenter import Scene
from bot.narration.language import Say
from core.engine.names import fold
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.m44 import queries
from core.m44.board import Hex, col_row, distance
from core.m44.previews import BattlePreview
from core.m44.sides import FLANK_NAMES, SIDE_NAMES, Side, side_of
from core.m44.terrain import TERRAIN, Terrain
from core.m44.units import Unit
from core.m44.view import View
from renderers.m44.marks import Mark, Marking, Sight

_WIDE = "wide"
_QUESTIONS = (
    (phrase("Odds of an attack"), "/odds"),
    (phrase("A unit's reach"), "/reach"),
    (phrase("Line of sight"), "/los"),
)


def show_map(view: View, words: Sequence[str], say: Say) -> Scene:
    """Sections are named as they lie in the picture."""
    title = say(turn_title(view))
    buttons = [Button(capitalised(say(name)), f"/map {flank}") for flank, name in FLANK_NAMES.items()]
    wide = fold("".join(words)) == _WIDE
    if wide or not words:
        if view.scenario.overlord and not wide:
            buttons.append(Button(say(phrase("In one piece")), f"/map {_WIDE}"))
        buttons += [Button(say(label), command) for label, command in _QUESTIONS]
        picture = map_picture(view, say, unfolded=wide)
        return Scene(title=title, text=say(score(view)), picture=picture, buttons=buttons)
    buttons.append(Button(say(phrase("Whole map")), "/map"))
    if not any(letter.isdigit() for letter in words[0]):
        flank = flank_named(" ".join(words))
        area = front(view, view.near_side, flank)
        text = phrase("The {flank} of the map.", flank=FLANK_NAMES[flank])
        return Scene(title=title, text=say(text), picture=map_picture(view, say, focus=area), buttons=buttons)
    hexes = list(dict.fromkeys(hexes_named(view, words)))
    picture = map_picture(view, say, focus=hexes, marks=[Mark(at, Marking.SELECTED) for at in hexes])
    text_lines = as_lines((hex_contents(view, at, features(view, at)) for at in hexes[:6]), say)
    return Scene(title=title, text=text_lines, picture=picture, buttons=buttons)


def show_sight(view: View, words: Sequence[str], say: Say) -> Scene:
    hexes = _at_most(view, words, 2, "/los C2 C5")
    if not hexes:
        return _ask(
            view, phrase("From which unit? For other hexes, type /los C2 C5."), "/los", view.units, say
        )
    if len(hexes) == 1:
        return _ask_target(view, hexes[0], "/los", [unit for unit in view.units if unit.at != hexes[0]], say)
    start, end = hexes
    sight, (first, second) = queries.sight(view, start, end), hex_names(view.scenario, hexes)
    verdict = (
        phrase("{first} and {second} see each other.", first=first, second=second)
        if sight.clear
        else phrase(
            "The line from {first} to {second} is blocked by: {things}.",
            first=first,
            second=second,
            things=sight.blockers,
        )
    )
    return Scene(
        text=as_lines([verdict, phrase("Range: {n}.", n=distance(start, end))], say),
        picture=map_picture(view, say, focus=hexes, sight=Sight(start, end, sight.hexes)),
        data={"sight": sight.clear},
    )


def show_reach(view: View, words: Sequence[str], say: Say) -> Scene:
    hexes = _at_most(view, words, 1, "/reach C2")
    if not hexes:
        return _ask(view, phrase("Which unit?"), "/reach", view.units, say)
    (start,) = hexes
    routes, unit = queries.reach(view, start), view.unit_at(start)
    assert unit
    ends = sorted(routes, key=lambda at: (view.board.names[at][0], -col_row(at)[1]))
    ready = [end for end in ends if unit.kind.weapon and not routes[end].bar]
    spent = [end for end in ends if end not in ready]
    sentences = []
    if ready:
        sentences.append(
            phrase("It can move and still battle: {hexes}.", hexes=hex_names(view.scenario, ready))
        )
    if spent:
        sentences.append(
            phrase("It can move, without battling: {hexes}.", hexes=hex_names(view.scenario, spent))
        )
    marks = [Mark(end, Marking.REACH_AND_READY if end in ready else Marking.REACH) for end in ends]
    area = [start, *ends, *enemies_near(view, unit.side, [start, *ends])]
    return Scene(
        title=capitalised(say(describe_unit(view, unit))),
        text=as_lines(sentences or [phrase("It cannot move now.")], say),
        picture=map_picture(view, say, marks=[Mark(start, Marking.SELECTED), *marks], focus=area),
        data={"hexes": list(hex_names(view.scenario, ends))},
    )


def show_odds(view: View, words: Sequence[str], say: Say) -> Scene:
    hexes = _at_most(view, words, 2, "/odds C3 C5")
    if not hexes:
        return _ask(view, phrase("Which unit attacks?"), "/odds", view.units, say)
    if len(hexes) == 1:
        attacker = view.unit_at(hexes[0])
        enemies = [unit for unit in view.units if not attacker or unit.side is not attacker.side]
        return _ask_target(view, hexes[0], "/odds", enemies, say)
    start, target = hexes
    try:
        odds = queries.odds(view, start, target)
    except Refused as refusal:
        odds = queries.Odds(0, refusal=refusal)
    marks = [Mark(start, Marking.SELECTED), Mark(target, Marking.TARGET, dice=odds.dice)]
    chances = {"hit": odds.hit, "flag": odds.flag, "elimination": odds.elimination}
    if odds.refusal:
        text = say.refusal(odds.refusal)
    else:
        attack = attack_text(view, BattlePreview(start, target, odds.terms, odds.hits_on))
        text = as_lines([attack, chances_of(odds)], say)
    picture = map_picture(view, say, marks=marks, focus=hexes)
    return Scene(text=text, picture=picture, data={"dice": odds.dice, "chances": chances})


def _at_most(view: View, words: Sequence[str], most: int, usage: str) -> list[Hex]:
    hexes = hexes_named(view, words)
    if len(hexes) > most:
        raise Refused(phrase("That is too many hexes. Type it like this: {usage}", usage=usage))
    return hexes


def _ask(view: View, question: Phrase, command: str, units: Iterable[Unit], say: Say) -> Scene:
    """The player's own units come first."""
    own: Side = side_of(view.seat) if view.seat else view.active
    return _offer(
        view, question, command, sorted(units, key=lambda u: (u.side is not own, col_row(u.at))), say
    )


def _ask_target(view: View, start: Hex, command: str, units: Iterable[Unit], say: Say) -> Scene:
    question = phrase("From {start} to which unit?", start=unit_label(view, start))
    nearest = sorted(units, key=lambda unit: distance(start, unit.at))
    return _offer(view, question, f"{command} {view.board.names[start]}", nearest, say)


def _offer(view: View, question: Phrase, command: str, units: Iterable[Unit], say: Say) -> Scene:
    names = view.board.names
    buttons = [
        Button(f"{names[unit.at]} {say(unit_of(unit.side, unit.type))}", f"{command} {names[unit.at]}")
        for unit in units
    ]
    return Scene(text=say(question), picture=map_picture(view, say), buttons=buttons)


def chances_of(odds: queries.Odds) -> Phrase:
    return phrase(
        "A hit or more: {hit}%. A flag or more: {flag}%. Destroyed: {destroyed}%.",
        hit=round(100 * odds.hit),
        flag=round(100 * odds.flag),
        destroyed=round(100 * odds.elimination),
    )


def hex_contents(view: View, at: Hex, lying_there: Sequence[Phrase]) -> Phrase:
    things = tuple(lying_there) or (TERRAIN[Terrain.OPEN].name,)
    ground = phrase("{hex}: {things}.", hex=view.board.names[at], things=things)
    if unit := view.unit_at(at):
        return phrase(
            "{ground} {side}: {unit}.",
            ground=ground,
            side=SIDE_NAMES[unit.side],
            unit=describe_unit(view, unit),
        )
    return ground
