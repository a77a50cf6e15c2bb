"""A module for each subcommand of `handrank`, which declares it as `run`.

To add a subcommand, write its module and name it in `dispatch.COMMANDS`.
"""
