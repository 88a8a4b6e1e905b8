"""The action menus: each order says whom it suits, why not, and what it does (F-ACT)."""
