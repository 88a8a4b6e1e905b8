"""A campaign in words and pictures: its roster, its intervals and its diary."""
