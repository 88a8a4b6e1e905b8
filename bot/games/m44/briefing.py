"""A scenario before it is played: the briefing, the set-up picture, and the rules switched on by hand."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from bot.chat import Button
from bot.games.m44.pictures import map_picture
from bot.games.m44.wording.briefing import forces, goals, has_trucks, special_rules
from bot.games.m44.wording.words import as_lines, medals
from bot.games.presenter import Scene
from bot.narration.language import Say
from bot.narration.layout import paragraphs
from core.engine.chance import SeededChance
from core.engine.phrase import Phrase, counted, phrase
from core.m44.board import BoardSize, Face
from core.m44.files import Loaded
from core.m44.files.switches import Star, stars_of, switched
from core.m44.files.texts import beyond_routine
from core.m44.ruleset import MEMOIR, switches_on
from core.m44.scenario import Pace, Scenario, Setup
from core.m44.sides import SIDES
from core.m44.view import View
from renderers.m44.sheets import map_sheet
from renderers.sheet import Sheet

_LONGEST_STORY = 450
_LONGEST_SUBTITLE = 90
_LONGEST_PROSE = 500
_MOST_LEFT_OUT = 6
# More than any real scenario has, so that its terms are told whole.
_MOST_GOALS = 30
_SETTINGS = {
    BoardSize.BREAKTHROUGH: phrase("Breakthrough"),
    BoardSize.OVERLORD: phrase("Overlord, 2 to 8 players"),
    Face.BEACH: phrase("beach"),
    Face.WINTER: phrase("winter"),
    Face.DESERT: phrase("desert"),
}
_PACES = {
    Pace.QUICK: phrase("Quick pace: standing orders answer for whoever is not on turn."),
    Pace.STRICT: phrase("Strict pace: the defender is asked for every choice."),
}


def title(scenario: Scenario, say: Say) -> str:
    return scenario.text(say.language).name or scenario.name


def blurb(scenario: Scenario, language: str) -> Phrase:
    facts = [_SETTINGS[each] for each in (scenario.map.size, scenario.map.face) if each in _SETTINGS]
    if has_trucks(scenario):
        facts.append(phrase("trucks"))
    facts.append(medals(max(scenario.medals.allies, scenario.medals.axis)))
    subtitle = scenario.text(language).subtitle
    if 0 < len(subtitle) <= _LONGEST_SUBTITLE:
        return phrase("{subtitle} ({facts})", subtitle=subtitle, facts=tuple(facts))
    return phrase("{facts}", facts=tuple(facts))


def setup_view(scenario: Scenario) -> View:
    """The board before any die is rolled. The dice of this throwaway game must not show."""
    state, _ = MEMOIR.start(Setup(replace(scenario, campaign=None)), SeededChance(0))
    return replace(MEMOIR.view(state, None), visibility=None)


def setup_sheet(scenario: Scenario, say: Say) -> Sheet:
    return map_sheet(setup_view(scenario), say)


def briefing(loaded: Loaded, choices: Mapping[str, str], say: Say) -> Scene:
    """How to win and the rules in force, then as much of the story as suits a lobby. `/story` has all."""
    scenario = MEMOIR.setup(loaded, choices).scenario
    text = scenario.text(say.language)
    left_out, rules = loaded.lacking(switches_on(choices))
    prose = "\n".join(_prose(loaded, rules, say))
    story = _without(text.briefing, "\n".join(loaded.not_enforced))
    # Many files' briefings only give the hands and the first player, which are said below.
    if not beyond_routine(story, [scenario.cards[side] for side in SIDES]):
        story = text.history
    parts = [
        as_lines(
            [*forces(scenario), *_first(list(goals(scenario)), _MOST_GOALS), *_terms(loaded, choices)], say
        ),
        _left_out(_first(left_out, _MOST_LEFT_OUT), say),
        _not_enforced(_cut(prose, _LONGEST_PROSE), say),
        _cut(story, _LONGEST_STORY),
    ]
    buttons = (
        switch_buttons(loaded, choices, say) if loaded.scenario.not_enforced or switches_on(choices) else []
    )
    if len(story) > _LONGEST_STORY or text.history or loaded.scenario.not_enforced:
        buttons.append(Button(say(phrase("Full text")), "/story"))
    picture = map_picture(setup_view(scenario), say)
    return Scene(title=title(scenario, say), text=paragraphs(*parts), picture=picture, buttons=buttons)


def open_stars(loaded: Loaded, choices: Mapping[str, str]) -> list[Star]:
    return [star for star in stars_of(loaded.scenario) if not star.is_met(switches_on(choices))]


def switch_buttons(loaded: Loaded, choices: Mapping[str, str], say: Say) -> list[Button]:
    apply = [Button(say(phrase("Apply all ★")), "/special all on")] if open_stars(loaded, choices) else []
    return [*apply, Button(say(phrase("Special rules")), "/special")]


def story(loaded: Loaded, choices: Mapping[str, str], say: Say) -> Scene:
    scenario = MEMOIR.setup(loaded, choices).scenario
    text = scenario.text(say.language)
    left_out, rules = loaded.lacking(switches_on(choices))
    prose = "\n".join(_prose(loaded, rules, say))
    parts = [
        as_lines([*forces(scenario), *goals(scenario), *_terms(loaded, choices)], say),
        _left_out(left_out, say),
        _not_enforced(prose, say),
        *(
            _without(part, prose)
            for part in (text.victory, text.rules, text.subtitle, text.briefing, text.history)
        ),
    ]
    return Scene(title=title(scenario, say), text=paragraphs(*parts))


def _prose(loaded: Loaded, rules: Sequence[str], say: Say) -> list[str]:
    """Each rule that is only prose, in the reader's language where the file has it."""
    english, own = loaded.scenario.text("en"), loaded.scenario.text(say.language)
    translated = {english.rules: own.rules, english.victory: own.victory}
    return [translated.get(rule) or rule for rule in rules]


def _terms(loaded: Loaded, choices: Mapping[str, str]) -> Iterator[Phrase]:
    chosen = MEMOIR.setup(loaded, choices)
    if keys := switches_on(choices):
        yield phrase("Switched on: {rules}.", rules=tuple(switched(loaded.scenario, keys)))
    own = special_rules(loaded.scenario)
    if rules := tuple(rule for rule in special_rules(chosen.scenario) if rule in own):
        yield phrase("In force (see /rules): {rules}.", rules=rules)
    if chosen.scenario.practice:
        yield phrase("This is a practice game: some cards or dice are fixed in advance.")
    yield _PACES[chosen.pace]


def _left_out(pieces: Sequence[Phrase], say: Say) -> str:
    if not pieces:
        return ""
    choice = phrase("Play on to go without these, or /cancel the game:")
    return "\n".join((say(choice), *(f"• {say(piece)}" for piece in pieces)))


def _not_enforced(prose: str, say: Say) -> str:
    warning = phrase(
        "The file's own rules follow. Beyond the pieces on the map and what is said above, they are not "
        "enforced; /special can switch some on."
    )
    return f"{say(warning)}\n{prose}" if prose else ""


def _without(text: str, prose: str) -> str:
    """The lines that are not told again as rules that are not enforced."""
    lines = (line for line in text.splitlines() if not line.strip() or line.strip() not in prose)
    return re.sub(r"\n\s*\n", "\n\n", "\n".join(lines)).strip()


def _first(sentences: Sequence[Phrase], most: int) -> list[Phrase]:
    hidden = len(sentences) - most
    more = counted("And {n} more: see /story.", "And {n} more: see /story.", hidden)
    return [*sentences[:most], more] if hidden > 1 else list(sentences)


def _cut(text: str, room: int) -> str:
    return text if len(text) <= room else text[:room].rsplit(maxsplit=1)[0] + " … /story"
