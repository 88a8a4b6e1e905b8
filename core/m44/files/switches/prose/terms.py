"""The words by which rules are told, in English, French, German and Italian.

They are patterns for whole words of a `plain` text: lower case, without accents or hyphens, and with numbers as digits.
"""

import re
from dataclasses import dataclass
from functools import cache

LANGUAGES = ("en", "fr", "de", "it")


@dataclass(frozen=True)
class Term:
    """In a pattern, `*` is the rest of a word, and `~` is a few words in between."""

    en: str
    fr: str
    de: str
    it: str

    def __or__(self, other: "Term") -> "Term":
        return any_of(self, other)

    def pattern(self, language: str) -> re.Pattern[str]:
        return _compiled(getattr(self, language))


def any_of(*terms: Term) -> Term:
    return Term(*("|".join(getattr(term, language) for term in terms) for language in LANGUAGES))


@cache
def _compiled(words: str) -> re.Pattern[str]:
    written = words.replace("*", r"\w{0,24}").replace(" ~ ", r"(?: \w{1,30}){0,4}? ")
    return re.compile(rf"\b(?:{written})\b")


# What tells one language from another.
COMMON = Term(
    "the|is|are|and|of|for|may|with|that|each|rules|player|medals?|units?|if|to",
    "les?|la|est|sont|et|des?|du|pour|une|peut|peuvent|aux?|regles|joueur|medailles?|unites?|qui|sur",
    "der|die|das|den|dem|ist|sind|und|fur|eine?|sie|gelten|gilt|werden|wird|kann|konnen|mit",
    "il|la|le|sul|sulla|nel|nella|gli|sono|per|una|puo|possono|della|delle|del|di|che|regole|giocatore|medagli[ae]|unita|e",
)

# Who
ALLIES = Term(
    "allie[sd]|ally|americans?|british|canadians?|commonwealth|soviets?|russians?|marines|french|polish|australians?",
    "alliee?s?|americaine?s?|britanniques?|anglais*|canadien*|sovietiques?|russes?|marines|francais*|polonais*",
    "alliiert*|amerikan*|brit(en|isch*)|kanad*|sowjet*|russ(en|isch*)|marines|franzos*|poln*",
    "alleat[aeio]|american[aeio]|britannic*|ingles[ei]|canades[ei]|sovietic*|russ[aeio]|marines|frances[ei]",
)
AXIS = Term(
    "axis|germans?|japanese|italians?|finnish|finns|romanians?",
    "axe|allemande?s?|japonais*|italien*|finlandais*|roumain*",
    "achse*|deutsch*|japan*|italien*|finn*|ruman*",
    "asse|tedesc*|giappones[ei]|italian[aeio]|finlandes[ei]|rumen[aeio]",
)
BOTH = Term(
    "(either|each|both|any) (sides?|players?|camps?)|whoever|whichever|(side|player|camp) (that|who|which)",
    "chaque (camp|joueur)|(2|tous les) (camps|joueurs)|(camp|joueur|celui) qui",
    "(jede[rs]?|beide) (lager|spieler|seiten?)|(spieler|seite|lager) (der|die|das)|wer",
    "(ogni|ciascun*|entrambi \\w{1,3}) (giocator[ei]|schierament[oi])|(giocatore|schieramento) che|chi",
)
FOR = Term(
    "(for|to|toward|towards)( the)?",
    "pour( les?| l)?|aux?|a l",
    "fur( d\\w\\w)?",
    "per( \\w{1,3})?|agli|all?",
)
PLAYER = Term("players?|commander|forces", "joueur|commandant", "*spieler|kommandeur", "giocatore|comandante")
EDGE = Term(
    "baseline|base line|side|edge|back row",
    "cote|bord|ligne de (fond|depart|base)",
    "seite|grundlinie|*rand",
    "lato|bordo|linea di (fondo|base)",
)
# A clause that begins so is a condition or a time, and does not say who acts.
ASIDE = Term(
    "if|when|while|before|after|once|as long as|at the (start|end|beginning)|on (the|his|its|turn)|during",
    "si|s|quand|lorsqu*|tant qu*|avant|apres|au (debut|premier|tour)|a la fin",
    "wenn|falls|ist|sobald|solange|vor|nach|zu beginn|am ende",
    "se|quando|finche|prima|dopo|all inizio|alla fine",
)

# Units
UNIT = Term(
    "units?|figures?|troops|paratroop*",
    "unites?|figurines?|troupes",
    "*einheit*|figur*|truppen",
    "unita|miniatur[ae]|truppe",
)
INFANTRY = Term("infantry", "infanteries?", "infanterie*", "fanteri[ae]")
ARMOR = Term(
    "armou?r(ed)?|tanks?|panzers?",
    "blindee?s?|chars?|tanks?",
    "panzer(n|einheit*)?",
    "corazzat[aeio]|carr[oi]",
)
ARTILLERY = Term(
    "artillery|guns?|batter(y|ies)",
    "artilleries?|canons?|batteries?",
    "artillerie(einheit*)?|geschutz*",
    "artiglieri[ae]|cannon[ei]|batteri[ae]",
)
TRUCK = Term("trucks?|lorr(y|ies)", "camions?", "*lastwagen|*lkws?", "autocarr[oi]|camion")
TRAIN = Term("trains?", "trains?", "(versorgungs|nachschub|panzer)zug*|lokomotive", "tren[oi]")
ELITE = Term(
    "elite|special forces?|specialized|rangers?|commandos?|grenadiers?",
    "elites?|(forces|unites?) special*|rangers?|commandos?|grenadiers?",
    "elite*|spezialeinheit*|ranger*|kommandoeinheit*|grenadier*",
    "elite|forze speciali|ranger|commando",
)
RESISTANCE = Term(
    "resistance|partisans?|ffi",
    "resistan(ce|ts?)|partisans?|ffi",
    "resistance|partisan*|widerstand*",
    "resistenza|partigian[aeio]",
)
ALL = Term(
    "all|every|each|any",
    "toute?s?|tous|chaque|chacune?",
    "alle|samtliche|jede[mnrs]?",
    "tutt[aeio]|ogni|ciascun*",
)
MARKED = Term(
    "marked|battle stars?|stars?|tokens?|markers?|indicated|arrows?",
    "marquee?s?|etoiles?|marqueurs?|jetons?|indiquee?s?|fleches?",
    "markier*|*stern*|marker*|gekennzeichnet*|*pfeil*",
    "segnat[aeio]|stell[ae]|segnalin[oi]|indicat[aeio]|frecc(ia|e)",
)
BADGE = Term("badges?", "badges?|insignes?", "*abzeichen", "distintiv[oi]|stemm[ai]")

# Ground
HILL = Term(
    "hills?|ridges?|mountains?|heights|slopes?",
    "collines?|cretes?|montagnes?|hauteurs|buttes?|pentes?",
    "hugel*|berg(e|en)?|anhohe*",
    "collin[ae]|montagn[ae]|altur[ae]",
)
RIVER = Term(
    "rivers?|streams?|canals?|creeks?|waterways?",
    "rivieres?|fleuves?|ruisseaux?|canal|canaux|cours d eau",
    "fluss*|bach*|kanal*",
    "fium[ei]|torrent[ei]|canal[ei]|ruscell[oi]",
)
LAKE = Term("lakes?|ponds?", "lacs?|etangs?|mares?", "seen?|teich*", "lag(o|hi)|stagn[oi]")
FOREST = Term(
    "forests?|woods|jungles?", "forets?|bois|jungles?", "wald*|dschungel*", "forest[ae]|bosc(o|hi)|giungl[ae]"
)
MARSH = Term("marsh(es)?|swamps?", "marais|marecages?", "sumpf*", "palud[ei]")
TOWN = Term(
    "towns?|villages?|city|cities|hamlets?|buildings?",
    "villes?|villages?|hameaux?|batiments?",
    "stadt*|dorf*|ortschaft*",
    "citta|villagg*|paes[ei]|edific*",
)
BRIDGE = Term("bridges?", "ponts?", "*brucken?", "pont[ei]")
BUNKER = Term(
    "bunkers?|casemates?|pillbox*", "bunkers?|casemates?|blockhaus", "*bunker*", "bunker|casematt[ae]"
)
ROAD = Term("roads?", "routes?", "strasse*", "strad[ae]")
BEACH = Term("beach*|shore*|coast*|sea", "plages?|cotes?|rivage|mer", "strand*|kuste*", "spiaggi*|costa|mare")
HEADQUARTERS = Term(
    "hqs?|headquarters?|supply tents?",
    "qg|pc|quartiers? genera*",
    "hq|hauptquartier*",
    "qg|quartier generale",
)
HEX = Term("hex(es|agons?)?", "hex(agones?)?|cases?", "*feld(er|ern)?", "esagon[oi]")
IMPASSABLE = Term(
    "impassable|(may not|cannot) (enter|cross|move (on|in)to|be (entered|crossed))|off limits",
    "infranchissables?|impraticables?|inaccessibles?|ne peu(t|vent) pas (entrer|penetrer|traverser)",
    "unpassierbar*|unuberwind*|nicht (betreten|passierbar|uberquert)",
    "invalicabil[ei]|impraticabil[ei]|intransitabil[ei]|non (puo|possono) entrare",
)
# The sentence is about some hexes of a kind, and not all.
SOME = Term(
    "north*|south*|east*|west*|left|right|cent(er|re|ral)|near*|between|behind|next to|adjacent|around|beside|along|except"
    "|others?|these|those|some|rows?|top|bottom|corners?|edges?|baseline|flanks?|sections?|part|portion|upstream|downstream"
    "|in front|above|below|surrounding|bordering|first|second|last|with",
    "nord|sud|l est|ouest|gauche|droite?|centr(e|ale?s?)|pres|entre|derriere|adjacent*|autour|long|sauf|autres?|ces|certain*"
    "|rangees?|haut|bas|coins?|bords?|flancs?|sections?|partie|amont|aval|devant|bordant|avec",
    "nord*|sud*|ost(en|lich*)|west*|link*|recht*|mitte|mittler*|zentr*|nahe|zwischen|hinter|neben|angrenzend*|um|entlang|ausser"
    "|ander*|diese|einige|reihe*|ober*|unter*|ecke*|flanke*|sektor*|teil*|vor|mit",
    "nord|sud|est|ovest|sinistr[ao]|destr[ao]|centr*|vicin[aeio]|tra|fra|dietro|adiacent[ei]|attorno|lungo|tranne|eccetto"
    "|altr[aeio]|quest[ei]|alcun[ei]|fil[ae]|angol[oi]|fianc*|settor[ei]|parte|davanti|con",
)

# What rules are made of. A sentence that uses one of these says something that must be accounted for.
NOT = Term(
    "not|no|never|cannot|neither|nor|without",
    "pas|aucune?|jamais|ni|sans|ne ~ plus",
    "nicht|kein*|nie(mals)?|ohne",
    "non|nessun*|mai|senza",
)
ONLY = Term(
    "only|at most|maximum|limited",
    "seule?s?|seulement|uniquement|ne ~ qu(e)?|maximum",
    "nur|hochstens|maximal",
    "sol(o|tanto)|al massimo",
)
EXCEPT = Term(
    "except|unless|but|however|other than|instead",
    "sauf|excepte*|mais|cependant|toutefois|a moins|au lieu",
    "ausser|aber|jedoch|stattdessen|(an)?statt",
    "tranne|eccetto|salvo|ma|tuttavia|invece",
)
IF = Term(
    "if|when(ever)?|while|until|once|as long as|as soon as|provided|after|before",
    "si|s il|quand|lorsqu*|tant qu*|jusqu|des qu*|une fois|apres|avant",
    "wenn|falls|solange|sobald|bis(?! zu)|nach(dem)?|bevor",
    "se|quando|finche|fino|appena|una volta|dopo|prima (di|del*)",
)
MUST = Term(
    "must|has to|have to|required|mandatory",
    "doi(t|vent)|obligatoire*",
    "muss(en)?|zwingend",
    "dev(e|ono)|obbligatori*",
)
MOVE = Term(
    "mov(e|es|ed|ing|ement)",
    "deplac*|mouvements?|bouge*",
    "beweg*|*bewegung*",
    "muov*|moviment[oi]|moss[aeio]",
)
BATTLE = Term(
    "battles?(?! stars?)|attack(s|ed|ing)?|fires?|firing|combat|assaults?|overrun|take ground|range|sight",
    "combat*|attaqu*|tire[rn]*|tirs?|assauts?|percee|portee|ligne de (vue|mire)",
    "kampf(en)?|angreif*|angriff*|feuer*|nahkampf*|reichweite|sichtlinie",
    "combatt*|attacc*|spar*|assalt[oi]|gittata|linea di vista",
)
DICE = Term(
    "dice|die|roll(s|ed|ing)?|hits?|grenades?",
    "lance[rz]?|[0-9] des?|grenades?|jets?",
    "*wurfel*|treffer*|granate*",
    "dad[oi]|tir(a|are)|colp[oi]|granat[ae]",
)
FLAG = Term(
    "flags?|retreat*",
    "drapeaux?|retrait*|recul*",
    "flagge*|fahne*|ruckzug*|zuruckzieh*",
    "bandier[ae]|ritir*",
)
CARD = Term("cards?|deck|hand", "cartes?|pioche|main", "*karten?|*stapel*", "cart[ae]|mazzo|mano")
TURN = Term("(?<!same )turns?|rounds?", "(?<!meme )tours?", "zug(es|s|e|en)?|runden?|spielzug*", "turn[oi]")
ORDER = Term(
    "order(s|ed)?|activat*", "activ(e|er|ee|ees|es)|ordres?", "befehl*|aktivier*", "ordin[ei]|attiv*"
)
WIN = Term(
    "wins?|won|victorious",
    "gagne(nt)?(?! (1|2|une))|l emporte(nt)?|remporte(nt)? (la|immediatement)|vainqueur",
    "gewinn(t|en)|siegt|siegen",
    "vinc(e|ono|ere)",
)
MEDAL = Term("medals?|victory points?", "medailles?", "*siegpunkt*|orden|medaille*", "medagli[ae]")
EXIT = Term(
    "exit(s|ed|ing)?|(leaves?|leaving|moves? off) ~ (board|battlefield|map|baseline|edge)|escapes?",
    "sort(ent|ir|ant)?|sorties?(?! aerienne)|quitte(nt)? le (plateau|champ)",
    "(spielfeld|spielbrett|schlachtfeld)( \\w+){0,7} verl[a]ss*|verlass* ~ (spielfeld|spielbrett|schlachtfeld)|ausgang*",
    "esc(e|ono)|uscit[ae]|uscire",
)
KILL = Term(
    "eliminat*|destroy*|destruction|kill*",
    "elimin*|detrui*|destruction",
    "vernicht*|zerstor*|eliminier*",
    "elimin*|distru*",
)
REMOVE = Term(
    "remov*|discard*|set aside|take* ~ out|leave ~ out",
    "retir*|enleve*|defauss*|de cote|ecart*",
    "entfern*|aus dem spiel|beiseite|ableg*|abgelegt|aussortier*",
    "rimu*|rimoss[aeio]|togli*|scart*",
)
MORE = Term(
    "extra|additional|bonus|fewer|less|double|twice",
    "supplementaires?|de (plus|moins)|double",
    "zusatzlich*|weniger|doppelt*",
    "in (piu|meno)|aggiuntiv[aeio]|supplementar[ei]|doppi[ao]",
)
GROUP = Term(
    "forms?|groups?|together|majority|at least|both|[0-9] of",
    "forme(nt)?|groupes?|ensemble|majorit*|au moins",
    "bilden|gruppe*|zusammen|mehrheit*|mindestens",
    "forma(no)?|grupp[oi]|insieme|maggioranza|almeno",
)
TREAT = Term(
    "treat(ed)?|considered|represent*|acts? as|plays? as",
    "considere*|traite*|represent*",
    "behandel*|stell* ~ dar",
    "considera*|tratta*|rappresenta*",
)
# Rules that Fieldpost does not have (X-GEN-3, X-SCN-19).
BEYOND = Term(
    "sabotag*|combat (cards?|deck)|air (rules|sorties?|pack|check)|airplanes?|aircraft|carriers?|prisoners?|pontoons?"
    "|spotting|jeeps?|(patrol|command) cars?|funnies|rockets?|nebelwerfer|katyusha|radar|secretly|hidden|rescue*|build*(?<!ing)(?<!ings)",
    "sabot*|cartes? (de )?combat|regles aeriennes|sorties? aeriennes?|avions?|prisonniers?|pontons?|jeeps?|radar|secretement|construi*",
    "sabot*|gefechtskarte*|flugregel*|flugeinsatz*|flugzeug*|gefangene*|ponton*|jeeps?|radar*|geheim*|bauen",
    "sabot*|carte (di )?combattimento|regole aeree|sortit[ae]|aere[oi](?<!attacco aereo)|prigionier[oi]|ponton[ei]|jeep|radar|costrui*",
)
ALARMS = (
    NOT,
    ONLY,
    EXCEPT,
    IF,
    MUST,
    MOVE,
    BATTLE,
    DICE,
    FLAG,
    CARD,
    TURN,
    ORDER,
    WIN,
    MEDAL,
    EXIT,
    KILL,
    REMOVE,
    MORE,
    GROUP,
    TREAT,
    IMPASSABLE,
    BEYOND,
)

# The sentence says that a rule does not apply.
OFF = Term(
    "not (in (effect|force|play|use)|used|applied|apply)|(do not|never) (use|apply)|no ~ rules?|ignore ~ rules?|not subject",
    "ne (s appliquent?|sont|est) pas ~ (vigueur|utilisee?s?|appliquee?s?)|ne s appliquent? pas|n (appliquez|utilisez|appliquer) pas",
    "(gelten|gilt) ~ nicht|nicht in kraft|ausser kraft|keine anwendung|nicht (verwendet|angewendet)",
    "non (si (applica*|usa*)|val(e|gono)|(e|sono) in vigore)",
)
OPTIONAL = Term(
    "optional*|variant|if you (wish|want|have|own)",
    "optionnel*|facultati*|variante",
    "optional*|variante|wahlweise",
    "opzional[ei]|facoltativ*|variante",
)
MAY = Term("may|can|choose|option", "peu(t|vent)|choisir", "kann|konnen|darf|durfen", "puo|possono|scegliere")
AND = Term("and", "et", "und|sowie", "ed?")
RULES = Term("rules?|in effect", "regles?", "*regeln?", "regol[ae]")
START = Term("start|beginning|begins?", "debut|commence*", "beginn*|anfang", "inizio|inizia|comincia")
END = Term("end", "fin", "ende", "fine|termine")
HOLD = Term(
    "captur*|occup*|holds?|holding|held|controls?|takes?|remains?|objectives?",
    "captur*|occup*|controle*|tien(t|nent)|objectifs?|pren*",
    "einnahme|nimmt|erober*|besetz*|halt(en)?|kontrollier*|*ziel*",
    "cattur*|conquist*|occup*|controll*|tien*|obiettiv[oi]",
)
PARADROP = Term(
    "para ?drop*|air ?drop*|drops? ~ (units?|figures?|infantry|paratroop*)|(units?|figures?) ~ dropped|drop(s|ping)? them",
    "parachutages?|largu*|lache* ~ figurines?|figurines?( \\w+){0,12} (lache*|tomber)",
    "absprung*|*absprung|luftlandung*|abwerf*|wirft ~ (figuren|*einheiten)|figuren( \\w+){0,12} fallen",
    "aviolanc*|lanci* ~ (paracadut*|unita)|paracaduta(re|no|te)?",
)
