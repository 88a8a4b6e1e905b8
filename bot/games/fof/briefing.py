"""What players read before a mission."""

from collections import Counter
from collections.abc import Iterator

from bot.chat import Button
from bot.games.fof.campaign.roster import chapter_name
from bot.games.fof.wording.names import so_many
from bot.games.fof.wording.position import mission_title
from bot.games.presenter import Scene
from bot.narration.language import Say
from bot.narration.layout import paragraphs
from bot.narration.numbers import percent
from core.engine.phrase import Phrase, counted, phrase
from core.fof.campaign.ground import Sortie
from core.fof.charts.terms import MissionType
from core.fof.charts.units import Kind, Rank
from core.fof.mission import HEAT_DIE, Mission, in_language
from core.fof.pace import PACE, STRICT, TOGETHER


def blurb(mission: Mission) -> Phrase:
    facts = [mission.type.label, counted("{n} platoon", "{n} platoons", mission.us.platoons)]
    if any(entry.type.vehicle for entry in mission.roster()):
        facts.append(phrase("vehicles"))
    if mission.visibility.night:
        facts.append(phrase("night"))
    return phrase("{facts}", facts=(*facts, counted("{n} turn", "{n} turns", mission.turns)))


def briefing(mission: Mission, say: Say) -> Scene:
    facts = (phrase("{facts}.", facts=blurb(mission)), *_to_win(mission), *_forces(mission))
    if tour := Sortie.of(mission).campaign:
        facts = (phrase("{facts}.", facts=chapter_name(tour.chapter)), *facts)
    if mission.together:
        facts = (*facts, PACE.advice)
    other = STRICT if mission.together else TOGETHER
    pace = Button(say(phrase("Change to: {pace}", pace=PACE.values[other])), f"/setup pace {other}")
    story = in_language(mission.briefing, say.language)
    return Scene(
        title=mission_title(mission, say),
        text=paragraphs(story, "\n".join(map(say, facts))),
        buttons=(
            Button(say(phrase("Change the set-up")), "/setup"),
            *([pace] if mission.us.platoons > 1 else []),
        ),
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
            "🚩 Reach the route points in order and the objective, then bring the patrol back to row {row}.",
            row=mission.map.line_row,
        )
    else:
        row, *others = [victory.row_of(control) for control in victory.secure] or [0]
        if victory.secondary_row and others and others[0] != row:
            yield phrase("🚩 Secure both objectives, in rows {row} and {other}.", row=row, other=others[0])
        elif others:
            yield phrase("🚩 Secure both objectives, in row {row}.", row=row)
        elif victory.secure:
            yield phrase("🚩 Secure the objective, in row {row}.", row=row)
        if len(rows := victory.clear_rows) > 1:
            yield phrase(
                "🚩 Clear rows {rows} and {last} of enemies and contact markers.",
                rows=rows[:-1],
                last=rows[-1],
            )
        elif rows:
            yield phrase("🚩 Clear row {row} of enemies and contact markers.", row=rows[0])


def _forces(mission: Mission) -> Iterator[Phrase]:
    kinds = Counter(entry.type for entry in mission.roster())
    weapons = tuple(
        so_many(row.name, number)
        for row, number in kinds.items()
        if row.word not in (Kind.SQUAD, Kind.OBSERVER) and row.rank is Rank.NONE
    )
    if weapons:
        yield phrase("With you: {units}.", units=weapons)
    if mission.agencies:
        yield phrase("On call: {agencies}.", agencies=tuple(agency.name for agency in mission.agencies))
    if mission.heat:
        yield phrase(
            "Heat: an Exposed squad may lose a step each turn ({chance}).",
            chance=percent(mission.heat / HEAT_DIE),
        )
    if mission.theatre.units or mission.theatre.terrain or mission.theatre.cover:
        yield phrase("This theatre has types of its own, which /rules explains.")
    yield phrase("The enemy's tactic: {tactic}.", tactic=mission.enemy.tactic.label)
