"""Fields of Fire on the board page: which counters and cards an option is about, and what is on each."""

from collections.abc import Mapping, Sequence

from bot.games.fof.map_text import card_text
from bot.games.fof.wording import names, position
from bot.games.taps import Taps
from bot.narration.language import Say
from core.engine.decision import Option
from core.fof.previews import Choice, OrderPreview
from core.fof.view import View


class FieldsOfFireTaps(Taps[View]):
    def hotspots(self, view: View, option: Option) -> Sequence[str]:
        match option.preview:
            case OrderPreview(unit=unit, target=target):
                return (unit, *([str(target.at)] if target.at else ()), *target.units)
            case Choice(unit=unit, at=at) if unit or at:
                return [str(thing) for thing in (unit, at) if thing]
        return option.action.args

    def contents(self, view: View, say: Say) -> Mapping[str, str]:
        told = {str(card.at): card_text(view, card, say) for card in view.cards}
        for unit in view.units:
            told[unit.tag] = f"{say(names.described(unit))}\n{position.particulars(unit, say)}"
        return told

    def prospects(self, view: View, option: Option, say: Say) -> str:
        order = option.preview
        warnings = order.warnings if isinstance(order, OrderPreview) else ()
        return "\n".join(say(names.in_capitals(warning, view)) for warning in warnings)
