"""Placing the potential contact markers that a mission calls for (F-PC-2)."""

from itertools import islice

from core.fof.board.card import ContactMarker
from core.fof.events import ContactMarkerPlaced, Purpose
from core.fof.grid import Place
from core.fof.mission import Contacts
from core.fof.referee import Referee


def place_contacts(referee: Referee, wanted: Contacts) -> None:
    state = referee.state
    places: list[Place] = state.mission.row(wanted.row)
    if 0 < wanted.count < len(places):
        places = sorted(islice(referee.shuffled(places, Purpose.PLACE), wanted.count))
    for place in places:
        letter = referee.pick(wanted.letters, Purpose.LETTER, secret=wanted.face_down)
        card = state.map[place]
        card.contacts.append(ContactMarker(letter, face_up=not wanted.face_down))
        if wanted.turns:
            referee.tell(ContactMarkerPlaced(place, None if wanted.face_down else letter))
        else:
            card.began_with = min(letter, card.began_with or letter)
