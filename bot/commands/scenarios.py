"""The scenarios that a place can play: ours, and those in its club's library."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import Any

import msgspec

from bot.chat import Button, File, Message
from bot.commands.call import Call
from bot.commands.command import Command, Heading, Kind, Param
from bot.commands.reading_uploads import Loaded, Named, read_upload
from bot.games.presenter import Presenter
from bot.games.registry import PRESENTERS
from bot.narration.language import Say, languages
from bot.narration.layout import lines, paragraphs
from bot.store.uploads import Upload
from bot.tables.menus import paged
from bot.tables.table import decoder
from core.engine.file_kinds import CAMPAIGN, SCENARIO, THEATRE, noun_for
from core.engine.names import find, fold
from core.engine.phrase import phrase
from core.engine.refusal import Refused

MAX_UPLOADS = 300
_LONGEST_NAME = 24
_MOST_NAMED = 8
# The command for each kind of file that can be played.
OPENED_BY = {SCENARIO: "/new", CAMPAIGN: "/campaign"}


@dataclass(frozen=True)
class Listing:
    """`name` is short enough for a button."""

    ruleset: str
    name: str
    upload: Upload | None = None
    kind: str = SCENARIO

    @property
    def presenter(self) -> Presenter[Any, Any]:
        return PRESENTERS[self.ruleset]

    @property
    def approved(self) -> bool:
        return self.upload is not None and self.upload.approved

    def title(self, say: Say) -> str:
        if self.upload:
            return self.upload.title
        return self.presenter.file_title(self.kind, self._builtin(), say)

    def scenario(self, call: Call) -> Any:
        """The file, loaded, whatever its kind."""
        if self.upload:
            stored = call.tx.uploads.scenario(self.upload)
            return decoder(self.presenter.rules.file_kind(self.kind).type).decode(stored)
        return self._builtin()

    def _builtin(self) -> Any:
        return self.presenter.rules.file_kind(self.kind).builtin()[self.name]


def listings(call: Call, ruleset: str | None = None, kind: str | None = SCENARIO) -> list[Listing]:
    """None stands for every game, or every kind of file."""
    uploads: dict[str, Upload] = {}
    for upload in call.tx.uploads.of_club(call.here):
        uploads[f"{upload.name[:14]}-p{upload.place_id}" if upload.name in uploads else upload.name] = upload
    return [
        listing
        for name, presenter in PRESENTERS.items()
        for each in presenter.rules.file_kinds()
        if ruleset in (None, name) and kind in (None, each.name)
        for listing in (
            *(Listing(name, own, None, each.name) for own in each.builtin()),
            *(
                Listing(name, short, u, u.kind)
                for short, u in uploads.items()
                if (u.ruleset, u.kind) == (name, each.name)
            ),
        )
    ]


def listing_named(
    call: Call,
    typed: str,
    ruleset: str | None = None,
    kind: str | None = SCENARIO,
    *,
    by_any_word: bool = False,
) -> Listing:
    """Short names come first, so that an upload with the title of one of ours can still be told apart."""
    available = listings(call, ruleset, kind)
    if exact := next((listing for listing in available if listing.name == typed), None):
        return exact
    # Read backwards, the reader's own language comes first, and a refusal lists that one.
    voices = [*map(Say, sorted(languages(), key=lambda language: language == call.say.language))]
    titles = {listing.title(say): listing for listing in reversed(available) for say in voices}
    named = [*reversed(titles.items()), *((each.name, each) for each in available)]
    return find(typed, named, noun_for(kind or SCENARIO), by_any_word=by_any_word)


def keep_upload(call: Call, file: File) -> Listing:
    """Load a file and keep it in the library. It replaces the same person's earlier one of that title."""
    loaded = read_upload(call, file, partial(_content_of, call))
    title, kind, rules = loaded.title, loaded.kind, PRESENTERS[loaded.ruleset].rules
    kept = {each.name: each.upload for each in listings(call, kind=None) if each.upload}
    own = [name for name, u in kept.items() if (u.title, u.owner, u.kind) == (title, call.person.key, kind)]
    if own:
        name, place_id, stored_name = own[0], kept[own[0]].place_id, kept[own[0]].name
    else:
        if len(kept) >= MAX_UPLOADS:
            raise Refused(
                phrase(
                    "The library already keeps {most} files. Delete one with /scenarios delete NAME.",
                    most=MAX_UPLOADS,
                ),
                id="too-many-uploads",
            )
        name = stored_name = _free_name(title, {listing.name for listing in listings(call, kind=None)})
        place_id = call.here.id
    content = _over_the_earlier(call, kept[name], loaded) if own else loaded.content
    upload = Upload(place_id, stored_name, title, rules.name, rules.format, call.person.key, kind)
    call.tx.uploads.save(call.here.place.club, upload, content, file if loaded.is_toml else None)
    return Listing(upload.ruleset, name, upload, kind)


def _over_the_earlier(call: Call, earlier: Upload, loaded: Loaded) -> bytes:
    if (loaded.kind, loaded.ruleset) != (SCENARIO, earlier.ruleset):
        return loaded.content
    rules = PRESENTERS[loaded.ruleset].rules
    read = decoder(rules.scenario_type).decode
    return msgspec.json.encode(
        rules.uploaded_again(read(call.tx.uploads.scenario(earlier)), read(loaded.content))
    )


def _content_of(call: Call, named: Named) -> bytes:
    """A file that names another as it would on a disk finds the upload of that title."""
    ruleset, kind, name = named
    try:
        listing = listing_named(call, name, ruleset, kind)
    except Refused:
        listing = listing_named(call, PurePath(name).stem, ruleset, kind)
    if listing.upload:
        return call.tx.uploads.scenario(listing.upload)
    return msgspec.json.encode(listing.scenario(call))


def _free_name(title: str, taken: set[str]) -> str:
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    stem = re.sub("[^a-z0-9]+", "-", plain)[: _LONGEST_NAME - 4].strip("-") or "upload"
    candidates = (stem if copy == 1 else f"{stem}-{copy}" for copy in range(1, len(taken) + 2))
    return next(name for name in candidates if name not in taken)


def suggest_scenarios(call: Call) -> Iterator[tuple[str, str]]:
    ruleset = next((word for word in call.words if word in PRESENTERS), None)
    return ((listing.title(call.say), listing.name) for listing in listings(call, ruleset))


def offer_scenarios(call: Call, ruleset: str, command: str, options: str = "") -> None:
    """A page of one game's scenarios, with a way to the other games'."""
    shown, next_page = paged(
        listings(call, ruleset), call.page, f"{command} {ruleset} {options}".strip(), call.say, size=10
    )
    others = [
        Button(call.say(presenter.title), f"{command} {name} {options}".strip())
        for name, presenter in PRESENTERS.items()
        if name != ruleset
    ]
    campaigns = (
        [Button(call.say(phrase("Campaigns")), "/campaign list")] if listings(call, kind=CAMPAIGN) else []
    )
    text = [
        f"• {each.title(call.say)}: {each.presenter.blurb(each.scenario(call), call.say)}" for each in shown
    ]
    if theatres := tuple(each.title(call.say) for each in listings(call, ruleset, THEATRE) if each.upload):
        named = theatres if len(theatres) <= _MOST_NAMED else (*theatres[:_MOST_NAMED], "…")
        text.append(call.say(phrase("Theatres that a mission can name: {names}.", names=named)))
    upload = phrase("To play your own, send a .m44 or TOML file with /new.")
    call.answer(
        Message(
            title=call.say(phrase("{game}: choose a scenario", game=PRESENTERS[ruleset].title)),
            text=paragraphs(lines(*text), call.say(upload)),
            buttons=tuple(
                Button(each.title(call.say), f"/new {each.name} side=ask {options}".strip()) for each in shown
            ),
            navigation=(*next_page, *others, *campaigns),
        )
    )


def tell_kept(call: Call, kept: Listing) -> None:
    command = OPENED_BY.get(kept.kind)
    play = (
        [Button(call.say(phrase("Play it")), f"{command} {kept.name} side=ask", primary=True)]
        if command
        else []
    )
    title = kept.title(call.say)
    if kept.kind == THEATRE:
        words = phrase(
            "{title} is now in the club's library. A mission or campaign can name it: {line}",
            title=title,
            line=f'theatre = "{kept.name}"',
        )
    else:
        words = phrase("{title} is now in the club's library.", title=title)
    call.note(words, *play)


def scenarios(call: Call) -> None:
    if call.request.upload:
        tell_kept(call, keep_upload(call, call.request.upload))
    elif call.words[:1] == ["delete"]:
        _delete(call, " ".join(call.words[1:]))
    else:
        ruleset = ruleset_named(call.rest) if call.words else next(iter(PRESENTERS))
        offer_scenarios(call, ruleset, "/scenarios", "replace=yes" if "replace" in call.keywords else "")
    call.data["scenarios"] = [
        {"name": each.title(Say()), "ruleset": each.ruleset, "id": each.name} for each in listings(call)
    ]


def ruleset_named(typed: str) -> str:
    named = [(name, key) for key, presenter in PRESENTERS.items() for name in (key, str(presenter.title))]
    return find(typed, named, phrase("game"))


def _delete(call: Call, typed: str) -> None:
    listing = listing_named(call, typed, kind=None)
    if listing.upload is None:
        raise Refused(phrase("That scenario is built in. Only uploaded ones can be deleted."), id="built-in")
    if listing.upload.owner != call.person.key and not call.request.admin:
        raise Refused(
            phrase("Only whoever uploaded that scenario, or an admin, can delete it."), id="not-owner"
        )
    title = listing.title(call.say)
    if fold(typed) not in map(fold, (listing.name, listing.upload.title, title)):
        # The beginning of a name may be the whole name of a file that is gone.
        yes = Button(call.say(phrase("Yes, delete")), f"/scenarios delete {listing.name}")
        return call.note(phrase("Delete {title} for good?", title=title), yes)
    call.tx.uploads.delete(listing.upload)
    return call.note(phrase("{title} is deleted. Games that use it go on.", title=listing.upload.title))


COMMANDS = (
    Command(
        "scenarios",
        phrase("List the scenarios and missions, or keep an uploaded one here"),
        Heading.GAME,
        scenarios,
        [
            Param("which", phrase("m44 or fof, or: delete NAME")),
            Param("file", phrase("A .m44 or TOML file to keep"), Kind.FILE),
            Param(
                "replace",
                phrase("Choose another scenario for your unplayed game"),
                keyword=True,
                choices=("yes",),
            ),
        ],
    ),
)
