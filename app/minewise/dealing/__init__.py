"""From settings, a seed and a first cell to a layout."""
