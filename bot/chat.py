"""What crosses between an adapter and the rest of the bot. All text is plain: adapters escape it."""

import re
from enum import Enum, auto
from typing import Any

import msgspec
from msgspec import Struct

from core.engine.names import without_overrides
from renderers.hotspots import PagePicture
from renderers.sheet import SHEETS, Sheet

TELEGRAM = "telegram"
TERMINAL = "terminal"
COMPUTER = "computer"
# The platform of whoever stands in for a person who asked to be forgotten.
FORGOTTEN = "forgotten"

# Discord has five rows of five buttons, and one row is kept for navigation.
MAX_ANSWERS = 20
MAX_NAVIGATION = 5
MAX_TOKEN_BYTES = 64
MAX_ALERT = 200
# Of a picture's description. Discord allows 1,024 characters.
MAX_ALT = 1000
MAX_UPLOAD_BYTES = 10_000_000


def _drop_overrides(struct: Struct, field: str) -> None:
    """Here, so that it holds for every adapter, and for what is already stored."""
    if not (text := getattr(struct, field)).isascii():
        msgspec.structs.force_setattr(struct, field, without_overrides(text))


class Person(Struct, frozen=True, omit_defaults=True):
    platform: str
    id: str
    name: str
    # What others type after "@" where the platform does not resolve mentions itself.
    handle: str = ""

    def __post_init__(self) -> None:
        _drop_overrides(self, "name")

    @property
    def key(self) -> str:
        return f"{self.platform}:{self.id}"

    @property
    def is_computer(self) -> bool:
        return self.platform == COMPUTER

    @property
    def is_forgotten(self) -> bool:
        return self.platform == FORGOTTEN


class Place(Struct, frozen=True, omit_defaults=True):
    """A channel, thread, topic, private chat or terminal table."""

    platform: str
    chat: str
    topic: str = ""
    private: bool = False
    # The server or group whose admins decide for this place.
    community: str = ""
    title: str = ""
    # The id of the private thread or hidden channel that it is, or lies in. Its games are listed only there.
    hidden: str = ""

    def __post_init__(self) -> None:
        _drop_overrides(self, "title")

    @property
    def chat_key(self) -> str:
        """All the threads or topics of a chat share its turn in each queue."""
        return f"{self.platform}:{self.chat}"

    @property
    def club(self) -> str:
        """Whose results are kept together: a server's, a group's, or those of all of a terminal's tables."""
        return f"{self.platform}:{'' if self.platform == TERMINAL else self.community or self.chat}"


class File(Struct, frozen=True):
    name: str
    data: bytes

    def __post_init__(self) -> None:
        _drop_overrides(self, "name")


class Guard(Struct, frozen=True):
    """What a button was made for. Without a decision number it never goes stale."""

    game: int
    seat: int | None = None
    decision: int | None = None


_TOKEN = re.compile(r"(?:(\d{1,9})(?:\.(\d{1,2})(?:\.(\d{1,9}))?)?)?(/.*)", re.DOTALL | re.ASCII)


class Button(Struct, frozen=True, omit_defaults=True):
    """A command with a label. It needs no memory in the process, so it works after a restart."""

    label: str
    command: str
    guard: Guard | None = None
    primary: bool = False
    # The typed equivalent, where the command alone would not say which seat or game is meant.
    typed: str = ""
    # It opens the board page instead. Only a secret message may have such a button.
    url: str = ""

    @property
    def token(self) -> str:
        """The button's data on the platform, such as "12.0.34/move C2 C3"."""
        parts = msgspec.structs.astuple(self.guard) if self.guard else ()
        return ".".join(str(part) for part in parts if part is not None) + self.command


def read_token(token: str) -> tuple[Guard | None, str]:
    """The guard and command that untrusted button data claims. Nonsense gives an empty command."""
    match = _TOKEN.fullmatch(token)
    if not match:
        return None, ""
    game, seat, decision = (int(part) if part else None for part in match.groups()[:3])
    return None if game is None else Guard(game, seat, decision), match[4]


class Picture(Struct, frozen=True, omit_defaults=True):
    """A sheet that is drawn only when it is sent, outside any transaction."""

    kind: str
    sheet: bytes
    alt: str
    # In a reply, the chat in whose turn it is drawn. The outbox sends one at a time to a place anyway.
    chat: str = ""

    @classmethod
    def of(cls, sheet: Sheet, alt: str) -> "Picture":
        return cls(sheet.kind, msgspec.json.encode(sheet), alt)

    @property
    def file_name(self) -> str:
        return f"{self.kind.replace('.', '-')}.{SHEETS[self.kind].extension}"

    def encoded(self) -> bytes:
        return msgspec.json.decode(self.sheet, type=SHEETS[self.kind]).encoded()

    def for_page(self) -> PagePicture:
        return msgspec.json.decode(self.sheet, type=SHEETS[self.kind]).for_page()


class Message(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Shown as: title in bold, text, then the mentions. Adapters split text that is too long."""

    title: str = ""
    text: str = ""
    # The only people whom this message pings. Adapters name people of other platforms in plain text.
    mentions: tuple[Person, ...] = ()
    picture: Picture | None = None
    file: File | None = None
    buttons: tuple[Button, ...] = ()
    navigation: tuple[Button, ...] = ()
    # Nobody but the speaker may see it. Other answers may appear in a group that has no private replies.
    secret: bool = False
    # The gist in at most MAX_ALERT characters, for a pop-up that only the presser sees.
    alert: str = ""


class Request(Struct, frozen=True, kw_only=True):
    """A typed command, or the token of a pressed button."""

    person: Person
    place: Place
    text: str
    pressed: bool = False
    # The platform's id for this delivery: a repeated one does nothing twice.
    id: str = ""
    upload: File | None = None
    # People whom the text names as "@id" or "@handle".
    mentioned: tuple[Person, ...] = ()
    admin: bool = False
    # The platform's language tag for the place or the person, such as "it" or "en-US".
    locale: str = ""
    # The answer will be shown to the whole group, so a panel must hold no secret.
    aloud: bool = False
    # The platform sends a typed command at a single touch, so it may be a slip of the thumb.
    one_touch: bool = False
    # How many answers one message may offer, which is more where the platform has menus for them.
    page_size: int = MAX_ANSWERS
    # It comes from the board page, so the reply must be a whole screen.
    on_page: bool = False

    def __post_init__(self) -> None:
        _drop_overrides(self, "text")


class ReplyKind(Enum):
    """What was asked for, since a platform may show each in its own way."""

    OTHER = auto()
    # The speaker's panel, opened without a move.
    PANEL = auto()
    HAND = auto()
    # Any other part of taking a turn.
    PLAY = auto()


class Watch(Struct, frozen=True):
    """How things stood when a board page last looked."""

    place: int
    game_in_place: int | None
    game: int | None = None
    version: int | None = None


class Visitor(Struct, frozen=True, kw_only=True):
    """Whom a link to the board page names, and what it lets him reach now."""

    person: Person
    place: Place
    language: str
    # The link's game, and last the one that has followed it. None are named at the terminal.
    games: tuple[int, ...]
    expired: bool
    stamp: str
    watch: Watch


class PageFacts(Struct):
    """What the board page needs beside a reply's messages."""

    # It differs whenever the page should.
    stamp: str
    # The token that brings this screen up to date. There is none while he reads something else.
    again: str = ""
    started: bool = False
    # By a button's token: the hotspots that it is about, and what may come of it.
    about: dict[str, tuple[str, ...]] = {}
    prospects: dict[str, str] = {}
    # The tokens of those that cannot be undone.
    final: set[str] = set()
    # By a hotspot's name: what is there, and the token that opens its own menu.
    contents: dict[str, str] = {}
    menus: dict[str, str] = {}


class Reply(Struct, kw_only=True):
    """The answer to the speaker. Whatever others should see has gone to the outbox."""

    ok: bool = True
    kind: ReplyKind = ReplyKind.OTHER
    # The id of the refusal, when it is not ok.
    refusal: str = ""
    # The command's name, if its very words may give something away to a group that can read them.
    secret_command: str = ""
    messages: list[Message] = []
    data: dict[str, Any] = {}
    # The public state of the game, for the terminal table's JSON.
    game: dict[str, Any] | None = None
    # Messages are waiting in the outbox, or a timer is due.
    posted: bool = False
    # The place's language, for the few words that an adapter adds.
    language: str = "en"
    # The place is busy: where it can, the adapter opens a thread or topic of this name and repeats there.
    new_thread: str = ""
    # An earlier message could not be posted in this place, and nobody has been told.
    unposted: bool = False
    page: PageFacts | None = None
