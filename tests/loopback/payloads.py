"""The world in Discord's JSON, with no more fields than discord.py reads."""

import discord

from tests.loopback.world import Channel, Role, Upload, User

BOT = User("Highball", id=1_000_000_000_000_000_001)
APPLICATION = BOT.id

_MEMBER = discord.Permissions(
    view_channel=True,
    connect=True,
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
_OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6, Channel: 7, Role: 8, float: 10, Upload: 11}


def user(who):
    return {"id": str(who.id), "username": who.name, "discriminator": "0", "avatar": None, "bot": who is BOT}


def member(who):
    permissions = str((_MANAGER if who.manager else _MEMBER).value)
    return {"user": user(who), "roles": [], "joined_at": _LONG_AGO, "flags": 0, "permissions": permissions}


def application(settings):
    return {
        "id": str(APPLICATION),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "integration_types_config": {"0": {}, "1": {}},
        "owner": user(BOT),
        "verify_key": "",
        **settings,
    }


def bot_permissions(where):
    return _MEMBER & ~(where.parent or where).denied


def channel(where):
    """As an interaction has it."""
    if not where.guild:
        return {"id": str(where.id), "type": 1, "recipients": []}
    denial = {"id": str(BOT.id), "type": 1, "allow": "0", "deny": str(where.denied.value)}
    payload = {
        "id": str(where.id),
        "guild_id": str(where.guild),
        "type": where.kind.value,
        "name": "train",
        "position": 0,
        "permission_overwrites": [denial] if where.denied.value else [],
        "permissions": str(_MEMBER.value),
        "app_permissions": str(bot_permissions(where).value),
    }
    if where.kind is discord.ChannelType.voice:
        payload |= {"bitrate": 64_000, "user_limit": 0}
    if where.parent:
        metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _LONG_AGO}
        payload |= {"parent_id": str(where.parent.id), "owner_id": "1", "thread_metadata": metadata}
        payload |= {"member_count": 1, "message_count": 0}
    return payload


def cached_channel(where):
    """As the gateway sends it: one that the bot cannot see is obfuscated, and seems closed to everyone."""
    if not where.denied.view_channel:
        return channel(where)
    closed = {"id": str(where.guild), "type": 0, "allow": "0", "deny": str(where.denied.value)}
    return channel(where) | {"name": "___hidden___", "permission_overwrites": [closed]}


def thread_member(where):
    return {"id": str(where.id), "user_id": str(BOT.id), "join_timestamp": _LONG_AGO, "flags": 0}


def role(role_id, name):
    return {"id": str(role_id), "name": name, "permissions": str(_MEMBER.value)}


def guild(guild_id, channels):
    return {
        "id": str(guild_id),
        "name": "Loopback",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 1,
        "roles": [role(guild_id, "@everyone")],
        "members": [member(BOT)],
        "channels": [cached_channel(where) for where in channels if not where.parent],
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
        "roles": resolve(Role, lambda one: role(one.id, one.name)),
        "attachments": resolve(
            Upload, lambda file: attachment(file.id, file.name, file.data, f"{base_url}/uploads/{file.id}")
        ),
    }
    return {"id": "1", "name": root, "type": 1, "options": nested, "resolved": resolved}


def interaction(event, upload_limit):
    where = event.channel
    source = {"message": message(event.source)} if event.source else {}
    who = (
        {"guild_id": str(where.guild), "member": member(event.user)}
        if where.guild
        else {"user": user(event.user)}
    )
    return {
        "id": str(event.id),
        "application_id": str(APPLICATION),
        "type": event.kind,
        "token": event.token,
        "version": 1,
        "channel_id": str(where.id),
        "channel": channel(where),
        "app_permissions": str(bot_permissions(where).value),
        "attachment_size_limit": upload_limit,
        "context": 0 if where.guild else 1,
        "data": event.data,
        **who,
        **source,
    }
