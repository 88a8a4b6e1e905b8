"""The expert's learnt judgement of a position, and its search for a turn's plan.

Training compiles `facts`, `value` and `search` with Numba, so they keep to numbers, loops and indexing, and
fill lists that they are given. They have no `:=`, which Numba can trip over. In play they run as they are.
"""
