"""Times in Spark's terms."""

import re

NUMBERS = {"Y": "y", "d": "d", "m": "M", "H": "H", "I": "h", "M": "m", "S": "s"}
# Spark cannot parse a weekday, which the SQL takes out of the text.
OTHERS = {"y": "yy", "b": "MMM", "B": "MMMM", "j": "DDD", "p": "a", "z": "[XXX][X]", "a": "", "A": ""}
FRACTIONS = {"g": "S" * 3, "f": "S" * 6, "n": "S" * 9}


def java_time_pattern(pattern: str) -> str:
    """A strptime pattern in Java's letters. A number may lack its leading zero unless it touches another."""

    def translated(piece: re.Match[str]) -> str:
        code, literal = piece.groups()
        if literal:
            return "'" + literal.replace("'", "''") + "'"
        if code not in NUMBERS:
            return (OTHERS | FRACTIONS)[code]
        touches = re.search(f"%[YydmHIMSj]%{code}|%{code}%[YydmHIMSj]", pattern)
        return NUMBERS[code] * ((4 if code == "Y" else 2) if touches else 1)

    return re.sub(r"%-?(.)|([^%]+)", translated, pattern)
