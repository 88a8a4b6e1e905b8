"""Which topic of `/rules` answers for a rule that has none of its own, so that any id can be looked up."""

import re
from collections.abc import Iterator

_SPAN = re.compile(r"([A-Z]-[A-Z]+):([\d,-]+)")

# By the id of the topic. "M-BAT:1-3,5" is M-BAT-1, M-BAT-2, M-BAT-3 and M-BAT-5.
_COVERS = {
    "M-TRN-1": "M-TRN:6 M-SET:1-4",
    "M-TRN-2": "M-ORD:1-4",
    "M-TRN-3": "M-MOV:1-6",
    "M-TRN-4": "M-BAT:1-5,10",
    "M-TRN-5": "M-DECK:1-4",
    "M-BAT-8": "M-BAT:7,9 M-UNI:8",
    "M-LOS-2": "M-LOS:1,3-8",
    "M-BRD-5": "M-BRD:1-4,6",
    "M-BRD-7": "M-BRD:8",
    "M-BRD-10": "M-BRD:9",
    "M-RET-1": "M-RET:2-9",
    "M-TG-1": "M-TG:2-4",
    "M-TG-5": "M-TG:6-7",
    "M-MED-1": "M-MED:2-3 M-SET:6",
    "M-MED-4": "M-MED:5-10,13",
    "M-PAR-1": "M-PAR:2-4 X-SCN:14",
    "M-UNI-1": "M-UNI:7,11 X-UNI:12",
    "M-UNI-3": "M-UNI:9",
    "M-UNI-6": "M-UNI:10",
    "M-TER-3": "M-TER:17",
    "M-TER-5": "X-TER:3",
    "M-TER-7": "M-TER:18 T-SEA:4",
    "M-TER-8": "X-TER:5",
    "M-TER-10": "T-SEA:1-2",
    "M-TER-11": "T-SEA:3 X-TER:4",
    "M-TER-12": "M-TER:19-20",
    "M-TER-14": "M-TER:21",
    "M-TER-16": "M-TER:22-23",
    "T-UNI-1": "T-UNI:2-3 T-TGT:1-2 T-MOV:1-2 T-BAT:1 T-TER:1-7 T-CARD:1-11 T-ACT:1-5 T-REI:3"
    " T-OPEN:12-19,21,25-27,29 T-EX:1-11,30-37",
    "T-RES-1": "T-RES:2-14 T-BAT:2 T-OPEN:1-10 T-EX:19-29",
    "T-MED-3": "T-MED:1-2,4-5 T-OPEN:22-24,28 T-EX:12-18",
    "T-ROAD-1": "T-ROAD:2-5",
    "T-RAIL-1": "T-RAIL:4",
    "T-TRN-6": "T-TRN:1-5",
    "T-LC-1": "T-LC:2-5",
    "T-CAV-1": "T-CAV:2",
    "T-SNI-1": "T-SNI:2-4",
    "T-AIR-1": "T-AIR:2",
    "T-BOAT-1": "T-BOAT:2-3",
    "T-HERO-1": "T-HERO:2-3",
    "T-REC-1": "T-REC:2-3",
    "X-SCN-2": "X-SCN:3-4,6-7",
    "M-MED-12": "X-SCN:5",
    "X-ABT-1": "X-SCN:12",
    "X-GEN-2": "X-GEN:3 X-SCN:19",
    "X-TER-23": "X-TER:42",
    "X-TER-25": "X-TER:43",
    "X-TER-29": "X-TER:45",
    "X-TER-32": "X-TER:46",
    "X-TER-35": "X-TER:47",
    "X-TER-36": "X-TER:48",
    "X-SMOKE-1": "X-TER:41",
    "X-UNI-1": "X-UNI:13",
    "X-UNI-7": "X-UNI:15",
    "X-UNI-8": "X-UNI:16",
    "X-UNI-9": "X-UNI:17",
    "X-SWA-1": "X-SWA:7",
    "X-RUS-2": "X-RUS:1,3",
    "X-JAP-1": "X-JAP:2-3",
    "X-USM-1": "X-USM:2-4",
    "X-BRI-1": "X-BRI:2-3",
    "X-ITA-1": "X-ITA:2",
    "X-NIGHT-1": "X-NIGHT:2-4",
    "X-BLITZ-2": "X-BLITZ:1",
    "X-MINE-3": "X-MINE:1-2,4-6",
    "X-CAM-1": "X-CAM:2",
    "X-BLOW-1": "X-BLOW:2-4",
    "X-BRK-2": "X-BRK:1,3-15",
    "X-OVL-3": "X-OVL:1-2,4-23",
    "C-GEN-1": "C-GEN:2-6 C-SEQ:1-5 C-SPE:1-8 C-GRA:1 C-FILE:1-2",
    "C-EVT-1": "C-EVT:2-12",
    "C-RES-1": "C-RES:2-14 C-BON:1-4",
    "C-STG-1": "C-STG:2-7",
    "C-SCO-5": "C-SCO:1-4,6-8",
}


def covered_by(rule: str) -> Iterator[str]:
    for family, spans in _SPAN.findall(_COVERS.get(rule, "")):
        for span in spans.split(","):
            first, _, last = span.partition("-")
            yield from (f"{family}-{number}" for number in range(int(first), int(last or first) + 1))
