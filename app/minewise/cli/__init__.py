"""The command line, with one module for each command.

A command's module is imported only when it is needed, which keeps the launch short.
"""
