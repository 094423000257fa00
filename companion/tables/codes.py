"""A table's code, which is also its key."""

import secrets

# No 0 or O, no 1, I or L, and no U beside the V.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH = 8


def new() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read(typed: str) -> str:
    """Whatever the letter case, and with or without spaces or any kind of dash."""
    return "".join(filter(str.isalnum, typed[:64])).upper()


def shown(code: str) -> str:
    return f"{code[:4]}-{code[4:]}"
