"""The mission log (F-LOG-1), as a page to read in the chat and as a file with all the working."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from bot.games.fof.wording import names, position
from bot.games.fof.wording.modifiers import by_turn, pages
from bot.narration.language import Say
from bot.narration.layout import paragraphs
from core.engine.event import Event
from core.engine.phrase import Phrase, phrase
from core.fof.charts.awards import Award
from core.fof.charts.hq_events import EnemyEvent, FriendlyEvent
from core.fof.charts.terms import US
from core.fof.log import ContactLine
from core.fof.mission import Mission
from core.fof.view import View


def log_sections(view: View, say: Say) -> list[str]:
    """Each is a heading with its lines."""
    sections: tuple[tuple[Phrase, Iterable[Phrase]], ...] = (
        (phrase("Losses, in steps"), _losses(view)),
        (phrase("Contacts"), (_contact(line, view.mission) for line in view.log.contacts)),
        (phrase("Events"), _events(view)),
        (phrase("Experience earned"), _awards(view)),
        (phrase("Fire missions left"), _agencies(view)),
        (phrase("Roster"), _roster(view)),
        (phrase("Signals"), position.signal_meanings(view)),
    )
    written = [[f"— {say(heading)} —", *map(say, lines)] for heading, lines in sections]
    state = [say(position.where_we_are(view)), say(position.conditions(view)), *position.goals(view, say)]
    return ["\n".join(lines) for lines in (state, *written) if len(lines) > 1]


def whole_log(view: View, events: Sequence[Event], say: Say) -> str:
    parts = [position.mission_title(view.mission, say), *log_sections(view, say)]
    for turn, happened in by_turn(events).items():
        parts.append(f"===== {say(phrase('Turn {turn}', turn=turn))} =====")
        parts += (page.text for page in pages(happened, say))
    return paragraphs(*parts) + "\n"


def _losses(view: View) -> Iterator[Phrase]:
    losses = view.log.losses
    yield phrase(
        "Ours: casualties {casualties}, evacuated {evacuated}, captured {captured}, guarding prisoners "
        "{guards}.",
        casualties=losses.us_casualties,
        evacuated=losses.us_evacuated,
        captured=losses.us_captured,
        guards=losses.us_guards,
    )
    yield phrase(
        "The enemy's, as far as we know: casualties {casualties} ({captured} captured), prisoners "
        "{prisoners}.",
        casualties=losses.enemy_casualties,
        captured=losses.enemy_casualties_captured,
        prisoners=losses.enemy_prisoners,
    )


def _contact(line: ContactLine, mission: Mission) -> Phrase:
    found = phrase("no contact")
    if line.contact:
        found = mission.package_name(line.package) if line.package else phrase("contact, not yet identified")
    return phrase(
        "Turn {turn}, {card} ({letter}): {found}",
        turn=line.turn,
        card=str(line.at),
        letter=line.letter.upper(),
        found=found,
    )


def _events(view: View) -> Iterator[Phrase]:
    for line in view.log.events:
        if line.friendly and line.friendly is not FriendlyEvent.QUIET:
            yield phrase("Turn {turn}: {event}", turn=line.turn, event=line.friendly.label)
        if line.enemy and line.enemy is not EnemyEvent.QUIET:
            yield phrase("Turn {turn}, enemy: {event}", turn=line.turn, event=line.enemy.label)


def _awards(view: View) -> Iterator[Phrase]:
    points: Counter[Award] = Counter()
    for line in view.log.awards:
        points[line.award] += line.points
    return (phrase("{name}: {what}", name=award.label, what=earned) for award, earned in points.items())


def _agencies(view: View) -> Iterator[Phrase]:
    for agency in view.agencies:
        yield phrase("{name}: {what}", name=agency.kind.label, what=position.agency_state(agency))


def _roster(view: View) -> Iterator[Phrase]:
    began = {line.tag: line for line in view.log.roster}
    for unit in view.units:
        if unit.side is US:
            full = began[unit.tag].steps if unit.tag in began else unit.steps
            facts = [phrase("steps {steps}/{full}", steps=unit.steps, full=full), unit.experience.label]
            if unit.platoon:
                facts.append(phrase("platoon {number}", number=unit.platoon))
            yield phrase(
                "{name}: {what}", name=names.described(unit), what=(*facts, *position.load_of(unit.load))
            )
    if gone := [tag for tag in began if not view.unit(tag)]:
        yield phrase("Lost or broken up: {units}", units=names.tags(gone))
