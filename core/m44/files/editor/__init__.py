"""The .m44 files of the scenario editor."""
