"""Campaigns: their overview and tree, and the words for what is carried into a battle."""
