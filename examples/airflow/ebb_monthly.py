"""Refreshes ebb's tables and dashboard on the third of each month.

It reads two Airflow Variables:

- `ebb_command`: the full path of `ebb`, in a virtualenv of its own, such as `/opt/ebb/bin/ebb`.
- `ebb_folder`: a folder that holds `settings.yml`. The results are kept in its `ebb-output`.
"""

from datetime import UTC, datetime, timedelta

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG, CronTriggerTimetable

# Values reach the shell as variables, so no path is ever read as code. Nothing else of Airflow's environment,
# such as its PYTHONPATH or its secrets, reaches ebb.
ENVIRONMENT = {
    "EBB": "{{ var.value.ebb_command }}",
    # The run's own date, not the clock's, so a late run scores the same months. A manual run may have no logical date.
    "AS_OF": "{{ (dag_run.logical_date or dag_run.run_after).strftime('%Y-%m-01') }}",
}

with DAG(
    "ebb_monthly",
    doc_md=__doc__,
    schedule=CronTriggerTimetable("0 6 3 * *", timezone="UTC"),
    start_date=datetime(2025, 1, 1, tzinfo=UTC),
    # One run scores every month that was missed.
    catchup=False,
    max_active_runs=1,
    default_args={
        "env": ENVIRONMENT,
        "cwd": "{{ var.value.ebb_folder }}",
        # A run publishes all or nothing and can be repeated, so it is safe to kill and to retry.
        "retries": 2,
        "execution_timeout": timedelta(hours=2),
    },
):
    refresh = BashOperator(task_id="refresh", bash_command='"$EBB" run --settings settings.yml --as-of "$AS_OF"')
    report = BashOperator(task_id="report", bash_command='"$EBB" report')
    refresh >> report
