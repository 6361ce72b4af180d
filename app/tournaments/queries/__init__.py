"""The SQL of tournaments.

Every change waits its turn with the changes of identity, so none can race another, a merge or being forgotten.
"""
