"""Runs git in the current folder, under a made-up name."""

import subprocess


def git(*arguments, given=b""):
    identity = ("-c", "user.name=Tester", "-c", "user.email=tester@example.invalid")
    done = subprocess.run(
        ["git", *identity, *arguments], input=given, capture_output=True, check=True
    )
    return done.stdout.decode().strip()
