"""Reporting the keys of a .m44 file that nothing has read, so that no rule is dropped in silence."""

from core.engine.names import fold, quoted
from core.engine.phrase import phrase
from core.m44.files.entries import Reading

# The editor's bookkeeping, credits and art, which hold no rule.
NO_RULE = frozenset(
    fold(key)
    for keys in (
        "meta_data packs equipment_packs groups orientation",
        "country_player1 country_player2 front type date_end operationID operation expert expert_mode",
        "bibliography sdate mod_date create_date mod_by create_by ownerID author_id software status id",
    )
    for key in keys.split()
)


def report_unread(reading: Reading) -> None:
    for identity, (table, asked) in list(reading.opened.items()):
        for key, entry in () if identity in reading.settled else table.pairs():
            if fold(key) not in asked and fold(key) not in NO_RULE and not entry.off:
                cause = phrase('Fieldpost has no rules for the key "{name}".', name=quoted(key))
                reading.leave_out(entry.fault(cause, "X-GEN-2"))
