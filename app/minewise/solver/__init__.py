"""What follows from a view alone: proofs, exact odds and the best guess."""
