"""A computer that would move first waits while the set-up still needs a look, since its move would fix it."""

from msgspec.structs import replace

from bot.chat import Button, Guard, Person
from bot.narration.language import Say
from bot.tables.table import Table
from core.engine.phrase import phrase

GO_ON = "/start_game"
WHY = phrase("The computer moves first. It waits until you have seen to the special rules: then tap Go on.")


def setting_up(table: Table) -> list[Person]:
    """The people for whom it waits, if it does."""
    record, seating = table.record, table.seating
    if record.actions or record.gone_on or not table.decisions:
        return []
    if not all(person.is_computer for person in seating.holders(each.seat for each in table.decisions)):
        return []
    return (
        list(seating.humans())
        if table.presenter.set_up_buttons(table.scenario, record.choices, Say())
        else []
    )


def set_up_buttons(table: Table, say: Say) -> tuple[Button, ...]:
    own = table.presenter.set_up_buttons(table.scenario, table.record.choices, say)
    go_on = Button(say(phrase("Go on")), GO_ON, primary=len(own) == 1)
    return tuple(replace(button, guard=Guard(table.id)) for button in (*own, go_on))
