"""Keeping the switches that were chosen with the upload, for its next games."""

import msgspec
from msgspec.structs import replace

from bot.commands.call import Call
from bot.commands.scenarios import listings
from core.m44.files import Loaded


def save_switches(call: Call, before: list[str], after: list[str]) -> None:
    """Its uploader or an admin always may. Another player may only in the game that first makes a choice."""
    played: Loaded = call.table.scenario
    title = call.table.record.title.get("en")
    for listing in listings(call, call.table.rules.name):
        upload = listing.upload
        if upload is None or upload.title != title or (upload.approved and not call.request.admin):
            continue
        kept: Loaded = listing.scenario(call)
        first_choice = played.switches is None and list(kept.switches or ()) == before
        if kept.scenario == played.scenario and (
            first_choice or upload.owner == call.person.key or call.request.admin
        ):
            call.tx.uploads.amend(upload, msgspec.json.encode(replace(kept, switches=tuple(after))))
