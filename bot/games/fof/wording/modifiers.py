"""The referee's working: each card drawn and each modifier."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.games.fof.wording import names
from bot.games.fof.wording.names import signed
from bot.games.fof.wording.sentences import sentence
from bot.narration.language import Say
from core.engine.event import Event
from core.engine.phrase import Phrase, counted, phrase
from core.fof import events as e
from core.fof.charts.hierarchies import ROWS
from core.fof.charts.phases import Section, phase_of
from core.fof.charts.terms import Source, total

PAGE_LENGTH = 1400


def reasons(event: Event) -> Iterator[Phrase]:
    match event:
        case e.ImpulseBegan(modifiers=terms) if terms:
            yield phrase("Modifiers: {modifiers}.", modifiers=names.modifiers(terms))
        case e.OrderGiven(hq=hq, cost=cost) if cost:
            by = names.named(hq) if hq else phrase("general initiative")
            yield phrase("Ordered by {hq} for {commands}.", hq=by, commands=names.commands(cost))
            if event.members:
                yield phrase("Taking part: {units}.", units=names.tags(event.members))
        case e.Attempted():
            yield _needs(event)
        case e.ContactChecked() if event.cards:
            yield phrase("Activity: {activity}. It takes the word Contact.", activity=event.activity.label)
        case e.ContactChecked():
            yield phrase(
                "Activity: {activity}. This marker then needs no draw.", activity=event.activity.label
            )
        case e.CombatResolved():
            yield _net_modifier(event)
        case e.HitTaken(left=left) if left:
            yield phrase("What is left: {units}.", units=tuple(map(names.described, left)))
        case e.VehicleAttacked():
            modifiers = names.modifiers(event.modifiers)
            yield phrase(
                "With the card, {total}: {modifiers}.", total=signed(event.total), modifiers=modifiers
            )
        case e.EnemyActed():
            if row := ROWS.get(event.row):
                yield phrase("Row {row}: {condition}.", row=row.id, condition=row.name)
            if event.impossible:
                yield phrase("Not possible: {actions}.", actions=tuple(one.label for one in event.impossible))
    if isinstance(event, e.Happened) and event.cards:
        yield counted(
            "Card: {cards}.", "Cards: {cards}.", len(event.cards), cards=names.cards_read(event.cards)
        )


def _needs(event: e.Attempted) -> Phrase:
    if len(event.modifiers) > 1:
        modifiers = names.modifiers(event.modifiers)
        return phrase(
            "It takes {mark}. Cards to draw: {modifiers}.", mark=event.wanted.label, modifiers=modifiers
        )
    return phrase("It takes {mark}.", mark=event.wanted.label)


def _net_modifier(event: e.CombatResolved) -> Phrase:
    others = [term for term in event.modifiers if term.source is not Source.VOF]
    fire = signed(total(event.modifiers) - total(others))
    modifiers = (phrase("{source} {value}", source=event.vof.label, value=fire), *names.modifiers(others))
    if total(event.modifiers) != event.ncm:
        return phrase("NCM {ncm}, the limit: {modifiers}.", ncm=signed(event.ncm), modifiers=modifiers)
    return phrase("NCM {ncm}: {modifiers}.", ncm=signed(event.ncm), modifiers=modifiers)


def in_full(event: Event, say: Say) -> str:
    """The event's sentence and, on a line beneath, its working."""
    working = " ".join(map(say, reasons(event)))
    return f"{say(sentence(event))}\n   ↳ {working}" if working else say(sentence(event))


def section_name(section: Section) -> Phrase:
    if section is Section.SET_UP:
        return section.label
    return phrase("{number} {section}", number=section.value, section=section.label)


def follows_the_orders(section: Section) -> bool:
    return section is not Section.SET_UP and phase_of(section) > phase_of(Section.GENERAL_INITIATIVE)


def unveiled(events: Sequence[Event]) -> list[Event]:
    """A whole record, secrets included, less the card-less copy of each failed spotting attempt."""
    return [event for event in events if not _veiled(event)]


def _veiled(event: Event) -> bool:
    return isinstance(event, e.Attempted) and event.known_to(None) and not event.cards


def by_turn(events: Sequence[Event]) -> dict[int, list[Event]]:
    """A whole mission's events. The set-up belongs to turn 1."""
    turns: dict[int, list[Event]] = {1: []}
    for event in events:
        turns.setdefault(event.turn if isinstance(event, e.TurnBegan) else max(turns), []).append(event)
    return turns


@dataclass
class Page:
    sections: list[Section]
    text: str = ""


def pages(events: Sequence[Event], say: Say) -> list[Page]:
    """All that happened, under the sections of the sequence. What follows the orders starts a page."""
    book = [Page([])]
    for event in events:
        if isinstance(event, e.TurnBegan) or not isinstance(event, e.Happened):
            continue
        entry = in_full(event, say)
        heading = f"— {say(section_name(event.phase))} —"
        full = len(book[-1].text) + len(heading) + len(entry) + 3 > PAGE_LENGTH
        if book[-1].text and (
            full or follows_the_orders(event.phase) > follows_the_orders(book[-1].sections[-1])
        ):
            book.append(Page([]))
        page = book[-1]
        if page.sections[-1:] != [event.phase]:
            page.sections.append(event.phase)
            page.text += f"\n\n{heading}" if page.text else heading
        page.text += f"\n{entry}"
    return book
