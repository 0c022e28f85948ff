"""Training: the course, drills and Rush."""
