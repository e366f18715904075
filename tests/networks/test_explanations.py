"""Reasons and levers, recomputed from the public tables."""

import re
from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from reference.trends import assert_reasons_are_true

STATES = ["creator", "replier", "reactor", "inactive"]
LEAK = re.compile(
    r"Each month (\d+)% of its (\w+)s in (.+) stop posting, replying and reacting there, against (\d+)% in (.+)\."
)
PEERS = {
    "networks of this size": "this size",
    "networks of all sizes": "all sizes",
    "the 6 months before the last 6": "own past",
}


@pytest.fixture(scope="module", params=[("cases", 20), ("demo", 100)], ids=["cases", "demo"])
def run(request):
    name, floor = request.param
    return request.getfixturevalue(name), floor


def moves_beside_peers(results, floor):
    """Each transition that rests on 20 moves, with the median of five or more peers, or else its own earlier rate."""
    every = results.query(
        """select transitions.*, risk.mau, risk.status = 'scored' and features.mau > 0 as is_compared,
            sum(transitions) over (partition by network_id, feature, score_month, from_state) as moves_seen
        from network_transitions as transitions
        join network_risk as risk using (network_id, score_month)
        join network_feature_health as features using (network_id, feature, score_month)"""
    ).query("moves_seen >= 20")
    key = ["feature", "score_month", "from_state", "to_state"]
    past = every.assign(score_month=every.score_month + pd.DateOffset(months=6), past=every.probability)
    moves = every[every.is_compared].merge(past[["network_id", *key, "past"]], how="left")
    moves["band"] = np.digitize(moves.mau / floor, [3, 10, 30, 100])
    groups = [moves.groupby(columns).probability for columns in ([*key, "band"], key)]
    are_enough = [group.transform("size") >= 5 for group in groups]
    moves["peers"] = np.select(are_enough, ["this size", "all sizes"], "own past")
    moves["peer_probability"] = np.select(are_enough, [group.transform("median") for group in groups], moves.past)
    return moves.dropna(subset="peer_probability")


def test_reasons_about_mau_are_true(run):
    results, floor = run
    kinds = assert_reasons_are_true(results["network_risk"], floor)
    assert {"decline", "growth", "size", "collapsed"} <= kinds


def test_a_network_without_peers_is_compared_with_its_own_past(cases):
    (lever,) = cases.query("from network_levers where network_id = 'alone'").itertuples()
    # Of 100, 90, 80, 70 and 60 creators, ten left in each month. Before, nobody did.
    assert (lever.peers, lever.from_state, lever.to_state) == ("own past", "creator", "inactive")
    assert (lever.probability, lever.peer_probability) == (50 / 400, 0)


def test_reasons_about_leaving_are_true_and_rest_on_enough_moves(run):
    results, floor = run
    leaving = moves_beside_peers(results, floor).query("to_state == 'inactive'")
    leaving = leaving.set_index(["network_id", "score_month", "feature", "from_state"])
    reasons = results.query("from network_risk where reason_kind = 'leaving_rate'")
    assert len(reasons) > 0
    for row in reasons.itertuples():
        rate, role, feature, peer_rate, peers = LEAK.match(row.reason).groups()
        truth = leaving.loc[row.network_id, row.score_month, feature, role]
        assert [int(rate), int(peer_rate)] == pytest.approx(
            [100 * truth.probability, 100 * truth.peer_probability], abs=0.5001
        )
        assert PEERS[peers] == truth.peers
        assert truth.probability - truth.peer_probability >= 0.1


def test_levers_are_the_best_of_all_what_ifs(run):
    results, floor = run
    month = results.query("select max(score_month) as month from network_risk").month[0]
    key = ["network_id", "feature"]
    features = results.query(
        f"""select * from network_feature_health join network_activity using (network_id, feature, score_month)
        join network_state_counts using (network_id, feature)
        where score_month = '{month}' and month = score_month - interval 1 month"""
    ).set_index(key)
    chains = results.query(f"from network_transitions where score_month = '{month}'")
    chains = chains.pivot(index=key, columns=["from_state", "to_state"], values="probability")
    chains = chains[pd.MultiIndex.from_product([STATES, STATES])]

    def gain(move):
        start, end = STATES.index(move.from_state), STATES.index(move.to_state)
        feature = features.loc[move.network_id, move.feature]
        chain = chains.loc[move.network_id, move.feature].to_numpy().reshape(4, 4).copy()
        chain[start, end] = 0
        others = chain[start] / chain[start].sum() if chain[start].any() else np.eye(4)[start]
        chain[start] = others * (1 - move.peer_probability) + np.eye(4)[end] * move.peer_probability
        members = feature[["creators", "repliers", "reactors", "inactive"]].to_numpy(float)
        projected = members / members.sum() @ np.linalg.matrix_power(chain, 6)
        values = feature[["creator_value", "replier_value", "reactor_value"]].to_numpy(float)
        return feature.weight * (projected[:3] @ values - feature.projected_score)

    moves = moves_beside_peers(results, floor).query("score_month == @month")
    upwards = {
        (start, end): 1 if STATES.index(end) < STATES.index(start) else -1 for start, end in permutations(STATES, 2)
    }
    direction = [upwards.get(pair, 0) for pair in zip(moves.from_state, moves.to_state, strict=True)]
    moves = moves[(moves.peer_probability - moves.probability) * direction > 0]
    moves = moves.assign(projected_score_gain=[gain(move) for move in moves.itertuples()])
    scores = results.query(f"from network_health where score_month = '{month}'").set_index("network_id").projected_score
    moves = moves[moves.projected_score_gain >= 0.01 * moves.network_id.map(scores)]
    best = (
        moves.sort_values(["network_id", "projected_score_gain"], ascending=[True, False]).groupby("network_id").head(3)
    )

    columns = [
        *key,
        "from_state",
        "to_state",
        "moves_seen",
        "probability",
        "peer_probability",
        "peers",
        "projected_score_gain",
    ]
    levers = results["network_levers"]
    assert len(levers) > 30
    pd.testing.assert_frame_equal(levers[columns], best[columns].reset_index(drop=True), check_dtype=False)
