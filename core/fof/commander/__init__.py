"""The computer as a commander. It weighs each legal order from the players' view alone."""
