-- One row per population, cohort, scorer and metric: its value over all months, with a 95% interval.
{{ config(enabled=ebb.has_reports() and ebb.runs_python()) }}
{{ ebb.keep_other_half() }}

select population, cohort, scorer, metric, percentile, estimate, low, high from {{ ref('resampled_intervals') }}
