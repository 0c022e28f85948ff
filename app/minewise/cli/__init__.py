"""The command line: one module a command. Heavy imports happen inside the command."""
