"""Set-up switches, for the rules that a file holds only as prose (X-GEN-1)."""

from core.m44.files.switches.catalogue import apply_switches, switched, toggled
from core.m44.files.switches.menu import Offer, switches_for, with_stars
from core.m44.files.switches.prose.stars import Star, stars_of, still_not_enforced
from core.m44.files.switches.switch import Choice

__all__ = [
    "Choice",
    "Offer",
    "Star",
    "apply_switches",
    "stars_of",
    "still_not_enforced",
    "switched",
    "switches_for",
    "toggled",
    "with_stars",
]
