"""Every kind of series, by its stored name."""

from typing import Any

import msgspec

from bot.series.campaign import CAMPAIGN
from bot.series.kind import SeriesKind
from bot.series.match import MATCH
from bot.series.tournament.kind import TOURNAMENT
from bot.store.series import StoredSeries

KINDS: dict[str, SeriesKind[Any]] = {kind.name: kind for kind in (MATCH, CAMPAIGN, TOURNAMENT)}


def kind_and_state(series: StoredSeries) -> tuple[SeriesKind[Any], Any]:
    kind = KINDS[series.kind]
    return kind, msgspec.json.decode(series.record.state, type=kind.state_type)
