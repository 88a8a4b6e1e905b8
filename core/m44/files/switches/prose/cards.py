"""Sentences about the hands and about single cards."""

from core.m44.files.switches.prose import terms as t
from core.m44.files.switches.prose.armies import BLITZ
from core.m44.files.switches.prose.clue import DONE, LACKING, Clue, Hint, ask, for_side, holds, star
from core.m44.files.switches.prose.references import is_named, places_meant
from core.m44.files.switches.prose.sentences import Sentence
from core.m44.files.switches.prose.splitting import sentences_of
from core.m44.files.switches.prose.terms import Term
from core.m44.scenario import Scenario
from core.m44.sides import SIDES, Side

# By their word in a switch's key.
NAMES = {
    "air": Term(
        "air ?power",
        "attaque aerienne|puissance aerienne",
        "luftangriff|luftwaffe ?karte|luftunterstutzung",
        "potenza aerea|attacco aereo",
    ),
    "barrage": Term("barrage", "barrage", "sperrfeuer*", "sbarramento"),
    "bombard": Term(
        "artillery bombard*|bombard",
        "bombardement",
        "artilleriebeschuss|artilleriefeuer",
        "bombardamento( d artiglieria)?",
    ),
    "tanks": Term("armou?r assault", "assaut de blindes", "panzer(sturm)?angriff", "assalto corazzato"),
    "foot": Term(
        "infantry assault", "assaut d infanterie", "infanterie(sturm)?angriff", "assalto di fanteria"
    ),
    "hour": Term("finest hour", "heure de gloire", "(grosste|beste) stunde|sternstunde", "ora migliore"),
    "behind": Term(
        "behind enemy lines",
        "derriere les lignes ennemies",
        "hinter (den )?feindlichen linien",
        "dietro le linee nemiche",
    ),
    "medics": Term("medics", "medecins", "sanitater", "medici"),
    "dig": Term("dig in", "consolidation", "eingraben|verschanzen", "trincerarsi"),
    "hq": Term("direct from hq", "directives? du qg", "befehl (vom|aus dem) hq", "ordini dal qg"),
    "ambush": Term("ambush", "embuscade", "hinterhalt", "imboscata"),
    "counter": Term("counter ?attack", "contre attaque", "gegenangriff", "contrattacco"),
    "recon": Term(
        "recon(?! in force)( 1)?",
        "reconnaissance(?! en force)( 1)?",
        "aufklarung*( 1)?",
        "ricognizione(?! in forze)",
    ),
}
AIR_STRIKE = Term(
    "air ?strikes?", "frappes? aeriennes?", "luftschlag*", "attacchi aerei|incursion[ei] aere[ae]"
)
AS = Term(
    "as|like|instead|replac*|becomes?", "comme|remplac*|devient", "als|wie|ersetz*", "come|sostitui*|diventa"
)
_IN_PLACE_OF = Term(
    "in place of|instead of", "a la place|au lieu", "anstelle|(an)?statt", "al posto|invece d*"
)
DRAW = Term("draws?|drawn|drawing|dealt", "tire[rz]?|pioche[rz]?|piochee", "zieh(en|t)|gezogen", "pesca*")
_LATER = Term("after|turns?", "apres|tours?", "nach|zug*|runde*", "dopo|turn[oi]")
TAKE = Term(
    "takes?|hand|command cards?|starts? with",
    "prenez|prend|commencez|cartes? de commandement|main",
    "nehmen|nimmt|*kommandokarten",
    "prend[ei]|carte (di )?comando|mano",
)
FIRST = Term(
    "(moves?|plays?|goes|go) first|starts?", "en premier|commence*", "beginn(en|t)", "per prim[oi]|inizia"
)
ANY_CARD = t.any_of(*NAMES.values())
_AIR_RULES = Term(
    "air (rules|sorties?|pack)",
    "regles aeriennes|sorties? aeriennes?",
    "flugregel*|flugeinsatz*",
    "regole aeree|sortit[ae]",
)


def _named(sentence: Sentence) -> list[str]:
    """The cards, in the order in which it names them."""
    found = sorted((match.start(), word) for word, term in NAMES.items() for match in sentence.find(term))
    return list(dict.fromkeys(word for _, word in found))


def _player(sentence: Sentence) -> Side | None:
    """Who plays the card. None is both."""
    return None if sentence.has(t.BOTH) or len(sentence.sides) != 1 else sentence.sides.pop()


def _swapped(sentence: Sentence) -> list[str]:
    """The card, and the one that it acts as."""
    cards = _named(sentence)
    if len(cards) != 2 or not sentence.has(AS | _IN_PLACE_OF):
        return []
    first = sentence.find(NAMES[cards[0]])[0].start()
    return cards[::-1] if any(match.start() > first for match in sentence.find(_IN_PLACE_OF)) else cards


def _is_optional(sentence: Sentence) -> bool:
    """A "may" after the second card only explains that card."""
    starts = [match.start() for match in sentence.find(ANY_CARD)]
    telling = sentence.part(sentence.words[: starts[1]]) if len(starts) > 1 else sentence
    return telling.has(t.MAY) and not telling.has(t.NOT)


def _swap(scenario: Scenario, sentence: Sentence) -> Hint | None:
    cards = _swapped(sentence)
    side, optional = _player(sentence), _is_optional(sentence)
    if cards in ([], ["recon", "air"]) or (cards == ["air", "bombard"] and not (side or optional)):
        return None
    if cards == ["air", "bombard"] and scenario.rules.no_air_power:
        return DONE
    ending = f".{cards[0]}.{cards[1]}{'.m' * optional}"
    if len(sentence.sides) > 1 and not sentence.has(t.BOTH):
        return ask((f"{who}{ending}" for who in ("both", *SIDES)), sentence.numbers)
    return star(f"{side or 'both'}{ending}", numbers=sentence.numbers)


def _no_air(scenario: Scenario, sentence: Sentence) -> Hint | None:
    for_both = not (_player(sentence) or _is_optional(sentence))
    return star("on") if for_both and _swapped(sentence) == ["air", "bombard"] else None


def _bar(scenario: Scenario, sentence: Sentence) -> Hint | None:
    """X-SCN-9."""
    cards = _named(sentence)
    forbidden = sentence.has(t.NOT) or sentence.has(DRAW, t.REMOVE)
    if (
        _swapped(sentence)
        or not forbidden
        or not sentence.sides
        or sentence.has(t.DICE | t.TURN | t.UNIT | t.HEX)
    ):
        return None
    cards = [card for card in cards if card != "counter"] or cards
    side = sentence.actor(t.NOT if sentence.has(t.NOT) else DRAW)
    return (
        star(*(f"{side}.{card}" for card in cards))
        if side
        else for_side(None, *(f".{card}" for card in cards))
    )


def _remove(scenario: Scenario, sentence: Sentence) -> Hint | None:
    """X-SCN-8."""
    if _swapped(sentence) or sentence.sides or sentence.has(t.UNIT | t.DICE) or sentence.has(t.IF, DRAW):
        return None
    cards = [card for card in _named(sentence) if not (card == "air" and scenario.rules.no_air_power)]
    return star(*cards)


def _air_strikes(scenario: Scenario, sentence: Sentence) -> Hint | None:
    if not (sentence.has(AIR_STRIKE) or _swapped(sentence) == ["recon", "air"]):
        return None
    side = sentence.actor(AIR_STRIKE | NAMES["recon"])
    sides = SIDES if sentence.has(t.BOTH) else (side,) if side else ()
    if sentence.has(BLITZ) and not sentence.has(t.BOTH) and Side.ALLIES not in sides:
        # The blitz brings the Axis its air strikes.
        return DONE
    having = {strikes.side for strikes in scenario.rules.air_strikes}
    if having and having.issuperset(sides):
        spotted = any(strikes.spotters for strikes in scenario.rules.air_strikes)
        return holds(spotted or not sentence.has(t.IF, t.HOLD | t.HILL), sentence.numbers)
    if sentence.has(t.IF, t.HOLD | t.HILL | t.HEX):
        found, sure = places_meant(scenario, sentence)
        keys = [f"{each}.{place.key}" for each in sides or SIDES for place in found]
        return star(*keys) if sure and len(keys) == 1 and is_named(sentence, found[0].name) else ask(keys)
    return star(*sides) if sides else for_side(None)


def _growing_hand(scenario: Scenario, sentence: Sentence) -> Hint | None:
    side = sentence.heading or sentence.actor(DRAW)
    if side is None or sentence.has(ANY_CARD | t.KILL | t.UNIT):
        return None
    if scenario.rules.growing_hand[side]:
        return Hint(numbers=sentence.numbers)
    near = [
        each
        for each in sentences_of(scenario)
        if each.lines == sentence.lines or (each.in_briefing and each.heading is side)
    ]
    sizes = [
        n
        for each in near
        for clause in each.clauses
        if (n := each.part(clause).without(_draws(each)).count(t.CARD))
    ]
    given = scenario.cards[side]
    start, end = (sizes[0], max(*sizes, given)) if sizes else (given, given)
    if end > start:
        return star(f"{side}.{start}-{end}", numbers=range(end + 1))
    return ask(
        f"{side}.{a}-{b}" for n in (1, 2, 3) for a, b in ((given, given + n), (given - n, given)) if a > 1
    )


def _draws(sentence: Sentence) -> Term:
    """A number of cards drawn, which is no size of a hand."""
    return Term(*[rf"(?:{getattr(DRAW | t.AND, sentence.language)})(?: sie)? [12]"] * len(t.LANGUAGES))


def _hand(scenario: Scenario, sentence: Sentence) -> Hint | None:
    """A sentence that only gives a hand, or says who begins."""
    if sentence.has(ANY_CARD | DRAW | t.UNIT) or not (sentence.in_briefing or sentence.has(TAKE)):
        return None
    sides = sentence.sides or ({sentence.heading} if sentence.heading else set(SIDES))
    if sentence.has(FIRST) and not sentence.has(t.CARD) and scenario.first not in sides:
        return LACKING
    sizes = [
        scenario.cards[side] + growth for side in sides for growth in (0, scenario.rules.growing_hand[side])
    ]
    return Hint(numbers=sizes)


def _heading(scenario: Scenario, sentence: Sentence) -> Hint | None:
    """As in "Allied player [Great Britain]: Major Smith"."""
    is_heading = sentence.in_briefing and (
        len(sentence.clauses) > 1 or "[" in sentence.text or len(sentence.words.split()) < 7
    )
    return DONE if is_heading and not sentence.has(t.UNIT | t.MAY) else None


def _without_air_rules(scenario: Scenario, sentence: Sentence) -> Hint:
    return holds(
        sentence.has(t.OFF | t.OPTIONAL) or (sentence.has(t.REMOVE) and not sentence.has(t.RULES)),
        sentence.numbers,
    )


_PLAYING = (t.CARD, t.BATTLE, t.MUST, t.TREAT, t.EXCEPT)

CLUES = (
    Clue("swap", (ANY_CARD,), _swap, (*_PLAYING, t.DICE, t.NOT, t.REMOVE)),
    Clue(
        "no-air",
        (NAMES["air"], NAMES["bombard"]),
        _no_air,
        (*_PLAYING, t.NOT, t.REMOVE, t.IF, t.MOVE, t.MORE, t.ORDER),
        {2, 3},
    ),
    Clue("bar", (ANY_CARD, t.CARD | t.MAY | t.NOT), _bar, (*_PLAYING, t.NOT, t.REMOVE, t.IF), goes_on=DRAW),
    Clue("remove", (ANY_CARD, t.REMOVE | t.OFF, t.CARD), _remove, (*_PLAYING, t.REMOVE, t.IF, t.NOT)),
    Clue(
        "air-strikes", (AIR_STRIKE | NAMES["recon"],), _air_strikes, (*_PLAYING, t.IF), goes_on=NAMES["recon"]
    ),
    Clue("hand", (DRAW, t.CARD, _LATER), _growing_hand, (t.CARD, t.TURN, t.IF, t.MORE, t.BATTLE, t.EXCEPT)),
    Clue("", (TAKE | FIRST,), _hand, (t.CARD, t.MOVE, t.BATTLE)),
    Clue("", (t.PLAYER,), _heading),
    Clue("", (_AIR_RULES,), _without_air_rules, (t.BEYOND, t.NOT, t.CARD, t.REMOVE, t.IF), unless=ANY_CARD),
)
