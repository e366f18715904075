-- One row per score month and subscriber with a tie. All months form one graph, whose nodes are numbered from zero.
{{ config(enabled=ebb.scores_subscribers()) }}

{{ ebb.node_rows(ref('call_edges'), ref('call_score_months'), ref('subscriber_absences')) }}
