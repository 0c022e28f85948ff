"""One folder for each feature, with its model, its text, its screen and its own widgets."""
