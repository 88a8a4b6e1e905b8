"""Sentences about the medals for units, exits and sections, and about the deck running out."""

from core.m44.files.map_queries import hexes_of
from core.m44.files.switches.medals import exit_marks, prizes, ways_out
from core.m44.files.switches.objectives import objective_hexes
from core.m44.files.switches.places import battle_stars, hex_key
from core.m44.files.switches.prose import terms as t
from core.m44.files.switches.prose.clue import (
    DONE,
    LACKING,
    Clue,
    Hint,
    agrees,
    ask,
    for_side,
    on,
    sides_for,
    star,
)
from core.m44.files.switches.prose.references import ARMS, arms_in, has_names
from core.m44.files.switches.prose.sentences import Sentence
from core.m44.files.switches.prose.terms import Term
from core.m44.scenario import Scenario
from core.m44.sides import ENEMY, SIDES, Flank, Side
from core.m44.terrain import Terrain
from core.m44.unit_kinds import UnitType

DECK = Term(
    "deck|draw pile|last ~ card",
    "pioche|paquet|derniere carte",
    "*stapel*|deck|letzte ~ *karte",
    "mazzo|ultima carta",
)
RUNS_OUT = Term(
    "runs? out|exhausted|depleted|empty|used up|last ~ card|not ~ (re)?shuffled?",
    "epuisee?|vide|derniere carte|pas ~ (re)?melang*",
    "aufgebraucht|verbraucht|leer|letzte ~ *karte|nicht ~ gemischt",
    "esaurit[oa]|esaurisce|finisce|vuoto|ultima carta",
)
LOSES = Term("loses?|lost", "perd(ent|u)?", "verlier(t|en)", "perd(e|ono)")
AT_LEAST = Term("at least|minimum of", "au moins", "mindestens", "almeno")
SECTION = Term(
    "sections?|flanks?", "sections?|flancs?", "*sektor*|*abschnitt*|flanke*", "settor[ei]|sezion[ei]|fianc*"
)
CLEAR = Term(
    "no ~ units?|clear*|empty|free of",
    "aucune|vide|debarrass*",
    "keine*|frei|geraumt",
    "nessuna|liber[oa]|sgombr*",
)
BETWEEN = Term("between", "entre", "zwischen", "tra|fra")
OWN = Term("(its|their|his) own", "(son|leur) propre", "eigene*", "propri[oa]")
ENEMYS = Term(
    "enemy|opposite|opponent|opposing|far",
    "ennemie?|adverse|opposee?",
    "gegner*|feindlich*",
    "nemic[oa]|avversari[oa]|oppost[oa]",
)
CENTER = Term("cent(er|re|ral)", "centr(e|ale?)", "mitte|mittler*|zentr*", "centr(o|ale)")
_PARTICULAR = Term(
    "left|right|north*|south*|east*|west*|corner|towns?|villages?|bridges?|through|via",
    "gauche|droite?|nord|sud|ouest|coin|villes?|ponts?",
    "link*|recht*|nord*|sud*|west*|ecke|stadt|brucke",
    "sinistr[ao]|destr[ao]|nord|sud|ovest|angolo|citta|ponte",
)
_PER_FIGURE = Term(
    "(each|per|every) ~ figure", "(chaque|par) figurine", "(jede|pro) ~ figur", "(ogni|per) miniatura"
)
TIGER = Term("tigers?", "tigres?", "tiger*", "tigre")
_THAT_ONE = Term(
    "snipers?|(this|that|these) units?", "snipers?|cette|ces", "scharfschutz*|diese*", "cecchin[oi]|quest[ae]"
)
_CAPTURE = Term("captur*", "captur*|prise", "erober*|einnahme", "cattur*|conquist*")
_EXIT_WORDS = Term("exits?|markers?|victory", "sorties?|victoire", "ausgang*", "uscit[ae]|vittoria")


def _victim(sentence: Sentence) -> Side | None:
    """The side whose units are destroyed."""
    gainer = sentence.beneficiary()
    return ENEMY[gainer] if gainer else sentence.side_near(t.UNIT | t.INFANTRY | t.ARMOR | t.ARTILLERY)


def _is_double(sentence: Sentence) -> bool:
    return sentence.count(t.MEDAL) == 2 or (sentence.has(t.MORE) and sentence.count(t.MEDAL) in (None, 1))


def _worth(scenario: Scenario, sentence: Sentence) -> Hint | None:
    if not _is_double(sentence) or sentence.has(t.EXIT | t.BRIDGE | t.TRUCK | t.TRAIN | t.NOT):
        return None
    arms, side = arms_in(sentence), _victim(sentence)
    classes = [(each, arm) for each in sides_for(side) for arm in arms or ARMS if prizes(scenario, each, arm)]
    units = [unit for each, arm in classes for unit in prizes(scenario, each, arm)]
    if any((unit.medals or 1) > 1 for unit in units):
        return Hint(numbers={2})
    if not arms and not sentence.has(t.UNIT | TIGER):
        return None
    some = [unit for unit in units if unit.at in battle_stars(scenario)] if sentence.has(t.MARKED) else []
    if sentence.has(TIGER):
        some = [unit for unit in units if unit.type is UnitType.TIGER]
    elif sentence.has(t.ELITE):
        some = [unit for unit in units if unit.type in (UnitType.ELITE_ARMOR, UnitType.SPECIAL_FORCES)]
    if some and len(some) < len(units):
        return star(*(hex_key(scenario, unit.at) for unit in some), numbers=[2])
    keys = []
    for each, arm in classes:
        marked = {unit.at for unit in prizes(scenario, each, arm)} <= set(
            objective_hexes(scenario, ENEMY[each])
        )
        keys.append(f"{each}.{arm}.m" if marked else f"{each}.{arm}")
    marks = [key for key in keys if key.endswith(".m")]
    keys = marks if marks and not side else keys
    if arms and len({key.partition(".")[0] for key in keys}) == 1 and not sentence.has(t.SOME | t.MARKED):
        return star(*keys, numbers=[2])
    return ask([*keys, *(hex_key(scenario, unit.at) for unit in units)], [2])


def _no_medals(scenario: Scenario, sentence: Sentence) -> Hint | None:
    """X-SCN-1."""
    if arms_in(sentence) or sentence.has(t.TRUCK | t.TRAIN | t.MARKED | t.PARADROP | t.IF | t.EXIT):
        return None
    if not sentence.has(t.UNIT) or sentence.has(_THAT_ONE):
        return None
    named = sentence.mentions()
    owner = sentence.side_near(t.UNIT)
    players = sentence.beneficiary() or (
        named[0][1] if len(sentence.sides) > 1 and named[0][1] is not owner else None
    )
    if players is None and owner:
        after = sentence.words[named[0][0] :].split()[:3]
        players = ENEMY[owner] if sentence.part(" ".join(after)).has(t.UNIT) else owner
    return for_side(players)


def _leaver(scenario: Scenario, sentence: Sentence) -> Side | None:
    edges = sentence.owners()
    side = sentence.beneficiary() if not (sentence.clause(t.EXIT) or sentence).has(t.UNIT) else None
    return side or sentence.actor(t.EXIT) or (ENEMY[edges.pop()] if len(edges) == 1 else None)


def arrow_side(scenario: Scenario) -> Side | None:
    """The side that faces the edge on which all the exit arrows lie."""
    board = scenario.board
    facing = (
        side for side in SIDES if set(scenario.arrows) <= set(board.baseline(side is not scenario.bottom))
    )
    return next(facing, None) if scenario.arrows else None


def _exit(scenario: Scenario, sentence: Sentence) -> Hint | None:
    if not sentence.has(t.MEDAL | t.MARKED | t.EDGE) or sentence.has(t.NOT | AT_LEAST):
        return None
    side = _leaver(scenario, sentence) or arrow_side(scenario)
    if any(side in (way_out.side, None) for way_out in scenario.exits):
        return Hint(
            numbers={len(way.hexes) for way in scenario.exits} | {2} if not _is_double(sentence) else ()
        )
    if side is None:
        return for_side(None, ".marked", ".between", ".far", ".near")
    ways, marks = ways_out(scenario, side), exit_marks(scenario, side)
    fitting: list[str]
    if marks and (scenario.arrows or sentence.has(t.MARKED)):
        fitting = ["marked", "between"]
        if sentence.has(BETWEEN) and "between" in ways:
            fitting = ["between"]
        elif len(marks) != 2 or sentence.has(t.ROAD) or sentence.count(t.HEX) == 2:
            fitting = ["marked"]
    elif (
        sentence.has(t.MARKED | _PARTICULAR)
        or has_names(sentence, _EXIT_WORDS)
        or sentence.has(t.ROAD, SECTION)
    ):
        fitting = list(ways)
    elif side in sentence.owners() or sentence.has(OWN):
        fitting = ["near"]
    elif sentence.has(t.ROAD):
        fitting = (
            ["roads"]
            if sentence.count(t.HEX | t.ROAD) in (None, len(ways.get("roads", ("", ()))[1]))
            else list(ways)
        )
    elif sentence.has(CENTER | SECTION):
        fitting = ["center"] if sentence.has(CENTER) else [flank.value for flank in Flank]
    else:
        fitting = ["far"] if sentence.has(t.EDGE | ENEMYS) or not marks else ["marked", "far"]
    return for_side(
        side, *(f".{way}" for way in [way for way in fitting if way in ways] or ways), numbers=[len(marks)]
    )


def _exit_only(scenario: Scenario, sentence: Sentence) -> Hint | None:
    arms = arms_in(sentence.clause(t.EXIT) or sentence)
    if (
        len(arms) != 1
        or len(arms_in(sentence)) > 1
        or _is_double(sentence)
        or sentence.has(t.NOT | t.TRUCK | AT_LEAST)
    ):
        return None
    if any(way_out.only for way_out in scenario.exits):
        return DONE
    return star(arms[0]) if sentence.has(t.ONLY) else ask(arms)


def _exit_double(scenario: Scenario, sentence: Sentence) -> Hint | None:
    doubled = [clause for clause in map(sentence.part, sentence.clauses) if _is_double(clause)]
    return star("on") if any(clause.has(t.INFANTRY) or not arms_in(clause) for clause in doubled) else None


def _must_exit(scenario: Scenario, sentence: Sentence) -> Hint | None:
    if rule := scenario.rules.must_exit:
        return agrees(sentence, [rule.side], sentence.count(t.UNIT), [rule.units])
    if not sentence.has(t.MUST | t.WIN):
        return None
    return for_side(sentence.actor(t.EXIT), f".{sentence.count(t.UNIT) or 1}", numbers=sentence.numbers)


def _cleared(scenario: Scenario, sentence: Sentence) -> Hint:
    if goals := scenario.rules.empty_sections:
        return agrees(
            sentence, (goal.side for goal in goals), sentence.count(t.MEDAL), [goal.medals for goal in goals]
        )
    side = sentence.beneficiary() or sentence.side_near(t.MEDAL)
    return ask(f"{each}.{flank}" for each in sides_for(side) for flank in Flank)


def _deck(scenario: Scenario, sentence: Sentence) -> Hint | None:
    """The winner is named beside a "wins" that is neither denied nor in the condition."""
    for clause in reversed([*map(sentence.part, sentence.clauses)]):
        if (
            clause.has(t.WIN)
            and not clause.denies(t.WIN)
            and not clause.has(t.MUST)
            and (side := clause.side_near(t.WIN))
        ):
            return star(side)
        if clause.has(LOSES) and (side := clause.side_near(LOSES)):
            return star(ENEMY[side])
    hurried = sentence.side_near(t.WIN) if sentence.has(t.MUST) else None
    if hurried:
        return star(ENEMY[hurried])
    if scenario.rules.wins_on_empty_deck:
        return DONE
    return for_side(None) if sentence.has(t.WIN | LOSES) else None


def _headquarters(scenario: Scenario, sentence: Sentence) -> Hint | None:
    if sentence.has(t.MEDAL | t.WIN) and not sentence.has(t.CARD | t.RULES):
        return None
    return star("on") if hexes_of(scenario.map, Terrain.HEADQUARTERS) else LACKING


def _medal_count(scenario: Scenario, sentence: Sentence) -> Hint | None:
    """As in "Axis: 6 medals"."""
    rest = sentence.without(t.MEDAL | t.ALLIES | t.AXIS | t.PLAYER | t.COMMON | t.WIN | t.BOTH)
    if any(len(word) > 2 and word != "victory" for word in rest.words.split()):
        return None
    return Hint(numbers={scenario.medals[side] for side in sentence.sides or SIDES})


_LEAVING = (t.EXIT, t.MEDAL, t.MOVE, t.REMOVE)

CLUES = (
    Clue("worth", (t.KILL, t.MEDAL), _worth, (t.KILL, t.MEDAL, t.MORE, t.EXCEPT, t.IF)),
    Clue("no-medals", (t.NOT, t.KILL, t.MEDAL), _no_medals, (t.NOT, t.KILL, t.MEDAL)),
    Clue(
        "exit",
        (t.EXIT,),
        _exit,
        _LEAVING,
        goes_on=t.REMOVE | Term("track|stand", "tableau|piste", "*leiste", "tracciato"),
    ),
    Clue("exit-only", (t.EXIT, t.MEDAL | t.ONLY), _exit_only, (*_LEAVING, t.ONLY)),
    Clue("exit-double", (t.EXIT, t.INFANTRY, t.MEDAL), _exit_double, (*_LEAVING, t.MORE), {2}),
    Clue("exit-trucks", (t.EXIT, t.TRUCK, _PER_FIGURE), on, _LEAVING),
    Clue("must-exit", (t.EXIT, AT_LEAST), _must_exit, (*_LEAVING, t.MUST, t.WIN, t.GROUP)),
    Clue("cleared", (SECTION, t.MEDAL, CLEAR), _cleared, (t.MEDAL, t.NOT, t.IF), unless=t.EXIT),
    Clue("deck", (DECK, RUNS_OUT), _deck, (t.CARD, t.WIN, t.IF, t.NOT, t.MUST)),
    Clue("hq", (_CAPTURE, t.HEADQUARTERS), _headquarters),
    Clue("", (t.MEDAL,), _medal_count, (t.MEDAL, t.WIN)),
)
