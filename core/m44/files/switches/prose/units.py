"""Sentences about the units on the board."""

from collections.abc import Callable

from core.m44.files.switches.forces import STAND_INS
from core.m44.files.switches.places import battle_stars, hex_key
from core.m44.files.switches.prose import terms as t
from core.m44.files.switches.prose.clue import DONE, LACKING, Clue, Hint, Read, ask, for_side, holds, star
from core.m44.files.switches.prose.medals import TIGER
from core.m44.files.switches.prose.references import arms_in
from core.m44.files.switches.prose.sentences import Sentence
from core.m44.files.switches.prose.terms import Term
from core.m44.scenario import Placement, Scenario
from core.m44.sides import Side
from core.m44.unit_kinds import UNITS, Arm, UnitType

BOATS = Term(
    "(collapsible|rubber|assault|inflatable) (rafts?|boats?)|rafts?|boats?",
    "canots?|radeaux?|bateaux pneumatiques",
    "(schlauch|falt|sturm)?boot(e|en)?|floss*",
    "barche|canott[oi]|zatter[ae]|gommon[ei]",
)
CRAFT = Term(
    "landing (crafts?|boats?)",
    "(barges?|peniches?|chalands?)( de debarquement)?",
    "landungsboot*",
    "mezz[oi] da sbarco",
)
LEADER = Term(
    "heroic leaders?",
    "(chefs?|leaders?|commandants?) heroiques?",
    "heldenhaft*",
    "(comandante|leader) eroico",
)
CAMOUFLAGE = Term("camouflag*", "camoufl*", "tarnung*|getarnt*", "mimetiz*")
IGNORES = Term(
    "ignores? ~ flag",
    "ignore* ~ drapeau",
    "(flagge|fahne) ~ ignorier*|ignorier* ~ (flagge|fahne)",
    "ignora* ~ bandiera",
)
ONE_MORE = Term(
    "(extra|additional|1 more) (battle )?(die|dice)",
    "de (de combat )?(supplementaire|de plus|en plus)",
    "zusatzlichen (kampf)?wurfel*",
    "dado (in piu|aggiuntivo)",
)
UNMOVED = Term(
    "not moved?|without moving|stationary",
    "sans (bouger|se deplacer)|pas (bouge|deplace*)",
    "nicht beweg*",
    "senza muover*|non si (e mossa|muove)",
)
SWEEPS = Term(
    "(clears?|removes?) ~ (mines|minefields?)",
    "demin*|retir* ~ mines",
    "minen* ~ raum*|raum* ~ minen*",
    "smina*|rimuov* ~ (mine|minat[oi])",
)
FROM_WATER = Term(
    "(battle|fire|attack) ~ (ocean|sea|water)",
    "(combattre|tirer) ~ (mer|eau|ocean)",
    "(meer|wasser) aus ~ (kampfen|feuern)",
    "(combattere|sparare) ~ (mare|acqua)",
)
EARLY = Term("early war", "debut de (la )?guerre", "kriegsbeginn|fruhe* krieg*", "inizio (della )?guerra")
LATE = Term("late war", "fin de (la )?guerre", "kriegsende|spate* krieg*", "fine (della )?guerra")
ARMORED_TRAIN = Term("armou?red trains?", "trains? blindes?", "panzerzug*", "tren[oi] (blindat|corazzat)[oi]")
RESUPPLY = Term("re ?suppl(y|ied)", "ravitaill*", "nachschub|versorgen", "soccorr*|riforni*")
WEAPONS = Term(
    "special weapons?( assets?)?|swas?|anti ?tank (weapons?|guns?)|mortars?|machine ?guns?",
    "materiels?|armes? anti ?chars?|mortiers?|mitrailleuses?",
    "spezialwaffe*|panzerabwehr*|morser*|maschinengewehr*",
    "armi speciali|anticarro|morta(io|i)|mitragliatric[ei]",
)
_KINDS = {
    UnitType.ENGINEERS: Term("engineers?", "genie|sapeurs?", "pionier*", "genieri|genio"),
    UnitType.SKI_TROOPS: Term("ski", "skis?|skieurs", "ski*", "sciatori"),
    UnitType.CAVALRY: Term("cavalry", "cavalerie", "kavallerie*", "cavalleria"),
    UnitType.BIG_GUNS: Term(
        "big guns?",
        "artilleries? lourdes?|gros canons",
        "schwere* (geschutz*|artillerie)",
        "artiglieria pesante",
    ),
    UnitType.MOBILE_ARTILLERY: Term(
        "mobile artillery", "artilleries? mobiles?", "mobile* artillerie*", "artiglieria (mobile|semovente)"
    ),
    UnitType.HEAVY_ANTI_TANK: Term(
        "heavy anti ?tank", "anti ?chars? lourds?", "schwere* (pak|panzerabwehr*)", "anticarro pesant[ei]"
    ),
    UnitType.FLAME_TANK: Term(
        "flame ?(throw(er|ing) )?tanks?", "lance flammes?", "flammpanzer*", "lanciafiamme"
    ),
    UnitType.TANK_DESTROYER: Term(
        "tank destroyers?", "chasseurs? de chars?", "jagdpanzer*|panzerjager*", "cacciacarri"
    ),
    UnitType.DESTROYER: Term("(?<!tank )destroyers?", "destroyers?", "zerstorer*", "cacciatorpedinier[ei]"),
    UnitType.SNIPER: Term("snipers?", "snipers?|tireurs? d elite", "scharfschutz*", "cecchin[oi]"),
    UnitType.HALF_TRACK: Term(
        "half ?tracks?", "half ?tracks?|semi chenilles?", "halbkette*", "semicingolat[oi]"
    ),
    UnitType.TRUCK: t.TRUCK,
    UnitType.TIGER: TIGER,
}
_THEY = Term(
    "these|they|them|badges?", "ces|elles?|ils|badges?", "diese|sie|*abzeichen", "queste|esse|distintiv[oi]"
)
_NO_NEED = Term(
    "no need|not (required|needed|necessary)",
    "inutile|pas (necessaire|besoin)",
    "unnotig|nicht (notig|erforderlich)",
    "non (serve|servono|occorre)",
)


_ELITE = (UnitType.SPECIAL_FORCES, UnitType.ELITE_ARMOR, UnitType.SLOW_ELITE_ARMOR, UnitType.TIGER)
_WEAPONS = [kind for kind in UnitType if UNITS[kind].rule.startswith("X-SWA")] + [UnitType.HEAVY_ANTI_TANK]


def _units_meant(scenario: Scenario, sentence: Sentence, term: Term) -> list[Placement]:
    side, arms = sentence.actor(term), arms_in(sentence)
    return [u for u in scenario.units if side in (u.side, None) and (not arms or UNITS[u.type].arm in arms)]


def _some_units(term: Term, has: Callable[[Placement], object], *, or_all: bool = False) -> Read:
    """For a switch that marks single units. With `or_all`, it also has a choice for a whole side."""

    def read(scenario: Scenario, sentence: Sentence) -> Hint | None:
        units, side = _units_meant(scenario, sentence, term), sentence.actor(term)
        if any(map(has, units)):
            return Hint(numbers=sentence.numbers)
        stated = sentence.count(t.UNIT)
        marked = [unit for unit in units if unit.at in battle_stars(scenario)]
        if marked and (sentence.has(t.MARKED) or stated == len(marked) or not or_all):
            return star(*(hex_key(scenario, unit.at) for unit in marked), numbers=[len(marked)])
        particular = sentence.has(t.SOME | t.MARKED | t.ELITE) or stated not in (None, len(units))
        if or_all and side and not particular and (term is BOATS or not arms_in(sentence)):
            return (
                star(side, numbers=[stated])
                if sentence.has(t.ALL | t.UNIT | t.INFANTRY)
                else ask([side, *_keys(scenario, units)])
            )
        if len(units) == 1 or (or_all and side and sentence.has(t.ALL) and not particular):
            return star(*_keys(scenario, units))
        return ask(_keys(scenario, units), [stated])

    return read


def _keys(scenario: Scenario, units: list[Placement]) -> list[str]:
    return [hex_key(scenario, unit.at) for unit in units]


def _power(term: Term, has: Callable[[Placement], object]) -> Read:
    """Only where the sentence points a unit out, since it may just as well be telling a rule of its kind."""

    def read(scenario: Scenario, sentence: Sentence) -> Hint | None:
        pointed = any(each.has(t.MARKED) for each in (sentence, *sentence.earlier()))
        return _some_units(term, has)(scenario, sentence) if pointed and battle_stars(scenario) else None

    return read


def _elite(scenario: Scenario, sentence: Sentence) -> Hint | None:
    """All of a side's infantry, and not just all its elite units."""
    clause = sentence.clause(t.ALL, t.ELITE)
    if (
        clause is None
        or clause.has(t.ARMOR | t.RESISTANCE | t.PARADROP | t.MEDAL)
        or not clause.has(t.INFANTRY | t.UNIT)
    ):
        return None
    between = clause.part(clause.words[clause.find(t.ALL)[0].end() : clause.find(t.ELITE)[0].start()])
    return (
        for_side(clause.actor(t.ALL))
        if between.has(t.INFANTRY | t.UNIT) and not between.has(t.SOME)
        else None
    )


def _resistance(scenario: Scenario, sentence: Sentence) -> Hint | None:
    allies = [unit.type for unit in scenario.units if unit.side is Side.ALLIES]
    if UnitType.RESISTANCE in allies:
        return DONE
    return star("on") if sentence.has(t.ALL) else LACKING


def _kind(scenario: Scenario, sentence: Sentence) -> Hint | None:
    """Kinds that the text names: those that the file has need nothing."""
    present = {unit.type for unit in scenario.units}
    named = [kind for kind, term in _KINDS.items() if sentence.has(term)]
    missing = [kind for kind in named if kind not in present]
    if not missing:
        counts = [sum(unit.type is kind for unit in scenario.units) for kind in named]
        return Hint(numbers=[*counts, *(unit.figures or 1 for unit in scenario.units if unit.type in named)])
    kind = missing[0]
    if kind not in STAND_INS or sentence.has(t.MEDAL | t.PARADROP):
        return LACKING
    side = sentence.actor(_KINDS[kind])
    units = [unit for unit in scenario.units if side in (unit.side, None) and unit.type in STAND_INS[kind]]
    units = (
        [unit for unit in units if unit.at in battle_stars(scenario)]
        or [u for u in units if u.type in _ELITE]
        or units
    )
    keys = [f"{kind}.{key}" for key in _keys(scenario, units)]
    return star(*keys) if side and len(keys) == (sentence.count(t.UNIT) or 1) else ask(keys, sentence.numbers)


def _weapons(scenario: Scenario, sentence: Sentence) -> Hint:
    return star("early" if sentence.has(EARLY) else "late")


def _train_side(scenario: Scenario, sentence: Sentence) -> Hint | None:
    trains = [unit for unit in scenario.units if UNITS[unit.type].arm is Arm.TRAIN]
    if len(trains) != 1 or sentence.has(t.MEDAL | t.KILL | t.BATTLE | t.WIN):
        return None
    return star(side) if (side := sentence.actor(t.TRAIN)) else DONE


def _armored(scenario: Scenario, sentence: Sentence) -> Hint:
    types = {unit.type for unit in scenario.units}
    return (
        DONE if UnitType.ARMORED_TRAIN in types else star("on") if UnitType.SUPPLY_TRAIN in types else LACKING
    )


def _no_resupply(scenario: Scenario, sentence: Sentence) -> Hint | None:
    return star("on") if sentence.denies(RESUPPLY) and not sentence.has(t.IF | t.BATTLE | t.TURN) else None


def _fielded(term: Term, chosen: Callable[[Placement], object]) -> Read:
    def read(scenario: Scenario, sentence: Sentence) -> Hint:
        side = sentence.side_near(term)
        units = [unit for unit in scenario.units if chosen(unit) and side in (unit.side, None)]
        by_arm = [sum(UNITS[unit.type].arm is arm for unit in units) for arm in Arm]
        return holds(
            units, [len(units), *by_arm, *(unit.figures or UNITS[unit.type].figures for unit in units)]
        )

    return read


CLUES = (
    Clue("elite", (t.ELITE, t.ALL), _elite, (t.TREAT, t.MOVE, t.BATTLE), {2}),
    Clue(
        "resistance",
        (t.RESISTANCE,),
        _resistance,
        (t.TREAT, t.MOVE, t.BATTLE, t.FLAG, t.ONLY, t.IF),
        {2, 3},
        unless=t.MEDAL | t.CARD,
        goes_on=_THEY | t.FLAG,
    ),
    Clue("kind", (t.any_of(*_KINDS.values()),), _kind, (t.TREAT,)),
    Clue("weapons", (EARLY | LATE,), _weapons),
    Clue("boats", (BOATS,), _some_units(BOATS, lambda unit: unit.boats, or_all=True), unless=CRAFT | t.BEACH),
    Clue("leader", (LEADER,), _some_units(LEADER, lambda unit: unit.leader)),
    Clue("camouflage", (CAMOUFLAGE,), _some_units(CAMOUFLAGE, lambda unit: unit.camouflaged, or_all=True)),
    Clue(
        "steadfast",
        (IGNORES,),
        _power(IGNORES, lambda unit: unit.steadfast or unit.powers or unit.leader),
        (t.FLAG,),
    ),
    Clue(
        "extra-die",
        (ONE_MORE,),
        _power(ONE_MORE, lambda unit: unit.powers or unit.leader),
        (t.DICE, t.MORE, t.BATTLE),
        unless=UNMOVED | LEADER,
    ),
    Clue(
        "still-die",
        (ONE_MORE, UNMOVED),
        _power(ONE_MORE, lambda unit: unit.powers),
        (t.DICE, t.MORE, t.BATTLE, t.MOVE, t.NOT, t.IF),
    ),
    Clue(
        "sweeper",
        (SWEEPS,),
        _power(SWEEPS, lambda unit: unit.powers or unit.type is UnitType.ENGINEERS),
        (t.REMOVE,),
    ),
    Clue(
        "wading",
        (FROM_WATER, t.MAY),
        _some_units(FROM_WATER, lambda unit: unit.powers),
        (t.BATTLE, t.IF),
        unless=t.NOT | _KINDS[UnitType.DESTROYER],
    ),
    Clue("train-side", (t.TRAIN,), _train_side),
    Clue("armored", (ARMORED_TRAIN,), _armored),
    Clue("no-resupply", (t.NOT, RESUPPLY), _no_resupply, (t.NOT,)),
    Clue(
        "",
        (t.ELITE,),
        _fielded(t.ELITE, lambda unit: unit.type in _ELITE),
        (t.MOVE, t.BATTLE),
        {2},
        unless=t.PARADROP,
        goes_on=_THEY,
    ),
    Clue("", (WEAPONS,), _fielded(WEAPONS, lambda unit: unit.type in _WEAPONS)),
    Clue("", (CRAFT,), _fielded(CRAFT, lambda unit: unit.aboard)),
    Clue("", (t.BADGE, _NO_NEED), lambda scenario, sentence: DONE, (t.NOT, t.MUST)),
)
