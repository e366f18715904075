import hashlib

from harness import dbt

SAMPLE = """
    with examples as (
        select cast(range as text) as id, range as x, range % 2 as known_index,
            case when range < 4 then true when range < 24 then false end as churned
        from range(30)
    )
    {{ ebb.training_sample('examples', 'id', ['x'], most=4) }}
"""


def test_a_sample_is_the_lowest_hashes_of_each_month_and_outcome_weighted_to_stand_for_all(tmp_path):
    outcome = dbt(tmp_path, "show", "--inline", SAMPLE, "--limit", "-1", "--target", "demo")
    drawn = {(row["x"], row["weight"]) for row in outcome.result[0].agate_table}

    def lowest(month):
        return sorted(range(4 + month, 24, 2), key=lambda x: hashlib.md5(f"{x}:{month}".encode()).hexdigest())[:4]

    assert drawn == {(x, 1) for x in range(4)} | {(x, 2.5) for x in lowest(0) + lowest(1)}
