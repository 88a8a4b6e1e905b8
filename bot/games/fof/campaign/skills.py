"""What each skill does (F-CAM-5), and the campaign's entries in /rules."""

from collections.abc import Sequence

from bot.games.presenter import Scene, Topic
from bot.narration.language import Say
from core.engine.phrase import Phrase, phrase
from core.fof.charts.skills import MOST_SKILLS, Skill

EFFECTS = {
    Skill.INITIATIVE: phrase("one more command in general initiative."),
    Skill.EXTRA_CARD: phrase("one more card in one attempt."),
    Skill.SPOT: phrase("one attempt to spot succeeds."),
    Skill.COVER: phrase("one search for cover succeeds."),
    Skill.CONCENTRATE: phrase("fire is concentrated once, unless it jams."),
    Skill.INFILTRATE: phrase("one infiltration succeeds."),
    Skill.GRENADE: phrase("one grenade attack hits, unless it jams."),
    Skill.DETACH: phrase("a squad detaches a team for no command."),
    Skill.TO_FIRE_TEAM: phrase("for one command, with no draw."),
    Skill.TO_ASSAULT_TEAM: phrase("for one command, with no draw."),
}


_CAMPAIGN = (
    phrase(
        "A campaign carries one company from mission to mission. /campaign opens one, and /roster shows the "
        "company. Between missions teams become Green steps, and a success brings replacements."
    ),
    phrase(
        "Points promote a step to Line for 1 and to Veteran for 3, one level at a time. A squad needs two "
        "steps to take the field. "
        "A failed attack can usually be tried again, from the cards that you secured."
    ),
)
_SKILLS = (
    phrase(
        "An HQ buys up to {most} in a campaign, each for one use in one mission. A platoon HQ's serve its "
        "platoon. In an impulse, choose the skill first, and then give the order.",
        most=MOST_SKILLS,
    ),
    *(
        phrase("{name} ({points}⭐): {what}", name=skill.label, points=skill.cost, what=effect)
        for skill, effect in EFFECTS.items()
    ),
)


def _topic(name: Phrase, lines: Sequence[Phrase], rule: str) -> Topic:
    def explain(say: Say) -> Scene:
        return Scene(title=say(name), text="\n".join((*map(say, lines), f"({rule})")))

    return Topic(name, phrase("Basics"), explain, (rule,))


def campaign_topics() -> tuple[Topic, ...]:
    return _topic(phrase("Campaign"), _CAMPAIGN, "F-CAM-2"), _topic(phrase("Skills"), _SKILLS, "F-CAM-5")
