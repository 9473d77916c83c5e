"""What a user is offered: menus, previews and completions, as plain values.

Workers build them, so nothing here imports discord.py: it would add a third to each worker's memory.
"""
