"""Text that is safe in a CSV file which someone opens in a spreadsheet."""

import re

# A spreadsheet runs a cell that starts like this as a formula, unless an apostrophe comes first.
FORMULA = r"^([ \t\r\n]*[=+\-@]|[\t\r])"
# An apostrophe would stop a dialler, and +1-555-0100 is a subtraction. A plus and digits alone compute nothing.
PHONE = r"\+[0-9]([ ().-]{0,3}[0-9]){6,15}"
SPACING = r"\(0\)|[ ().-]"


def safe_text(text: str) -> str:
    if re.fullmatch(PHONE, text):
        return re.sub(SPACING, "", text)
    return f"'{text}" if re.match(FORMULA, text) else text


def safe_text_sql(column: str) -> str:
    """`safe_text` for a whole column."""
    return f"""case
        when regexp_full_match({column}, '{PHONE}') then regexp_replace({column}, '{SPACING}', '', 'g')
        when regexp_matches({column}, '{FORMULA}') then '''' || {column}
        else {column}
    end"""
