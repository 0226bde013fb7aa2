"""The script that a character belongs to, by its four-letter code of ISO 15924, such as Latn or Arab."""

NO_SCRIPT = ("Zyyy", "Zinh", "Zzzz")
"""The codes of what all scripts share, of marks that take their letter's script, and of unknown characters."""


def script_of(letter: str) -> str:
    """The code of the character's script."""
    if letter.isascii():
        return "Latn" if letter.isalpha() else "Zyyy"
    from fontTools.unicodedata import script

    return str(script(letter))


def script_name(code: str) -> str:
    """The script's name in English, such as Arabic."""
    from fontTools import unicodedata

    return str(unicodedata.script_name(code, default=code))
