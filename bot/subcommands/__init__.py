"""One module for each subcommand of `highball`. `bot.cli` lists them.

Each imports the bot inside its function, so that `health` and `--help` start quickly.
"""
