"""What players read before a mission."""

from collections import Counter
from collections.abc import Iterator

from bot.chat import Button
from bot.narration.language import Say
from bot.presenters.fof.maps import mission_title
from bot.presenters.presenter import Scene
from core.engine.phrase import Phrase, counted, phrase
from core.fof.mission import Mission, in_language
from core.fof.tables.terms import MissionType
from core.fof.tables.units import UNITS, Kind, Rank


def blurb(mission: Mission) -> Phrase:
    facts = [mission.type.label, counted("{n} platoon", "{n} platoons", mission.us.platoons)]
    if any(UNITS[entry.kind].vehicle for entry in mission.roster()):
        facts.append(phrase("vehicles"))
    if mission.visibility.night:
        facts.append(phrase("night"))
    return phrase("{facts}", facts=(*facts, counted("{n} turn", "{n} turns", mission.turns)))


def briefing(mission: Mission, say: Say) -> Scene:
    facts = (phrase("{facts}.", facts=blurb(mission)), *_to_win(mission), *_forces(mission))
    story = in_language(mission.briefing, say.language)
    return Scene(
        title=mission_title(mission, say),
        text="\n\n".join(text for text in (story, "\n".join(map(say, facts))) if text),
        buttons=(Button(say(phrase("Change the set-up")), "/setup"),),
    )


def _to_win(mission: Mission) -> Iterator[Phrase]:
    victory = mission.victory
    if mission.type is MissionType.DEFENSIVE:
        yield phrase(
            "🚩 Hold the line to the end. It is lost once {steps} enemy steps break through, "
            "or if an unpinned, armed enemy is behind it after the last turn.",
            steps=victory.breakthrough,
        )
    elif mission.type is MissionType.PATROL:
        yield phrase(
            "🚩 Reach the route points in order and the objective, then bring the patrol back to row 1."
        )
    else:
        if victory.secure:
            controls = tuple(control.label for control in victory.secure)
            yield phrase("🚩 Secure, in row {row}: {controls}.", row=victory.objective_row, controls=controls)
        if rows := victory.clear_rows:
            yield counted(
                "🚩 Clear row {rows} of enemies and contact markers.",
                "🚩 Clear rows {rows} of enemies and contact markers.",
                len(rows),
                rows=rows,
            )


def _forces(mission: Mission) -> Iterator[Phrase]:
    kinds = Counter(entry.kind for entry in mission.roster())
    weapons = tuple(
        kind.label if number == 1 else phrase("{item} ×{number}", item=kind.label, number=number)
        for kind, number in kinds.items()
        if kind not in (Kind.SQUAD, Kind.OBSERVER) and UNITS[kind].rank is Rank.NONE
    )
    if weapons:
        yield phrase("With you: {units}.", units=weapons)
    if mission.agencies:
        yield phrase("On call: {agencies}.", agencies=tuple(agency.name for agency in mission.agencies))
    yield phrase("The enemy's tactic: {tactic}.", tactic=mission.enemy.tactic.label)
