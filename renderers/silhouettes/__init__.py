"""Side views in two colours, facing right, within about 68 by 50 around the origin."""
