"""What is painted on a hex, in pixels around its centre. Light falls from the upper left."""
