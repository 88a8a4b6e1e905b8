"""The table's message and the panel: what happened, what is asked, and the map to go with it."""

from collections.abc import Sequence

from bot.chat import Button
from bot.narration.fof import names, position
from bot.narration.fof.glossary import ORDERS
from bot.narration.fof.report import just_now, report
from bot.narration.language import Say
from bot.presenters.fof.maps import Overlay, map_picture, mission_title, moves
from bot.presenters.fof.menus import circled, orders_of, set_up_subject
from bot.presenters.presenter import Menu, Scene
from core.engine.event import Event
from core.engine.phrase import Phrase, phrase
from core.fof.events import Happened, MissionEnded, TurnBegan
from core.fof.mission import in_language
from core.fof.previews import Choice, OrderPreview, Question
from core.fof.tables.orders import OrderKind
from core.fof.tables.phases import Section
from core.fof.view import ImpulseView, View

TABLE_ROOM = 750
PANEL_ROOM = 900
# However long the question and the tips, the news keeps this much.
_LEAST_NEWS = 240


def table_scene(view: View, events: Sequence[Event], say: Say) -> Scene:
    mid_turn = events and not any(isinstance(event, TurnBegan | MissionEnded) for event in events)
    goals = [] if mid_turn and view.phase is not Section.SET_UP else position.goals(view, say)
    state = "\n".join((say(position.conditions(view)), *goals))
    news = report(events, view, say, TABLE_ROOM - len(state) - 2)
    return Scene(
        title=f"{mission_title(view.mission, say)} · {say(position.where_we_are(view))}",
        text=_paragraphs(news, state),
        picture=map_picture(view, say, Overlay(arrows=moves(events))),
        buttons=_details_button(view, events, say),
    )


def panel_scene(view: View, menu: Menu | None, events: Sequence[Event], say: Say) -> Scene:
    title = say(position.where_we_are(view))
    if menu is None:
        picture = map_picture(view, say, Overlay(arrows=moves(events)))
        news = just_now(events, view, say, TABLE_ROOM)
        return Scene(title=title, text=news, picture=picture, buttons=_details_button(view, events, say))
    unit, kind = _chosen(menu)
    question = "\n".join(_question(view, menu, unit, kind, say))
    tips = [] if menu.path else [f"💡 {in_language(tip, say.language)}" for tip in view.tips]
    asked = _shortened(_paragraphs(question, *tips), PANEL_ROOM - (_LEAST_NEWS if events else 0))
    buttons = list(_details_button(view, events, say))
    if menu.decision.kind == Question.ORDERS:
        buttons.append(Button(say(phrase("Why not?")), f"/why {unit}" if unit else "/why"))
    if not events or len(buttons) < 2:
        held = view.unit(unit) if unit else None
        buttons.append(Button(say(phrase("Close-up")), f"/map {held.at}" if held else "/map cards"))
    return Scene(
        title=title,
        text=_paragraphs(just_now(events, view, say, PANEL_ROOM - len(asked) - 2), asked),
        picture=map_picture(view, say, _overlay(view, menu, unit, kind, events)),
        buttons=buttons[:2],
    )


def _chosen(menu: Menu) -> tuple[str | None, OrderKind | None]:
    """The unit and the kind of order that all the options share, if they do."""
    orders = orders_of(menu.options)
    if len(orders) < len(menu.options):
        return None, None
    units, kinds = {order.unit for order in orders}, {order.kind for order in orders}
    return units.pop() if len(units) == 1 else None, kinds.pop() if len(kinds) == 1 else None


def _question(view: View, menu: Menu, tag: str | None, kind: OrderKind | None, say: Say) -> list[str]:
    orders = orders_of(menu.options)
    lines = []
    if view.prompt and menu.decision.kind != Question.ORDERS:
        lines.append(say(names.in_capitals(view.prompt, view)))
    if menu.decision.kind == Question.SET_UP:
        return lines + _set_up(view, menu, say)
    if view.impulse and menu.decision.kind in (Question.ORDERS, Question.EXHORT):
        lines.append(say(_commands_left(view.impulse)))
        if (
            view.impulse.hq
            and menu.decision.kind == Question.ORDERS
            and view.impulse.spendable
            and not menu.path
        ):
            lines += map(say, _in_contact(view.impulse))
    if unit := view.unit(tag) if tag else None:
        where = phrase("{unit} on {card}:", unit=names.described(unit), card=f"{unit.at}{unit.cover}")
        lines.append(f"{say(where)} {position.particulars(unit, say)}" if not kind else say(where))
    if kind:
        lines.append(say(phrase("{order}. {meaning}", order=kind.label, meaning=ORDERS[kind])))
        if members := dict.fromkeys(member for order in orders for member in order.members):
            lines.append(say(phrase("Taking part: {units}.", units=names.tags(members))))
        lines += _warnings(orders, say)
    return lines


def _warnings(orders: Sequence[OrderPreview], say: Say) -> list[str]:
    areas: dict[Phrase, dict[str, None]] = {}
    for order in orders:
        if order.warning:
            target = order.target
            areas.setdefault(order.warning, {})[
                f"{target.at}{target.cover}" if target.at else order.unit.upper()
            ] = None
    return [f"⚠️ {', '.join(where)}: {say(warning)}" for warning, where in areas.items()]


def _set_up(view: View, menu: Menu, say: Say) -> list[str]:
    """How the part that is being changed stands now."""
    subject = set_up_subject(menu.decision.options)
    if unit := view.unit(subject or ""):
        where = phrase("{unit} on {card}:", unit=names.described(unit), card=f"{unit.at}{unit.cover}")
        return [f"{say(where)} {position.particulars(unit, say)}"]
    if subject == "signals":
        return [say(line) for line in position.signal_meanings(view)]
    if subject == "company":
        return []
    return [
        say(phrase("{name}: {what}", name=control.label, what=str(at)))
        for control, at in view.controls.items()
    ]


def _commands_left(impulse: ImpulseView) -> Phrase:
    left = circled(impulse.spendable)
    if impulse.hq is None:
        return phrase(
            "General initiative. Commands left: {left}, for any units. None can be saved.", left=left
        )
    if beyond := impulse.commands - impulse.spendable:
        return phrase(
            "{hq} gives the orders. Commands left: {left}, and {more} beyond the limit for one impulse.",
            hq=impulse.hq.upper(),
            left=left,
            more=beyond,
        )
    return phrase("{hq} gives the orders. Commands left: {left}", hq=impulse.hq.upper(), left=left)


def _in_contact(impulse: ImpulseView) -> list[Phrase]:
    others = names.tags(tag for tag in impulse.in_contact if tag != impulse.hq)
    lines = [
        phrase("In contact: {units}.", units=others) if others else phrase("In contact with no other unit.")
    ]
    if impulse.left_out:
        lines.append(phrase("Left out of platoon orders: {units}.", units=names.tags(impulse.left_out)))
    return lines


def _overlay(
    view: View, menu: Menu, tag: str | None, kind: OrderKind | None, events: Sequence[Event]
) -> Overlay:
    orders = orders_of(menu.options)
    choices = [option.preview for option in menu.options if isinstance(option.preview, Choice)]
    if kind:
        unit = view.unit(tag) if tag else None
        return Overlay(
            caption=phrase("{name}: {what}", name=tag.upper(), what=kind.label) if tag else kind.label,
            chosen={one for order in orders for one in (order.unit, *order.members, *order.target.units)},
            origin=unit.at if unit else None,
            choices={order.target.at for order in orders if order.target.at},
            zoom=True,
        )
    if tag and (unit := view.unit(tag)):
        return Overlay(caption=names.described(unit), chosen={tag}, origin=unit.at)
    if menu.decision.kind in (Question.ORDERS, Question.VEHICLES):
        acting = view.impulse.hq if view.impulse else None
        eligible = {order.unit for order in orders if order.cost or menu.decision.kind == Question.VEHICLES}
        return Overlay(chosen={acting} if acting else (), eligible=eligible, arrows=moves(events))
    units = {order.unit for order in orders} | {one.unit for one in choices if one.unit}
    places = {one.at for one in choices if one.at} | {order.target.at for order in orders if order.target.at}
    if menu.decision.kind == Question.SET_UP:
        subject = set_up_subject(menu.decision.options)
        return Overlay(chosen={subject} if subject else (), choices=places if subject and menu.path else ())
    if menu.decision.kind == Question.NEXT_IMPULSE:
        places = set()
    return Overlay(chosen=units, choices=places, arrows=moves(events))


def _details_button(view: View, events: Sequence[Event], say: Say) -> tuple[Button, ...]:
    """It opens where the news begins: after the orders if a turn has ended, else at the newest page."""
    if not any(isinstance(event, Happened) and event.phase is not Section.SET_UP for event in events):
        return ()
    new_turn = view.turn > 1 and not view.winner and any(isinstance(event, TurnBegan) for event in events)
    command = f"/details {view.turn - new_turn}" + (" results" if new_turn or view.winner else "")
    return (Button(say(phrase("Details")), command),)


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text)


def _shortened(text: str, room: int) -> str:
    """A mission's tips are a player's own words, and can be of any length."""
    return text if len(text) <= room else text[: room - 1].rstrip() + "…"
