"""`python -m tests.loopback.launcher PORT ARGS...` is `highball ARGS...`, with Discord at 127.0.0.1:PORT."""

import socket
import sys

import discord.gateway
import discord.http
import yarl


def redirect(port):
    """Point discord.py at the loopback server, and make sure that this process can find no other host."""
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
    look_up = socket.getaddrinfo

    def loopback_only(host, *args, **kwargs):
        if host != "127.0.0.1":
            raise socket.gaierror(socket.EAI_NONAME, f"a test may not reach {host}")
        return look_up(host, *args, **kwargs)

    socket.getaddrinfo = loopback_only


def main():
    """A launcher of your own can change the process first, and then call this."""
    redirect(int(sys.argv[1]))
    from bot.cli import main as highball

    highball(sys.argv[2:], prog_name="highball")


if __name__ == "__main__":
    main()
