"""What a run ends with: who is most at risk, and how far to trust that."""

from pathlib import Path

from ebb.command.results import database_in, open_results
from ebb.command.terminal import percent, say, show
from ebb.results import Results

SHOWN = 5


def print_summary(out: Path | Results) -> None:
    if isinstance(out, Results):
        return print_results(out)
    with open_results(database_in(out)) as results:
        print_results(results)


def print_results(results: Results) -> None:
    if "network_risk" in results.tables:
        print_networks(results)
        print_fallen_networks(results)
    if "subscriber_risk" in results.tables:
        print_subscribers(results)
    if "report_verdict" in results.tables:
        for row in results.rows("select verdict from report_verdict where finding != 'absent' order by population"):
            say()
            say(row["verdict"])
    print_older_tables(results)


def print_older_tables(results: Results) -> None:
    older = results.rows(
        """select relation from run_outputs group by relation
        having max(started_at) < (select max(started_at) from run_outputs) order by relation"""
    )
    if older:
        say()
        say(f"These tables come from an earlier run: {', '.join(row['relation'] for row in older)}.", "yellow")


def print_networks(results: Results) -> None:
    latest = "from network_risk as risk where score_month = (select max(score_month) from network_risk)"
    (totals,) = results.rows(
        f"""select max(score_month) as month, count(churn_probability) as scored,
        count(*) filter (risk_tier in ('Severe', 'High')) as at_risk {latest}"""
    )
    if not totals["scored"]:
        say("No network has a churn probability in the latest month: network_risk gives each one's reason.")
        return
    weakest = results.rows(
        f"""select network_id as network, risk.mau as MAU, {percent("churn_probability")} as risk,
            health_ratio as "health ratio", reason
        from (select * {latest} and churn_probability is not null) as risk
        inner join network_health using (network_id, score_month)
        order by churn_probability desc, network_id limit {SHOWN}"""
    )
    show("Weakest networks, {month:%B %Y}: {at_risk:,} of {scored:,} at high or severe risk".format(**totals), weakest)


def print_fallen_networks(results: Results) -> None:
    """They have no probability any more, and would otherwise leave the summary without a word."""
    fallen = results.rows(
        f"""select network_id as network, before.mau as "MAU before", now.mau as "MAU now"
        from network_risk as now inner join network_risk as before using (network_id)
        where now.score_month = (select max(score_month) from network_risk) and now.status = 'collapsed'
            and before.score_month = now.score_month - interval 1 month and before.status = 'scored'
        order by now.mau / before.mau, network_id limit {SHOWN}"""
    )
    show("Steepest falls to under the floor in the last month", fallen)


def print_subscribers(results: Results) -> None:
    latest = "score_month = (select max(score_month) from subscriber_risk)"
    (totals,) = results.rows(
        f"""select max(score_month) as month, count(*) as ranked, count(*) filter (should_contact) as flagged,
        count(churn_probability) as scored
        from subscriber_risk where {latest}"""
    )
    if not totals["ranked"]:
        say("No subscriber could be ranked.")
        return
    first = results.rows(
        f"""select subscriber_id as subscriber, {percent("churn_probability")} as risk, should_contact as contact,
            reason
        from subscriber_risk where {latest} order by contact_rank limit {SHOWN}"""
    )
    show("Subscribers to contact first, {month:%B %Y}: {flagged:,} of {ranked:,} are listed".format(**totals), first)
    if not totals["scored"]:
        say("Too few churners are known yet for a probability, so this list follows churn energy alone.")
    if "subscriber_energy" not in results.tables:
        return
    energetic = results.rows(
        f"""select subscriber_id as subscriber, energy, clique_count as cliques
        from subscriber_energy where {latest} and model = 'ssa_clique' and is_ranked
        order by energy desc, subscriber_id limit {SHOWN}"""
    )
    show("Highest-energy subscribers (the diffusion paper's score, ssa_clique)", energetic)
