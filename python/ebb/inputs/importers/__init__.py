"""Turns a community's export into ebb's events.

Each kind of export has a module of its name, whose `read(files)` yields the items of events.py. files.py opens what
the user named, and store.py adds the events to what a folder already holds.
"""

KINDS = {
    "slack": "a Slack workspace export",
    "discord": "DiscordChatExporter's JSON",
    "discourse": "Discourse's topic or post JSON, or a Data Explorer CSV",
    "github": "GitHub's issues and comments as JSON, or GH Archive files",
    "stackexchange": "a Stack Exchange data dump",
    "mbox": "a mailing list's mbox archive",
    "git": "a git clone",
}
