"""What a place and its admins decide: the language, the channels, and who may reset decks."""

from msgspec.structs import replace

from bot.chat import Button
from bot.commands.call import Call
from bot.commands.command import Command, Heading, InMenu, Param
from bot.commands.welcome import greeting
from bot.games.presenter import Scene
from bot.narration.language import Say, languages, own_name
from bot.narration.layout import lines, paragraphs
from core.engine.names import find
from core.engine.phrase import counted, phrase
from core.engine.refusal import Refused

_ADMIN_CHOICES = ("here", "not-here", "everywhere", "decks-admins", "decks-anyone")


def language(call: Call) -> None:
    own_names = {code: own_name(code) for code in languages()}
    if not call.words:
        buttons = (Button(name.capitalize(), f"/language {code}") for code, name in own_names.items())
        return call.note(phrase("Which language shall I speak here?"), *buttons)
    named = [(name, code) for code, spoken in own_names.items() for name in (code, spoken)]
    call.here.record.language = code = find(call.rest, named, phrase("language"))
    call.tx.places.save(call.here)
    call.say = Say(code)
    done = phrase("From now on I speak {language} here.", language=own_names[code])
    if call.request.pressed and call.here.game_id is None:
        # He came from the welcome, and could not read it.
        again = greeting(call)
        return call.answer(replace(again, text=paragraphs(call.say(done), again.text)))
    return call.note(done)


def admin(call: Call) -> None:
    place = call.request.place
    if not call.request.admin:
        raise Refused(
            phrase("Only an admin of this server or group can change where and how I play."), id="not-admin"
        )
    decided, channel = call.tx.places.community(place), (place.chat, place.topic)
    if call.words:
        match call.choice(call.rest, _ADMIN_CHOICES):
            case "here":
                decided.channels = [*(other for other in decided.channels if other != channel), channel]
            case "not-here":
                if decided.channels in ([], [channel]):
                    raise Refused(
                        phrase("First choose where I do play: type /admin here in that channel."),
                        id="no-channel-chosen",
                    )
                decided.channels = [other for other in decided.channels if other != channel]
            case "everywhere":
                decided.channels = []
            case choice:
                decided.only_admins_reset_decks = choice == "decks-admins"
        call.tx.places.save_community(place, decided)
    if not decided.channels:
        where = phrase("I play in every channel.")
    elif decided.allows(place):
        where = counted(
            "I play only here.", "I play in {n} chosen channels, and this is one.", len(decided.channels)
        )
    else:
        where = phrase("I play only in the chosen channels, and this is not one.")
    if decided.only_admins_reset_decks:
        decks, switch = (
            phrase("Only admins may reset decks."),
            (phrase("Anyone may reset decks"), "decks-anyone"),
        )
    else:
        decks, switch = phrase("Anyone may reset decks."), (phrase("Only admins reset decks"), "decks-admins")
    ways = [
        (phrase("Choose this channel"), "here"),
        (phrase("Not this channel"), "not-here"),
        (phrase("Play everywhere"), "everywhere"),
        switch,
    ]
    buttons = [Button(call.say(label), f"/admin {word}") for label, word in ways]
    call.show(Scene(text=lines(call.say(where), call.say(decks)), buttons=buttons))


COMMANDS = (
    Command(
        "language",
        phrase("Choose the language that I speak here"),
        Heading.SETTINGS,
        language,
        [Param("language", phrase("A language's code"), choices=languages())],
        menu=InMenu.PRIVATE | InMenu.ADMINS,
        anywhere=True,
    ),
    Command(
        "admin",
        phrase("For admins: choose my channels, and who may reset decks"),
        Heading.SETTINGS,
        admin,
        [Param("setting", phrase("What to change"), choices=_ADMIN_CHOICES)],
        menu=InMenu.ADMINS,
    ),
)
