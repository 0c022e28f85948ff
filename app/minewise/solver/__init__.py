"""Everything that can be deduced from a view alone: proofs, exact odds and the best guess.

Terms used throughout the package:

A *clue* is an open number, seen as a constraint on its unknown neighbours. The *frontier* is the unknown
cells that some clue covers, and the *interior* is the other unknown cells.

A *box* is a group of cells covered by exactly the same clues. A *component* is a group of clues connected
through shared cells. A *layout* is one placement of the mines that satisfies every clue.
"""
