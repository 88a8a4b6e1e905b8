"""Campaigns: battles in a tree, with victory events, reserves and a score over all of them."""
