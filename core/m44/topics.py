"""The name and summary of each special rule, for briefings and `/rules`."""

from dataclasses import dataclass
from enum import StrEnum

from core.engine.phrase import Phrase, phrase
from core.m44.special_rules import SpecialRules


class Topic(StrEnum):
    """A rule with a name. Those that a scenario switches on are named as the fields of `SpecialRules`."""

    COMMISSAR = "commissar"
    MARINES = "marines"
    ITALIAN_HIGH_COMMAND = "italian_high_command"
    GROWING_HAND = "growing_hand"
    WINS_ON_EMPTY_DECK = "wins_on_empty_deck"
    NO_AIR_POWER = "no_air_power"
    AIR_STRIKES = "air_strikes"
    BRITISH = "british"
    ITALIAN = "italian"
    NO_RESUPPLY = "no_resupply"
    SLOW_ARMOR = "slow_armor"
    DESERT = "desert"
    NIGHT = "night"
    FOG = "fog"
    FLOODED = "flooded"
    SMOKE_SCREEN = "smoke_screen"
    HOSPITAL_RECOVERY = "hospital_recovery"
    OASIS_RECOVERY = "oasis_recovery"
    HEADQUARTERS = "headquarters"
    DEMOLITIONS = "demolitions"
    PARADROPS = "paradrops"
    REINFORCEMENTS = "reinforcements"
    AIRLIFTS = "airlifts"
    ARMOR_BREAKTHROUGH = "armor_breakthrough"
    INFANTRY_EXIT_COUNTS_2 = "infantry_exit_counts_2"
    TRUCK_EXIT_COUNTS_FIGURES = "truck_exit_counts_figures"
    MUST_EXIT = "must_exit"
    EMPTY_SECTIONS = "empty_sections"
    REMOVED_CARDS = "removed_cards"
    BARRED_CARDS = "barred_cards"
    CARD_SWAPS = "card_swaps"
    IMPASSABLE = "impassable"
    RECOVERY = "recovery"
    GENERAL_WINTER = "general_winter"
    WINTER_WEATHER = "winter_weather"
    NO_UNIT_MEDALS = "no_unit_medals"
    OBJECTIVE_TERMS = "objective_terms"
    POWERS = "powers"
    FROZEN = "frozen"
    JAPANESE = "japanese"
    MINEFIELDS = "minefields"
    CAMOUFLAGE = "camouflage"
    LANDING_CRAFT = "landing_craft"
    BOATS = "boats"
    LEADER = "leader"
    EXITS = "exits"
    SUDDEN_DEATH = "sudden_death"
    BREAKTHROUGH = "breakthrough"
    OVERLORD = "overlord"


@dataclass(frozen=True, slots=True)
class Explanation:
    name: Phrase
    rule: str
    summary: Phrase


# fmt: off
TOPICS: dict[Topic, Explanation] = {
    Topic.COMMISSAR: Explanation(phrase("Red Army commissar"), "X-RUS-2", phrase(
        "Cards go under the chip a turn before they are played, except Recon, Counter-Attack and Ambush.")),
    Topic.MARINES: Explanation(phrase("US Marines"), "X-USM-1", phrase(
        "Allied cards that order a set number of units order one more.")),
    Topic.ITALIAN_HIGH_COMMAND: Explanation(phrase("Italian high command"), "X-ITA-3", phrase(
        "The Axis starts with 6 cards and loses one with each unit, down to 3.")),
    Topic.GROWING_HAND: Explanation(phrase("Growing hand"), "M-SET-5", phrase(
        "A side taken by surprise draws an extra card after each of its first turns.")),
    Topic.WINS_ON_EMPTY_DECK: Explanation(phrase("Race against the deck"), "M-SET-5", phrase(
        "The deck is never reshuffled, and one side wins when it runs out.")),
    Topic.NO_AIR_POWER: Explanation(phrase("No Air Power"), "X-BLITZ-3", phrase(
        "Another Artillery Bombard takes the place of the Air Power card.")),
    Topic.AIR_STRIKES: Explanation(phrase("Air strikes"), "M-AIR-1", phrase(
        "A one-unit Recon card may be played as Air Power, with a target in its section.")),
    Topic.BRITISH: Explanation(phrase("Stiff upper lip"), "X-BRI-1", phrase(
        "A British unit left with one figure by a close assault battles back with 1 die.")),
    Topic.ITALIAN: Explanation(phrase("Italian Royal Army"), "X-ITA-1", phrase(
        "Italian units retreat up to 3 hexes a flag, and their artillery may ignore one flag.")),
    Topic.NO_RESUPPLY: Explanation(phrase("No resupply"), "T-OPEN-11", phrase(
        "Trucks and half-tracks cannot resupply in this battle.")),
    Topic.SLOW_ARMOR: Explanation(phrase("Blitz"), "X-BLITZ-2", phrase(
        "The armor of a side caught by the blitz moves at most 2 hexes.")),
    Topic.DESERT: Explanation(phrase("North African desert"), "X-DES-1", phrase(
        "Armor that takes ground may move one more hex before its overrun.")),
    Topic.NIGHT: Explanation(phrase("Night"), "X-NIGHT-1", phrase(
        "No unit fires beyond the visibility, which changes by 1 for each star on 4 dice a round.")),
    Topic.FOG: Explanation(phrase("Heavy fog"), "X-FOG-1", phrase(
        "Beyond range 1, infantry and armor faces miss.")),
    Topic.FLOODED: Explanation(phrase("Flooded fields"), "X-TER-44", phrase(
        "Every hex without a tile is a flooded field.")),
    Topic.SMOKE_SCREEN: Explanation(phrase("Smoke screen"), "X-SMOKE-1", phrase(
        "Smoke on 3 connected hexes blocks sight until the end of its side's second turn.")),
    Topic.HOSPITAL_RECOVERY: Explanation(phrase("Hospital recovery"), "T-REC-1", phrase(
        "Weakened infantry on a hospital, with no enemy adjacent, may spend its order to roll and heal.")),
    Topic.OASIS_RECOVERY: Explanation(phrase("Oasis recovery"), "T-REC-1", phrase(
        "Weakened infantry on an oasis, with no enemy adjacent, may spend its order to roll and heal.")),
    Topic.HEADQUARTERS: Explanation(phrase("Capture the headquarters"), "X-HQ-1", phrase(
        "A side whose headquarters is entered plays with one card fewer until it retakes the hex.")),
    Topic.DEMOLITIONS: Explanation(phrase("Blowing up bridges"), "X-BLOW-1", phrase(
        "A section card may be spent to blow up a marked bridge in its section.")),
    Topic.PARADROPS: Explanation(phrase("Paradrop"), "M-PAR-1", phrase(
        "Units drift from the aim hex, and are lost for no medal if they land badly.")),
    Topic.REINFORCEMENTS: Explanation(phrase("Reinforcements"), "T-REI-2", phrase(
        "New units arrive during the battle, and can be ordered from the turn after.")),
    Topic.AIRLIFTS: Explanation(phrase("Airlift"), "T-REI-1", phrase(
        "One order of Direct from HQ may put a new infantry unit on the airfield.")),
    Topic.ARMOR_BREAKTHROUGH: Explanation(phrase("Armor breakthrough"), "X-ABT-1", phrase(
        "On one turn, orders may bring new armor onto the enemy's baseline.")),
    Topic.INFANTRY_EXIT_COUNTS_2: Explanation(phrase("Infantry exits count double"), "M-MED-11", phrase(
        "Infantry that leaves by an exit is worth 2 medals.")),
    Topic.TRUCK_EXIT_COUNTS_FIGURES: Explanation(phrase("Every truck counts"), "T-OPEN-20", phrase(
        "Trucks that leave by an exit are worth a medal for each figure.")),
    Topic.MUST_EXIT: Explanation(phrase("Break out to win"), "M-MED-14", phrase(
        "One side cannot win on medals until enough of its units have left by an exit.")),
    Topic.EMPTY_SECTIONS: Explanation(phrase("Cleared section"), "M-MED-14", phrase(
        "A side holds medals while a named section has no enemy in it.")),
    Topic.REMOVED_CARDS: Explanation(phrase("Cards left out"), "X-SCN-8", phrase(
        "The scenario takes some cards out of the deck before the deal.")),
    Topic.BARRED_CARDS: Explanation(phrase("Barred cards"), "X-SCN-9", phrase(
        "A side that draws a card barred to it shows it and draws another, and cannot copy it.")),
    Topic.CARD_SWAPS: Explanation(phrase("One card as another"), "X-SCN-10", phrase(
        "A card acts as another one that the scenario names, always or at the player's choice.")),
    Topic.IMPASSABLE: Explanation(phrase("Closed ground"), "X-SCN-15", phrase(
        "Some hexes are impassable to one side, or to some classes. A unit that starts there may leave.")),
    Topic.RECOVERY: Explanation(phrase("Recovery hexes"), "X-SCN-16", phrase(
        "Weakened infantry on these hexes may recover as at an oasis.")),
    Topic.GENERAL_WINTER: Explanation(phrase("General Winter"), "X-SCN-17", phrase(
        "One side rolls 2 dice at the start of each turn, and gives up a figure for each grenade.")),
    Topic.WINTER_WEATHER: Explanation(phrase("Winter weather"), "X-SCN-18", phrase(
        "Armor and vehicles move 2 hexes, or 3 along a road, and Air Power rolls 1 die.")),
    Topic.NO_UNIT_MEDALS: Explanation(phrase("No medals for units"), "X-SCN-1", phrase(
        "A side wins no medals for eliminating units, and must win by objectives or exits.")),
    Topic.OBJECTIVE_TERMS: Explanation(phrase("Special objectives"), "X-SCN-2", phrase(
        "An objective may be needed to win, be one side's until it is taken, or count only for some units.")),
    Topic.POWERS: Explanation(phrase("A unit's own powers"), "X-SCN-11", phrase(
        "One unit may roll extra dice, ignore flags, clear mines or battle from the water.")),
    Topic.FROZEN: Explanation(phrase("Frozen units"), "X-SCN-13", phrase(
        "They take no orders until a set turn, or until their side has enough medals.")),
    Topic.JAPANESE: Explanation(phrase("Imperial Japanese Army"), "X-JAP-1", phrase(
        "Its infantry ignores the first flag, may move 2 into close assault, and adds a die if unhurt.")),
    Topic.MINEFIELDS: Explanation(phrase("Minefield"), "X-MINE-3", phrase(
        "Every unit stops on it, and an enemy suffers its hidden strength of 0 to 4 dice.")),
    Topic.CAMOUFLAGE: Explanation(phrase("Camouflage"), "X-CAM-1", phrase(
        "The unit can be attacked only in close assault, until it moves or battles.")),
    Topic.LANDING_CRAFT: Explanation(phrase("Landing craft"), "T-LC-1", phrase(
        "It carries a unit 2 hexes a turn, and sets it down on the shore or the beach.")),
    Topic.BOATS: Explanation(phrase("Collapsible boats"), "T-BOAT-1", phrase(
        "The unit may enter a river, where it battles with 1 die fewer and loses a figure for each flag.")),
    Topic.LEADER: Explanation(phrase("Heroic Leader"), "T-HERO-1", phrase(
        "His unit battles with 1 more die and may ignore one flag.")),
    Topic.EXITS: Explanation(phrase("Exit"), "M-MED-11", phrase(
        "A unit on an exit hex may spend one more hex of movement to leave the board for a medal.")),
    Topic.SUDDEN_DEATH: Explanation(phrase("Sudden death"), "M-MED-12", phrase(
        "A side wins at once by occupying enough of the marked hexes.")),
    Topic.BREAKTHROUGH: Explanation(phrase("Breakthrough"), "X-BRK-2", phrase(
        "A deep board and 80 cards, some of which order extra units that may move but not battle.")),
    Topic.OVERLORD: Explanation(phrase("Overlord"), "X-OVL-3", phrase(
        "On a double board, each commander-in-chief hands up to 3 cards a turn to his three generals.")),
}
# fmt: on


def switched_on(rules: SpecialRules) -> list[Topic]:
    off = SpecialRules()
    return [Topic(name) for name in rules.__struct_fields__ if getattr(rules, name) != getattr(off, name)]
