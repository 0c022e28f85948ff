"""Reading a position from a screenshot. Only `signature` may be imported before a picture is read."""
