"""Reads subscriber ids as phone numbers."""

import phonenumbers
import pyarrow as pa

from ebb.tables.relations import Relation, read, read_settings


def number_table(ids: Relation, run_settings: Relation) -> pa.Table:
    region = read_settings(run_settings)["phone_region"]
    if region not in phonenumbers.SUPPORTED_REGIONS:
        raise ValueError(f"ebb: ebb_phone_region is {region}. Set it to a country's two letters, such as GB.")
    texts = read(ids.filter("role = 'subscriber' and tidy is not null").select("tidy").distinct())["tidy"]
    return pa.table(
        {"written": texts, "number": pa.array([dialled(text, region) for text in texts.to_pylist()], "string")}
    )


def dialled(text: str, region: str) -> str | None:
    """The number's E.164 form. A short code has none, nor has an id with letters, which would be read off a keypad."""
    if any(map(str.isalpha, text)):
        return None
    try:
        number = phonenumbers.parse(text, region)
    except phonenumbers.NumberParseException:
        return None
    if phonenumbers.is_possible_number_with_reason(number) != phonenumbers.ValidationResult.IS_POSSIBLE:
        return None
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
