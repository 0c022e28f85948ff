"""Reading and writing boards, positions and replays as files and codes. Each format has its own module."""
