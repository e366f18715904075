"""Another way to compute the four energies at ebb's default settings, as a command from files to Parquet.

    python -m benchmarks.subscriber_peers floor|glued FOLDER OUT_FILE

`glued` is DuckDB for the graph, NetworKit for cliques and SciPy for diffusion. It scores the first month that can be.
"""

import sys

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.timing import connect

SPREAD, MIN_EVENTS, SEED_MONTHS = 0.7, 5, 2
STEPS = {"spa": 2, "spa_clique": 2, "ssa": 10, "ssa_clique": 3}

GRAPH = f"""
    create view calls as from read_parquet($folder || '/calls/*.parquet');
    set variable graph_month = (select date_trunc('month', min(occurred_at)) from calls);
    set variable long_call = (
        with durations as (
            select duration_seconds, count(*) as n from calls where kind = 'call' and duration_seconds > 0 group by all
        )
        select min(duration_seconds) from (
            from durations qualify 3 * sum(n) over (order by duration_seconds) >= 2 * sum(n) over ()
        )
    );
    create table directed as
    select
        caller_id, callee_id, count(*) as n,
        count_if(kind = 'call' and duration_seconds > getvariable('long_call')) as long
    from calls group by all;
    create table people as
    select
        subscriber_id,
        (row_number() over () - 1)::int as node,
        coalesce(date_diff('month', getvariable('graph_month'), churned_at) <= {SEED_MONTHS}, false) as is_seed
    from (select distinct caller_id as subscriber_id from directed) as callers
    left join read_parquet($folder || '/churn.parquet') as churn using (subscriber_id)
    where coalesce(date_diff('month', getvariable('graph_month'), churned_at) > 0, true);
    create table edges as
    select
        least(u.node, v.node) as a, greatest(u.node, v.node) as b, sum(n)::double as weight,
        sum(if(u.node < v.node, long, 0))::double as long_from_a,
        sum(if(u.node > v.node, long, 0))::double as long_from_b
    from directed
    join people as u on caller_id = u.subscriber_id
    join people as v on callee_id = v.subscriber_id
    group by all
    having count(*) = 2 and weight >= {MIN_EVENTS};
"""


def floor(folder: str, out: str) -> None:
    """The least that any method must do: one GROUP BY to pairs."""
    pair = "least(caller_id, callee_id), greatest(caller_id, callee_id), date_trunc('month', occurred_at)"
    connection = connect(out)
    connection.read_parquet(f"{folder}/calls/*.parquet").aggregate("count(*) as n", pair).max("n").fetchall()


def glued(folder: str, out: str) -> None:
    from benchmarks.graph_peers import ScipyDiffusion, clique_energy, networkit_clique_sums

    connection = connect(out)
    connection.execute("set variable folder = ?", [folder])
    connection.execute(GRAPH.replace("$folder", "getvariable('folder')"))
    people = connection.sql("from people order by node").to_arrow_table()
    a, b, weight, long_from_a, long_from_b = connection.table("edges").fetchnumpy().values()
    is_seed, n = people["is_seed"].to_numpy(), len(people)

    strength = np.bincount(a, weight, n) + np.bincount(b, weight, n)
    long_calls, shared = long_from_a + long_from_b, SPREAD * weight / (strength[a] + strength[b])
    status_b = np.divide(2 * long_from_a, long_calls, out=np.ones(len(a)), where=long_calls > 0)
    to_a = np.column_stack([SPREAD * weight / strength[b], shared * status_b])
    to_b = np.column_stack([SPREAD * weight / strength[a], shared * (2 - status_b)])
    keep = np.column_stack([np.full(n, 1 - SPREAD), 1 - np.bincount(a, to_a[:, 1], n) - np.bincount(b, to_b[:, 1], n)])
    matrices = ScipyDiffusion(a, b, to_a, to_b, keep).matrices

    initial = [is_seed.astype(float), clique_energy(networkit_clique_sums, a, b, is_seed)]
    tables = []
    for number, (model, steps) in enumerate(STEPS.items()):
        energy = initial[number % 2]
        for _ in range(steps):
            energy = matrices[number // 2] @ energy
        columns = {"subscriber_id": people["subscriber_id"], "model": pa.repeat(model, n), "energy": energy}
        tables.append(pa.table(columns).filter(strength > 0))
    pq.write_table(pa.concat_tables(tables), out)


if __name__ == "__main__":
    peer, folder, out = sys.argv[1:]
    {"floor": floor, "glued": glued}[peer](folder, out)
