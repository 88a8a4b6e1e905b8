"""Sentences about objectives and sudden death."""

from collections.abc import Callable, Iterable

from core.m44.files.map_queries import hexes_of
from core.m44.files.switches.objectives import objective_hexes
from core.m44.files.switches.places import KINDS, Pieces, hex_key, place_name, places
from core.m44.files.switches.prose import terms as t
from core.m44.files.switches.prose.clue import (
    DONE,
    LACKING,
    Clue,
    Hint,
    Read,
    agrees,
    ask,
    holds,
    sides_for,
    star,
)
from core.m44.files.switches.prose.references import arms_in, grounds_in, has_names, is_named, places_meant
from core.m44.files.switches.prose.sentences import Sentence
from core.m44.files.switches.prose.terms import Term
from core.m44.scenario import Hold, Objective, Scenario
from core.m44.sides import ENEMY, SIDES, Side
from core.m44.terrain import Terrain

PERMANENT = Term(
    "permanent*|even (if|when|after|though) ~ (leaves?|moves?|vacat*|is eliminated|retreats?)|(cannot|never) be lost|for good",
    "permanente?s?|definiti*|meme si ~ (quitte|s en va|part|est eliminee|se deplace)",
    "dauerhaft*|permanent*|endgultig*|(auch|selbst) wenn( \\w+){0,6} (verlasst|vernichtet)",
    "permanent[ei]|definitiv*|anche se ~ (lascia|abbandona|esce|viene eliminata)",
)
TEMPORARY = Term(
    "temporary|as long as|no longer counts?",
    "temporaires?|tant qu*|remise en jeu|ne compte plus",
    "temporar*|solange|wieder verloren",
    "temporane[aeio]|finche|non conta piu",
)
LAST = Term(
    "last to occupy|last occupied",
    "dernier (a (l )?occuper|occupant)",
    "zuletzt besetz*|letzte* besetz*",
    "ultimo a occupar*",
)
SOLE = Term("sole control", "controle exclusif", "alleinige* kontrolle", "controllo esclusivo")
MAJORITY = Term(
    "majority|most (of|hexes|town|units)",
    "majorit*|le plus d*",
    "mehrheit*|die meisten",
    "maggioranza|maggior parte",
)
TURN_START = Term(
    "turn start|(start|beginning) of ~ turn",
    "debut d\\w{0,2} ~ tour",
    "zugbeginn*|(beginn|anfang) ~ (zug|zuges|zugs|runde)",
    "inizio (del|di) ~ turno|inizio turno",
)
TURN_END = Term(
    "end of ~ turn",
    "fin d\\w{0,2} ~ tour",
    "ende ~ (zug|zuges|zugs|runde)|zugende",
    "(fine|termine) (del|di) ~ turno",
)
AT_ONCE = Term(
    "sudden death|immediate*|instant*|at once|automatic*|outright",
    "mort subite|immediate*|aussitot|automatique*|sur le champ",
    "sofort*|sudden death|automatisch*",
    "morte improvvisa|subito|immediata*|automatica*",
)
VICTORY = t.WIN | Term(
    "sudden death|(immediate|instant|automatic) victory",
    "mort subite|victoire immediate",
    "sudden death|sofortige* sieg",
    "morte improvvisa|vittoria immediata",
)
NEEDED = Term(
    "including|must (include|be)|(cannot|not) win (without|unless)|to win ~ must|must ~ to win",
    "dont|y compris|ne peu(t|vent) (pas )?gagner (sans|qu*)",
    "darunter|einschliesslich|nur gewinnen",
    "compres[aoei]|inclus[aoei]|non (puo|possono) vincere senza",
)
DEFAULT = Term(
    "otherwise|as long as ~ (no|not)|unless ~ occup*|until ~ (occup*|captur*)",
    "sinon|tant qu* ~ (aucune?|pas)",
    "ansonsten|andernfalls|solange ~ (kein*|nicht)",
    "altrimenti|finche ~ (nessun*|non)",
)
_PLACE_IT = Term("place|put", "place[rz]|pose[rz]", "legen", "piazza*|metti*|posiziona*")
_OBJECTIVE_WORDS = Term(
    "objectives?|victory|turn|start", "objectifs?|victoire", "*ziel*", "obiettiv[oi]|vittoria"
)
_OWN_WORDS = (PERMANENT, TEMPORARY, LAST, SOLE, MAJORITY, TURN_START, AT_ONCE, _OBJECTIVE_WORDS)


def _claimant(sentence: Sentence) -> Side | None:
    """The one side for which the objective is."""
    if sentence.has(t.BOTH):
        return None
    return sentence.beneficiary() or (sentence.sides.pop() if len(sentence.sides) == 1 else None)


def _on(scenario: Scenario, goals: Iterable[Objective], pieces: Pieces) -> list[Objective]:
    hexes = set(hexes_of(scenario.map, *pieces))
    return [goal for goal in goals if hexes.intersection(goal.hexes)]


def _goals_meant(scenario: Scenario, sentence: Sentence) -> tuple[list[Objective], bool]:
    """The objectives that a sentence is about, and whether that is certain."""
    side = _claimant(sentence)
    goals = [goal for goal in scenario.objectives if side is None or goal.side in (side, None)]
    named = [goal for goal in goals if any(is_named(sentence, place_name(scenario, at)) for at in goal.hexes)]
    kinds = [KINDS[kind][1] for kind in grounds_in(sentence) if kind != "rivers"]
    kinds += [(Terrain.HEADQUARTERS,)] * sentence.has(t.HEADQUARTERS)
    meant, certain = [], True
    for pieces in kinds:
        alike = _on(scenario, goals, pieces)
        chosen = [goal for goal in alike if goal in named]
        counted = sentence.count(t.TOWN | t.BRIDGE | t.BUNKER | t.HILL) == len(alike)
        picky = sentence.has(t.SOME) or has_names(sentence, *_OWN_WORDS)
        certain &= bool(chosen) or len(alike) < 2 or counted or not picky
        meant += chosen or alike
    # A label beside a town also lies near its bridge, which "the bridge at X" means alone.
    meant += [
        goal
        for goal in named
        if not any(
            place_name(scenario, goal.hexes[0]) == place_name(scenario, other.hexes[0]) for other in meant
        )
    ]
    if meant or named:
        return list(dict.fromkeys(meant or named)), certain
    if kinds or has_names(sentence, *_OWN_WORDS):
        return goals, len(goals) == 1 and not kinds
    for earlier in sentence.earlier():
        if earlier.has(t.MEDAL):
            return _goals_meant(scenario, earlier)
    return goals, True


def _key(scenario: Scenario, goal: Objective) -> str:
    return (
        hex_key(scenario, goal.hexes[0])
        if len({each.hexes[0] for each in scenario.objectives}) > 1
        else "all"
    )


def _amending(has: Callable[[Objective], object], *, mixed: Term | None = None) -> Read:
    """For a switch that changes the terms of some objectives. With `mixed`, only some that are named may be meant."""

    def read(scenario: Scenario, sentence: Sentence) -> Hint | None:
        goals, certain = _goals_meant(scenario, sentence)
        if not goals:
            return LACKING
        if any(map(has, goals)):
            return DONE
        keys = list(dict.fromkeys(_key(scenario, goal) for goal in goals))
        if not certain or (mixed and sentence.has(mixed) and len(goals) > 1):
            return ask(keys)
        return star("all") if len(goals) == len(scenario.objectives) else star(*keys)

    return read


def _held(hold: Hold) -> Read:
    return _amending(lambda goal: goal.hold is hold, mixed=TEMPORARY)


def _is_about_units(sentence: Sentence) -> bool:
    """A medal for destroying a unit or for leaving the board, and not for ground."""
    rest = sentence.without(PERMANENT)
    return rest.has(t.EXIT) or (rest.has(t.KILL) and not sentence.has(t.IF))


def _permanent(scenario: Scenario, sentence: Sentence) -> Hint | None:
    about_medals = sentence.has(t.MEDAL | _OBJECTIVE_WORDS) or any(
        each.has(t.MEDAL) for each in sentence.earlier()
    )
    if _is_about_units(sentence) or not about_medals or sentence.has(MAJORITY):
        return None
    return _held(Hold.PERMANENT)(scenario, sentence)


def _double(scenario: Scenario, sentence: Sentence) -> Hint | None:
    if (
        sentence.count(t.MEDAL) != 2
        or _is_about_units(sentence)
        or sentence.has(MAJORITY | t.START | _PLACE_IT)
    ):
        return None
    goals, _ = _goals_meant(scenario, sentence)
    if len(goals) > 1 and sentence.has(t.GROUP) and all(goal.medals == 1 for goal in goals):
        return LACKING
    hint = _amending(lambda goal: goal.medals == 2)(scenario, sentence)
    several_worths = len(sentence.find(t.MEDAL)) > 1 and 1 in sentence.numbers and len(goals) > 1
    return ask(_key(scenario, goal) for goal in goals) if hint and hint.keys and several_worths else hint


def _for_one_class(scenario: Scenario, sentence: Sentence) -> Hint | None:
    arms = arms_in(sentence)
    if len(arms) != 1 or _is_about_units(sentence) or sentence.has(VICTORY) or not sentence.has(t.ONLY):
        return None
    hint = _amending(lambda goal: goal.only)(scenario, sentence)
    return hint and Hint(tuple(f"{arms[0]}.{key}" for key in hint.keys), hint.question, lacking=hint.lacking)


def _majority(scenario: Scenario, sentence: Sentence) -> Hint:
    if any(goal.hold is Hold.MAJORITY for goal in scenario.objectives):
        return Hint(numbers=sentence.numbers)
    who, medals = _claimant(sentence) or "both", sentence.count(t.MEDAL) or 1
    if sentence.has(PERMANENT):
        return LACKING
    goals, certain = _goals_meant(scenario, sentence)
    marked = {at for goal in goals for at in goal.hexes}
    every = {at for goal in scenario.objectives if (goal.side or "both") == who for at in goal.hexes}
    stated = sentence.count(t.HEX | t.TOWN | t.BRIDGE | t.HILL | t.BUNKER)
    found, sure = places_meant(scenario, sentence)
    if (
        sure
        and stated in (None, len(found[0].hexes))
        and (marked <= set(found[0].hexes) or not certain)
        and len(found[0].hexes) > 1
    ):
        return star(f"{who}.{medals}.{found[0].key}", numbers=sentence.numbers)
    if certain and len(marked) > 1 and marked == every and stated in (None, len(marked)):
        return star(f"{who}.{medals}", numbers=sentence.numbers)
    wider = (*found, *(place for place in places(scenario).values() if marked.intersection(place.hexes)))
    return ask([f"{who}.{medals}", *(f"{who}.{medals}.{place.key}" for place in wider)], sentence.numbers)


def _sudden_death(scenario: Scenario, sentence: Sentence) -> Hint | None:
    """X-SCN-5."""
    if sentence.has(t.CARD | t.EXIT) or (sentence.has(t.KILL) and not sentence.has(t.HOLD)):
        return None
    if not sentence.has(AT_ONCE) and (sentence.has(t.MEDAL | t.NOT) or not sentence.has(t.IF, t.HOLD)):
        return None
    side = sentence.side_near(t.WIN) or sentence.actor(t.HOLD)
    when = ".e" if sentence.has(TURN_END) else ".s" if sentence.has(TURN_START) else ""
    stated = sentence.count(t.HEX | t.TOWN | t.BRIDGE | t.HILL | t.BUNKER | _OBJECTIVE_WORDS)
    stated = min(sentence.numbers) if stated and sentence.has(t.GROUP) else stated
    if needed := [goal.needed for goal in scenario.sudden_death if side in (goal.side, None)]:
        return agrees(sentence, SIDES, stated, needed)
    found, sure = places_meant(scenario, sentence)
    keys = []
    for each in sides_for(side):
        own = objective_hexes(scenario, each)
        areas = [(f".{place.key}", place.hexes) for place in found]
        if not sure and own:
            fits = any(set(own) == set(hexes) for _, hexes in areas) or not (
                grounds_in(sentence) or has_names(sentence, *_OWN_WORDS)
            )
            sure, areas = fits, [("", own), *([] if fits else areas)]
        for where, hexes in areas:
            whole = sentence.has(t.ALL | t.GROUP) or len(hexes) == 1 or not where
            counts = [stated] if stated else [len(hexes)] if whole else [1, len(hexes)]
            keys += [f"{each}.{count}{where}{when}" for count in counts if count <= len(hexes)]
    return star(*keys, numbers=sentence.numbers) if sure and len(keys) == 1 else ask(keys, sentence.numbers)


def _unmarked(scenario: Scenario, sentence: Sentence) -> Hint | None:
    """An objective for which the file has no medal (X-SCN-6)."""
    if _is_about_units(sentence) or sentence.has(MAJORITY | VICTORY | _PLACE_IT | DEFAULT | t.GROUP):
        return None
    found, sure = places_meant(scenario, sentence)
    side = _claimant(sentence)
    marked = {
        at for goal in scenario.objectives if side is None or goal.side in (side, None) for at in goal.hexes
    }
    if not (grounds_in(sentence) or sure) or any(marked.intersection(place.hexes) for place in found):
        return None
    if not found or (marked and found[0].key != "banks"):
        return None
    who = side or ("both" if sentence.has(t.BOTH) else None)
    ending = ".p" if sentence.has(PERMANENT) else ""
    keys = [f"{each}.{place.key}{ending}" for each in ([who] if who else SIDES) for place in found]
    # The other side's medal there may be this very objective, with the wrong picture.
    taken = any(set(goal.hexes) & set(found[0].hexes) for goal in scenario.objectives)
    return star(*keys) if sure and len(keys) == 1 and not taken else ask(keys)


def _as_the_map_has_it(scenario: Scenario, sentence: Sentence) -> Hint | None:
    """A sentence that only tells of objectives that the scenario has."""
    if _is_about_units(sentence):
        return None
    goals, _ = _goals_meant(scenario, sentence)
    kinds = [kind for kind in grounds_in(sentence) if kind != "rivers"]
    if not goals or (
        arms_in(sentence) and not any(goal.only for goal in goals) and not _names_guns(scenario, goals)
    ):
        return LACKING
    if not all(_on(scenario, goals, KINDS[kind][1]) for kind in kinds) and not any(
        is_named(sentence, place_name(scenario, goal.hexes[0])) for goal in goals
    ):
        return LACKING
    if sentence.has(t.BOTH) and {
        side for goal in goals for side in SIDES if goal.side in (side, None)
    } != set(SIDES):
        return LACKING
    if sentence.has(TEMPORARY) and all(goal.hold is Hold.PERMANENT for goal in goals):
        return LACKING
    if sentence.has(t.GROUP) and all(len(goal.hexes) == 1 for goal in goals) and not sentence.has(t.ALL):
        return LACKING
    sizes = [n for goal in goals for n in (goal.medals, goal.needed, len(goal.hexes))]
    by_kind = [len(_on(scenario, goals, KINDS[kind][1])) for kind in kinds]
    worth = sentence.count(t.MEDAL)
    fair = worth is None or sentence.has(t.START | _PLACE_IT) or worth in [goal.medals for goal in goals]
    return holds(fair, [len(goals), *sizes, *by_kind])


def _names_guns(scenario: Scenario, goals: list[Objective]) -> bool:
    """As in "the bunker with the artillery"."""
    return any(
        unit.at in goal.hexes and goal.side is ENEMY[unit.side] for goal in goals for unit in scenario.units
    )


_HOLDING = (t.MEDAL, t.IF, t.MOVE, t.KILL)

CLUES = (
    Clue("majority", (MAJORITY, t.MEDAL), _majority, (*_HOLDING, t.GROUP)),
    Clue("goal", (t.MEDAL, t.HOLD), _unmarked, _HOLDING),
    Clue("permanent", (PERMANENT,), _permanent, (*_HOLDING, t.FLAG)),
    Clue("last", (LAST,), _held(Hold.LAST_TO_OCCUPY), _HOLDING),
    Clue("sole", (SOLE,), _held(Hold.SOLE_CONTROL), _HOLDING),
    Clue(
        "double",
        (t.MEDAL, t.HOLD | t.TOWN | t.BRIDGE | t.HILL | t.BUNKER | t.HEX),
        _double,
        _HOLDING,
        {2},
        unless=VICTORY,
    ),
    Clue(
        "turn-start",
        (TURN_START, t.MEDAL),
        _amending(lambda goal: goal.turn_start),
        (*_HOLDING, t.TURN),
        unless=VICTORY | t.DICE,
    ),
    Clue(
        "compulsory",
        (NEEDED, t.MEDAL | t.WIN),
        _amending(lambda goal: goal.compulsory),
        (*_HOLDING, t.WIN, t.MUST, t.NOT, t.EXCEPT),
        range(21),
        unless=t.EXIT | t.KILL,
    ),
    Clue(
        "default",
        (DEFAULT, t.MEDAL),
        _amending(lambda goal: goal.default_holder),
        (*_HOLDING, t.NOT, t.EXCEPT),
        unless=t.EXIT | t.KILL,
    ),
    Clue("only", (t.MEDAL, t.HOLD), _for_one_class, (*_HOLDING, t.ONLY)),
    Clue(
        "razed",
        (t.REMOVE, t.HEADQUARTERS | Term("depots?", "depots?", "*depot*", "deposit[oi]"), t.MEDAL | t.HOLD),
        _amending(lambda goal: goal.removed),
        (*_HOLDING, t.REMOVE),
        unless=t.CARD,
    ),
    Clue("sudden", (VICTORY,), _sudden_death, (t.WIN, t.IF, t.TURN, t.GROUP)),
    Clue(
        "",
        (t.MEDAL, t.HOLD | _PLACE_IT | t.START | t.TOWN | t.BRIDGE),
        _as_the_map_has_it,
        (*_HOLDING, t.GROUP, t.MORE),
    ),
    Clue("", (TEMPORARY, t.UNIT), _as_the_map_has_it, (*_HOLDING, t.NOT)),
)
