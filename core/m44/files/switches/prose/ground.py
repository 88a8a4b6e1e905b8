"""Sentences about terrain and obstacles."""

from collections.abc import Callable

from core.m44.files.map_queries import hexes_of
from core.m44.files.switches.ground import CLOSED_TO, FINDERS
from core.m44.files.switches.places import KINDS, battle_stars, connected, hex_key, landmarks, name_of, places
from core.m44.files.switches.prose import terms as t
from core.m44.files.switches.prose.clue import (
    DONE,
    LACKING,
    Clue,
    Hint,
    Read,
    agrees,
    ask,
    for_side,
    holds,
    on,
    sides_for,
    star,
)
from core.m44.files.switches.prose.references import arms_in, grounds_in, has_names, is_named
from core.m44.files.switches.prose.sentences import Sentence
from core.m44.files.switches.prose.terms import Term
from core.m44.ground.map_facts import map_facts_of
from core.m44.obstacles import BRIDGES, Obstacle
from core.m44.scenario import Scenario
from core.m44.terrain import Terrain
from core.m44.unit_kinds import Arm, Mobility

_MOST_SINGLE_HEXES = 16
_MOBILITY = {Arm.INFANTRY: Mobility.FOOT, Arm.ARMOR: Mobility.ARMOR, Arm.ARTILLERY: Mobility.ARTILLERY}


STEEP = Term(
    "steep|(up|onto) ~ hills? ~ 2 hex*",
    "escarpee?s?|abrupte?s?|raides?",
    "steil(e[mnrs]?|hang*)?",
    "ripid[aeio]|scosces[aeio]",
)
BLUFF = Term("bluffs?", "escarpements?", "steilkuste*|steilufer*", "scarpat[ae]")
CLIFF = Term("cliffs?", "falaises?(?! pocket)", "klippe*", "scoglier[ae]|falesi[ae]")
BLOCKS = Term(
    "(not|cannot) (fire|battle|shoot) (over|across)|blocks? ~ (fire|sight)",
    "pas tirer (par|au) dessus|bloque*",
    "nicht ~ hinweg*|blockier*",
    "non (puo|possono) sparare oltre|blocca*",
)
SEA_WALL = Term("sea ?walls?", "digues?", "uferdamm*|ufermauer*|kaimauer*", "frangiflutti|muraglion[ei]")
FORDABLE = Term(
    "fordable|forded|shallow|waded",
    "gueables?|(franchi*|passable*|travers*) a gue|peu profonde?s?",
    "*durchwat*|watbar*|seicht*",
    "guadabil[ei]|guadat[aeio]",
)
FORD = Term("fords?", "(un|des|les|aux?) gues?", "furt(en)?", "guad[oi]")
WIDE = Term("(too|so|very) wide", "(trop|si|tres) larges?", "(zu|so|sehr) breit", "(troppo|molto) larg*")
FROZEN = Term("frozen|iced over", "gelee?s?", "(zu)?gefroren*|vereist*", "ghiacciat[aeio]|gelat[aeio]")
FISH_POND = Term("fish ?ponds?", "viviers?|bassins? a poissons?", "fischteich*", "peschier[ae]")
LABOR_CAMP = Term("labou?r camps?", "camps? de travail", "arbeitslager*", "camp[oi] di lavoro")
FLOODED = Term("flooded", "inondee?s?", "uberflutet*|uberschwemmt*", "allagat[aeio]")
FIELDS = Term(
    "fields?|countryside|open|terrain|battlefield|board",
    "champs?|terrains?|plateau",
    "*feld*|gelande*",
    "camp[oi]|terren[oi]",
)
HOSPITAL = Term("hospitals?", "hopita(l|ux)", "*lazarett*|hospital*", "ospedal[ei]")
OASIS = Term("oas[ie]s", "oasis", "oase*", "oasi")
RECOVER = Term(
    "recover*|heal*",
    "recuper*|soign*|guerison|convalescence",
    "*erhol*|heil(en|ung)|*genesung",
    "recuper*|cura*",
)
MINES = Term("mine ?fields?|mines", "champs? de mines|mines", "minen(feld*)?", "camp[oi] minat[oi]|mine")
LAYS = Term(
    "lays?|laid|places?|placed|sets? (up|out)|belong*",
    "pose*|place*|dispose*|installe*",
    "*leg(t|en)|platzier*",
    "piazza*|posa*|dispone",
)
BLOW = Term("blow(s|n|ing)?|demoli*", "sauter|dynamit*", "*spreng*", "saltare|demoli*")
BY_DICE = Term(
    "option 2|dice|attempt*|try",
    "option 2|tenter|essayer",
    "option 2|*wurfel*|versuch*",
    "opzione 2|dadi|tentare",
)
FOR_A_CARD = Term("option 1", "option 1", "option 1", "opzione 1")
NEXT_TO = Term(
    "adjacent|next to|beside", "adjacent*|a cote", "angrenzend*|benachbart*|neben", "adiacent[ei]|accanto"
)
OWNS = Term("control|claim|only|owns?", "seuls?|controle*", "kontrollier*|nur", "controll*|solo")
_THE_SHORE = Term("along|with", "long", "entlang", "lungo")
_SEVERAL = Term(
    "hills|ridges|mountains|rivers|streams|waterways|ponds|camps|forests|woods"
    "|marshes|swamps|towns|villages|bridges|all|a hill",
    "collines|montagnes|rivieres|fleuves|ruisseaux|viviers|camps|forets|bois"
    "|marais|villes|ponts|toute?s?|tous|une colline",
    "die (hugel|berge|flusse|bache|walder|sumpfe|brucken)|alle|einen hugel",
    "colline|montagne|fiumi|peschiere|foreste|boschi|paludi|ponti|tutt[ei]|una collina",
)


def _is_partial(scenario: Scenario, sentence: Sentence, *own: Term) -> bool:
    labelled = any(is_named(sentence, name_of(label)) for label in scenario.map.labels)
    return sentence.has(t.SOME | t.MARKED) or labelled or has_names(sentence, *own)


def _turning(switch: str, word: Term, done: Callable[[Scenario], object], noun: Term | None = None) -> Read:
    """For a switch that changes all the hexes of a kind, or some of them."""

    def read(scenario: Scenario, sentence: Sentence) -> Hint | None:
        if noun and not sentence.clause(word, noun):
            return None
        hexes = FINDERS[switch](scenario)
        if done(scenario) or not hexes:
            return holds(done(scenario), sentence.numbers)
        singles = {at: f"just.{hex_key(scenario, at)}" for at in hexes}
        if sentence.has(t.MARKED) and (
            marked := [singles[at] for at in battle_stars(scenario) if at in singles]
        ):
            return star(*marked, numbers=[len(marked)])
        groups = list(connected(scenario, hexes))
        about = sentence.without(word, _THE_SHORE) if sentence.has(t.BEACH) else sentence.without(word)
        counted = sentence.without(word).count(t.HILL | t.RIVER) not in (None, len(hexes), len(groups))
        coastal = switch in ("bluffs", "cliffs")
        if len(groups) == 1:
            names = [
                label
                for label in scenario.map.labels
                if Sentence("", "en", (name_of(label).lower(),)).has(t.RIVER)
            ]
            some = about.has(t.SOME | t.MARKED) or (
                noun is t.RIVER and len(names) > 1 and not sentence.has(_SEVERAL)
            )
        else:
            some = _is_partial(scenario, about, word, t.BEACH) or not (
                coastal or sentence.has(_SEVERAL | t.RULES)
            )
        if not (some or counted) or len(hexes) == 1:
            return star("all", numbers=[len(hexes)])
        keys = [hex_key(scenario, group[0]) for group in groups if len(groups) > 1]
        if len(groups) == 1 or len(hexes) <= _MOST_SINGLE_HEXES:
            keys += [singles[at] for group in groups if len(group) > 1 for at in sorted(group)]
        return ask([*keys, "all"], sentence.numbers)

    return read


def _there(*pieces: Terrain | Obstacle) -> Callable[[Scenario], object]:
    return lambda scenario: hexes_of(scenario.map, *pieces)


def _marked_impassable(scenario: Scenario) -> bool:
    return any(tile.impassable for tile in scenario.map.tiles) or bool(_there(Terrain.ESCARPMENT)(scenario))


def _impassable_hills(scenario: Scenario, sentence: Sentence) -> Hint | None:
    clause = sentence.clause(t.IMPASSABLE)
    if (
        clause is None
        or _kept_out(clause)
        or clause.sides
        or sentence.has(BLUFF | CLIFF)
        or sentence.has(BLOCKS, t.ARTILLERY)
    ):
        return None
    # In "the river below the hills is impassable", the hills only say where it is.
    waters = clause.find(t.RIVER | t.LAKE | t.FOREST)
    if (
        waters
        and not clause.has(t.AND)
        and all(waters[0].start() < hill.start() for hill in clause.find(t.HILL))
    ):
        return None
    return _turning("impassable", t.IMPASSABLE, _marked_impassable, t.HILL)(scenario, sentence)


def _kept_out(clause: Sentence) -> list[Arm]:
    return arms_in(clause) or ([Arm.ARMOR] if clause.has(t.TRUCK) else [])


def _closed(scenario: Scenario, sentence: Sentence) -> Hint | None:
    """Impassable to a side or a class, or ground other than hills."""
    clause = sentence.clause(t.IMPASSABLE)
    if clause is None or sentence.has(BLUFF | CLIFF):
        return None
    arms, kinds = _kept_out(clause), grounds_in(clause)
    if sentence.has(t.EXCEPT) and not arms and arms_in(sentence) == [Arm.INFANTRY]:
        arms = [Arm.ARMOR, Arm.ARTILLERY]
    kinds = [kind for kind in kinds if kind not in ("bridges", "rivers") or kinds == ["bridges"]]
    if (kinds == ["hills"] and not (arms or clause.sides)) or not kinds:
        return None
    pieces = (piece for kind in kinds for piece in KINDS[kind][1])
    named = set(hexes_of(scenario.map, *pieces))
    if closures := [each for each in scenario.rules.impassable if named.intersection(each.hexes)]:
        return agrees(clause, (side for each in closures for side in sides_for(each.side)))
    if _marked_impassable(scenario) and not (arms or clause.sides):
        return DONE
    classes = next(
        (word for word, each in CLOSED_TO.items() if each == tuple(arms)), "all" if len(arms) == 3 else ""
    )
    known, ground = places(scenario), map_facts_of(scenario).ground
    if not classes or len(clause.sides) > 1 or any(kind not in known for kind in kinds):
        return LACKING
    movers = {_MOBILITY[arm] for arm in arms or _MOBILITY}
    kinds = [kind for kind in kinds if any(movers - ground[at].closed_to for at in known[kind].hexes)]
    who = f"{next(iter(clause.sides), 'both')}.{classes}"
    if kinds and (_is_partial(scenario, clause) or not clause.has(_SEVERAL)):
        return ask(
            f"{who}.{place.key}" for place in known.values() if place.kind in kinds or place.key == "stars"
        )
    return star(*(f"{who}.{kind}" for kind in kinds))


def _deep_water(scenario: Scenario, sentence: Sentence) -> Hint | None:
    if not sentence.clause(t.IMPASSABLE, t.RIVER | t.LAKE):
        return None
    return holds(hexes_of(scenario.map, Terrain.RIVER, Terrain.WIDE_RIVER, Terrain.LAKE))


def _fordable(as_fords: bool) -> Read:
    """X-SCN-16. One that takes a die from those who fire from it is a ford."""

    def read(scenario: Scenario, sentence: Sentence) -> Hint | None:
        if hexes_of(scenario.map, Obstacle.FORD) and sentence.has(FORD | t.ONLY):
            return DONE
        if sentence.has(FORD | t.DICE) != as_fords:
            return None
        done = _there(Terrain.STREAM, Obstacle.FORD) if as_fords else _there(Terrain.STREAM)
        hint = _turning("fords" if as_fords else "fordable", FORDABLE | FORD, done)(scenario, sentence)
        return ask(hint.keys) if hint and hint.keys and hexes_of(scenario.map, Obstacle.FORD) else hint

    return read


def _sea_walls(scenario: Scenario, sentence: Sentence) -> Hint:
    if hexes_of(scenario.map, Obstacle.SEA_WALL):
        return DONE
    empty = set(hexes_of(scenario.map, Obstacle.SANDBAGS)) - {unit.at for unit in scenario.units}
    return star("empty" if empty else "beach")


def _recovery(scenario: Scenario, sentence: Sentence) -> Hint | None:
    """Recovery somewhere else than at an oasis or a hospital."""
    if hexes_of(scenario.map, Terrain.OASIS, Terrain.HOSPITAL) and not grounds_in(sentence):
        return None
    if scenario.rules.recovery:
        return DONE
    named = [place.key for place in landmarks(scenario) if is_named(sentence, place.name)]
    return star(*named) if len(named) == 1 else ask(named or (place.key for place in landmarks(scenario)))


def _at(terrain: Terrain) -> Read:
    def read(scenario: Scenario, sentence: Sentence) -> Hint | None:
        return star("on") if hexes_of(scenario.map, terrain) else None

    return read


def _demolition(scenario: Scenario, sentence: Sentence) -> Hint:
    if scenario.rules.demolitions:
        return agrees(sentence, (bridge.side for bridge in scenario.rules.demolitions))
    ways = ["card"] if sentence.has(FOR_A_CARD) else ["dice"] if sentence.has(BY_DICE) else ["card", "dice"]
    ways = ["near"] if ways == ["dice"] and sentence.has(NEXT_TO) else ways
    bridges, side = hexes_of(scenario.map, *BRIDGES), sentence.actor(BLOW)
    about = sentence.without(NEXT_TO)
    if len(bridges) > 1 and (
        _is_partial(scenario, about, BLOW, FOR_A_CARD, BY_DICE)
        or sentence.count(t.BRIDGE) not in (None, len(bridges))
    ):
        return ask(
            (
                f"{each}.{way}.{hex_key(scenario, at)}"
                for each in sides_for(side)
                for at in bridges
                for way in ways
            ),
            [2],
        )
    return for_side(side, *(f".{way}" for way in ways), numbers=[2, len(bridges)])


def _bunkers(scenario: Scenario, sentence: Sentence) -> Hint | None:
    side = sentence.actor(OWNS)
    if sentence.has(t.MEDAL | t.WIN) or side is None:
        return None
    bunkers = hexes_of(scenario.map, Obstacle.BUNKER)
    return LACKING if any(u.at in bunkers and u.side is not side for u in scenario.units) else star(side)


def _minefields(scenario: Scenario, sentence: Sentence) -> Hint:
    layers = {field.side for field in scenario.minefields}
    if not layers:
        return LACKING
    return for_side(sentence.actor(LAYS)) if None in layers else agrees(sentence, layers)


_CLIMBING = (t.MOVE, t.BATTLE, t.NOT, t.TREAT, t.IMPASSABLE, t.ONLY)
_SLOPE = BLUFF | CLIFF | STEEP | t.HILL

CLUES = (
    Clue(
        "steep",
        (STEEP,),
        _turning("steep", STEEP, _there(Terrain.STEEP_HILL), t.HILL),
        (t.MOVE, t.TREAT),
        {2},
        unless=BLUFF | CLIFF | t.IMPASSABLE,
        goes_on=_SLOPE,
    ),
    Clue(
        "bluffs",
        (BLUFF,),
        _turning("bluffs", BLUFF, _there(Terrain.BLUFF, Terrain.ESCARPMENT)),
        _CLIMBING,
        {2},
        unless=CLIFF | t.MEDAL,
        goes_on=_SLOPE,
    ),
    Clue(
        "cliffs",
        (CLIFF,),
        _turning("cliffs", CLIFF, _there(Terrain.CLIFF, Terrain.BLUFF)),
        _CLIMBING,
        {2},
        unless=t.MEDAL,
        goes_on=_SLOPE,
    ),
    Clue("impassable", (t.IMPASSABLE, t.HILL), _impassable_hills, (t.IMPASSABLE, t.TREAT)),
    Clue(
        "blocking",
        (BLOCKS, t.ARTILLERY, t.HILL),
        _turning(
            "blocking", BLOCKS, lambda scenario: any(tile.blocks_artillery for tile in scenario.map.tiles)
        ),
        (t.IMPASSABLE, t.NOT, t.BATTLE),
    ),
    Clue("closed", (t.IMPASSABLE,), _closed, (t.IMPASSABLE, t.TREAT, t.EXCEPT)),
    Clue(
        "", (t.IMPASSABLE,), _deep_water, (t.IMPASSABLE, t.EXCEPT, t.ONLY, t.TREAT), unless=FORDABLE | FROZEN
    ),
    Clue(
        "sea-wall",
        (SEA_WALL,),
        _sea_walls,
        (t.TREAT, t.EXCEPT, t.NOT, t.MOVE),
        {2},
        unless=t.MEDAL,
        goes_on=SEA_WALL | Term("sandbags", "sacs", "sandsack*", "sacchi"),
    ),
    Clue("bunkers", (t.BUNKER, OWNS), _bunkers, (t.ONLY,)),
    Clue("fordable", (FORDABLE,), _fordable(False), (t.TREAT, t.MOVE), goes_on=t.RIVER),
    Clue(
        "fords",
        (FORDABLE | FORD, t.RIVER),
        _fordable(True),
        (t.TREAT, t.MOVE, t.DICE, t.BATTLE, t.MORE, t.ONLY),
    ),
    Clue(
        "wide",
        (WIDE, t.RIVER, t.BATTLE),
        _turning("wide", WIDE, _there(Terrain.WIDE_RIVER), t.RIVER),
        (t.BATTLE, t.NOT),
    ),
    Clue(
        "frozen",
        (FROZEN, t.RIVER),
        _turning("frozen", FROZEN, _there(Terrain.FROZEN_RIVER), t.RIVER),
        (t.MOVE, t.DICE, t.EXCEPT, t.NOT, t.IF, t.FLAG),
        {2},
        unless=t.IMPASSABLE,
        goes_on=FROZEN | t.RIVER,
    ),
    Clue("fish-pond", (FISH_POND,), _turning("fish-pond", FISH_POND, _there(Terrain.FISH_POND)), (t.TREAT,)),
    Clue(
        "labor-camp",
        (LABOR_CAMP,),
        _turning("labor-camp", LABOR_CAMP, _there(Terrain.LABOR_CAMP)),
        (t.TREAT,),
    ),
    Clue("flooded", (FLOODED, FIELDS), on, (t.TREAT,), unless=t.MARSH),
    Clue("hospital", (RECOVER, HOSPITAL), _at(Terrain.HOSPITAL)),
    Clue("oasis", (RECOVER, OASIS), _at(Terrain.OASIS)),
    Clue("recovery", (RECOVER, OASIS | HOSPITAL), _recovery, (t.TREAT,)),
    Clue("mines", (MINES, LAYS), _minefields),
    Clue("blow", (BLOW, t.BRIDGE), _demolition),
)
