"""The club's library: the files that its members have uploaded."""

from bot.chat import Button, File, Message
from bot.commands.call import Call
from bot.commands.club.lists import back_to_club
from bot.commands.scenarios import OPENED_BY, Listing, listing_named, listings
from bot.narration.layout import lines, paragraphs
from bot.tables.counting import is_rateable
from bot.tables.menus import paged
from core.engine.file_kinds import SCENARIO, noun_for
from core.engine.phrase import phrase
from core.engine.refusal import Refused


def _line(call: Call, listing: Listing) -> str:
    kind = "" if listing.kind == SCENARIO else f", {call.say(noun_for(listing.kind))}"
    line = f"{listing.title(call.say)} ({call.say(listing.presenter.title)}{kind})"
    return call.say(phrase("{title}, approved for rated games", title=line)) if listing.approved else line


def library(call: Call, typed: list[str]) -> None:
    if typed:
        return _one_file(call, _named(call, typed))
    uploads = [each for each in listings(call, kind=None) if each.upload]
    call.data["library"] = [
        {"id": each.name, "name": each.title(call.say), "kind": each.kind, "approved": each.approved}
        for each in uploads
    ]
    shown, next_page = paged(uploads, call.page, "/club library", call.say)
    how = phrase("Send a file with /scenarios in any place of the club, and it serves them all.")
    return call.answer(
        Message(
            title=call.say(phrase("Library")),
            text=paragraphs(lines(*(f"• {_line(call, each)}" for each in shown)), call.say(how)),
            buttons=tuple(Button(each.title(call.say), f"/club library {each.name}") for each in shown),
            navigation=(*next_page, back_to_club(call)),
        )
    )


def _named(call: Call, typed: list[str]) -> Listing:
    return listing_named(call, " ".join(typed), kind=None)


def _one_file(call: Call, listing: Listing) -> None:
    name, upload, admin = listing.name, listing.upload, call.request.admin
    offered = (
        [(phrase("Play it"), f"{OPENED_BY[listing.kind]} {name} side=ask")]
        if listing.kind in OPENED_BY
        else []
    )
    offered.append((phrase("Download"), f"/club download {name}"))
    if upload and admin and upload.approved:
        offered.append((phrase("Withdraw the approval"), f"/club unapprove {name}"))
    elif upload and admin and _could_be_rated(call, listing):
        offered.append((phrase("Approve for rated games"), f"/club approve {name}"))
    if upload and (admin or upload.owner == call.person.key):
        offered.append((phrase("Delete"), f"/scenarios delete {name}"))
    call.answer(
        Message(
            text=_line(call, listing),
            buttons=tuple(Button(call.say(label), command) for label, command in offered),
            navigation=(Button(call.say(phrase("Library")), "/club library"),),
        )
    )


def download(call: Call, typed: list[str]) -> None:
    """The file as it was sent, if that is kept. Else it is written anew, with any saved switches."""
    if not typed:
        return library(call, typed)
    listing = _named(call, typed)
    file = call.tx.uploads.file(listing.upload) if listing.upload else None
    if (
        file is None
        and listing.kind == SCENARIO
        and (text := listing.presenter.rules.write(listing.scenario(call)))
    ):
        file = File(f"{listing.name}.toml", text.encode())
    if file is None:
        raise Refused(
            phrase(
                "I do not have the file of {title}. It can still be played.", title=listing.title(call.say)
            ),
            id="no-file",
        )
    return call.answer(Message(title=listing.title(call.say), file=file))


def _could_be_rated(call: Call, listing: Listing) -> bool:
    return listing.kind == SCENARIO and is_rateable(
        listing.presenter.rules, listing.scenario(call), approved=True
    )


def approve(call: Call, typed: list[str], *, approved: bool = True) -> None:
    if not call.request.admin:
        raise Refused(phrase("Only an admin decides which scenarios can be rated."), id="not-admin")
    if not typed:
        return library(call, typed)
    listing = _named(call, typed)
    if listing.upload is None or (approved and not _could_be_rated(call, listing)):
        raise Refused(
            phrase("Approval is for an uploaded scenario with two sides and no fixed chance."),
            id="not-rateable",
        )
    call.tx.uploads.approve(listing.upload, approved=approved)
    title = listing.title(call.say)
    if approved:
        return call.note(phrase("{title} can now be played rated, until it is changed.", title=title))
    return call.note(phrase("New games on {title} are no longer rated.", title=title))
