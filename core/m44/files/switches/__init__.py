"""Set-up switches, for the rules that a file holds only as prose (X-GEN-1)."""

from core.m44.files.switches.menu import Offer, apply_switches, switched, switches_for, toggled
from core.m44.files.switches.switch import Choice

__all__ = ["Choice", "Offer", "apply_switches", "switched", "switches_for", "toggled"]
