"""The world in Discord's JSON, with no more fields than discord.py reads."""

import discord

from tests.loopback.world import Channel, Upload, User

BOT = User("Highball", id=1_000_000_000_000_000_001)
APPLICATION = BOT.id

_MEMBER = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
    pin_messages=True,
    use_application_commands=True,
)
_MANAGER = _MEMBER | discord.Permissions(manage_guild=True)
_LONG_AGO = "2026-01-01T00:00:00+00:00"
_OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6, Channel: 7, float: 10, Upload: 11}


def user(who):
    return {"id": str(who.id), "username": who.name, "discriminator": "0", "avatar": None, "bot": who is BOT}


def member(who):
    permissions = str((_MANAGER if who.manager else _MEMBER).value)
    return {"user": user(who), "roles": [], "joined_at": _LONG_AGO, "flags": 0, "permissions": permissions}


def application():
    return {
        "id": str(APPLICATION),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(BOT),
        "verify_key": "",
    }


def channel(where):
    return {
        "id": str(where.id),
        "guild_id": str(where.guild),
        "type": 0,
        "name": "train",
        "position": 0,
        "permission_overwrites": [],
        "permissions": str(_MEMBER.value),
    }


def guild(guild_id, channels):
    return {
        "id": str(guild_id),
        "name": "Loopback",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 1,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": str(_MEMBER.value)}],
        "members": [member(BOT)],
        "channels": [channel(where) for where in channels],
    }


def attachment(number, name, data, url):
    return {"id": str(number), "filename": name, "size": len(data), "url": url, "proxy_url": url}


def message(post):
    return {
        "id": str(post.id),
        "channel_id": str(post.channel.id),
        "author": user(BOT),
        "type": 0,
        "content": post.content,
        "components": post.components,
        "embeds": post.embeds,
        "attachments": [
            attachment(number, name, data, f"attachment://{name}")
            for number, (name, data) in enumerate(post.files.items(), 1)
        ],
        "flags": post.flags,
        "pinned": post.pinned,
    }


def command(name, options, base_url):
    """A slash command's data. Each option's type comes from its value's."""
    root, *path = name.split()
    nested = [
        {
            "name": key,
            "type": _OPTION_TYPES[type(value)],
            "value": str(value.id) if hasattr(value, "id") else value,
        }
        for key, value in options.items()
    ]
    for depth, word in enumerate(reversed(path), 1):
        nested = [{"name": word, "type": depth, "options": nested}]

    def resolve(kind, payload):
        return {str(value.id): payload(value) for value in options.values() if isinstance(value, kind)}

    resolved = {
        "users": resolve(User, user),
        "members": resolve(User, member),
        "channels": resolve(Channel, channel),
        "attachments": resolve(
            Upload, lambda file: attachment(file.id, file.name, file.data, f"{base_url}/uploads/{file.id}")
        ),
    }
    return {"id": "1", "name": root, "type": 1, "options": nested, "resolved": resolved}


def interaction(event):
    source = {"message": message(event.source)} if event.source else {}
    return {
        "id": str(event.id),
        "application_id": str(APPLICATION),
        "type": event.kind,
        "token": event.token,
        "version": 1,
        "guild_id": str(event.channel.guild),
        "channel_id": str(event.channel.id),
        "channel": channel(event.channel),
        "member": member(event.user),
        "app_permissions": str(_MEMBER.value),
        "attachment_size_limit": 10_000_000,
        "context": 0,
        "data": event.data,
        **source,
    }
