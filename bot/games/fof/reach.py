"""The map layer that shows who can give orders to whom (F-CMD-1, F-COM-1)."""

from collections.abc import Sequence

from bot.chat import Button
from bot.games.fof.maps import Overlay, map_picture
from bot.games.fof.vocabulary import require_company
from bot.games.fof.wording import names
from bot.games.presenter import Scene
from bot.narration.language import Say
from core.engine.names import find
from core.engine.phrase import phrase
from core.fof.charts.terms import US
from core.fof.view import View
from renderers.fof.arrows import Arrow, Stroke


def reach_scene(view: View, words: Sequence[str], say: Say) -> Scene:
    """Of every HQ, or of the one that the words name."""
    require_company(view)
    hqs = (
        [find(" ".join(words), [(hq.tag, hq) for hq in view.command], phrase("HQ"))]
        if words
        else view.command
    )
    places = {unit.tag: unit.at for unit in view.units if unit.side is US}
    heard = {tag for hq in hqs for tag in (hq.tag, *hq.reaches)}
    lines = [
        phrase("{hq} reaches: {units}.", hq=hq.tag.upper(), units=names.tags(hq.reaches) or ("–",))
        for hq in hqs
    ]
    if alone := names.tags(tag for tag in places if tag not in heard):
        lines.append(phrase("Out of reach: {units}. General initiative reaches anyone.", units=alone))
    links = dict.fromkeys((places[hq.tag], places[tag]) for hq in hqs for tag in hq.reaches)
    title = phrase("Who can reach whom")
    overlay = Overlay(
        caption=title,
        chosen={hq.tag for hq in hqs},
        eligible=heard,
        faded=phrase("Out of reach"),
        arrows=[Arrow(start, end, Stroke.LINK) for start, end in links if start != end],
        fire=False,
    )
    return Scene(
        title=say(title),
        text="\n".join(map(say, lines)),
        picture=map_picture(view, say, overlay),
        buttons=[Button(hq.tag.upper(), f"/map reach {hq.tag}") for hq in view.command],
        data={"reach": {hq.tag: list(hq.reaches) for hq in hqs}},
    )
