# One exposure for each part that can be off, because dbt warns about an exposure that depends on a disabled model.
exposures:
  - name: networks_dashboard
    label: "Dashboard: networks"
    description: The watch list, each network's page and their evidence, in the file that `ebb report` writes.
    type: dashboard
    owner: {name: ebb}
    config:
      enabled: "{{ (target.type != 'postgres' and (var('ebb_events', none) is not none or (target.name == 'demo' and project_name == 'ebb'))) | as_bool }}"
    depends_on:
      - ref('input_quality')
      - ref('network_feature_health')
      - ref('network_health')
      - ref('network_levers')
      - ref('network_risk')
      - ref('network_state_counts')
      - ref('network_transitions')
      - ref('report_calibration')
      - ref('report_curves')
      - ref('report_discrimination')
      - ref('report_intervals')
      - ref('report_lift')
      - ref('report_scorers')
      - ref('report_tiers')
      - ref('report_verdict')
      - ref('run_outputs')
      - ref('runs')

  - name: subscribers_dashboard
    label: "Dashboard: subscribers"
    description: The contact list, each subscriber's circle and their evidence, in the file that `ebb report` writes.
    type: dashboard
    owner: {name: ebb}
    config:
      enabled: "{{ (target.type != 'postgres' and (var('ebb_calls', none) is not none or (target.name == 'demo' and project_name == 'ebb'))) | as_bool }}"
    depends_on:
      - ref('call_edges')
      - ref('input_quality')
      - ref('report_calibration')
      - ref('report_churn_by_hops')
      - ref('report_curves')
      - ref('report_diffusion_steps')
      - ref('report_discrimination')
      - ref('report_intervals')
      - ref('report_lift')
      - ref('report_profit')
      - ref('report_profit_curve')
      - ref('report_scorers')
      - ref('report_verdict')
      - ref('run_outputs')
      - ref('runs')
      - ref('subscriber_absences')
      - ref('subscriber_energy')
      - ref('subscriber_influences')
      - ref('subscriber_outcomes')
      - ref('subscriber_risk')

  - name: members_dashboard
    label: "Dashboard: members"
    description: The list of members, in the file that `ebb report` writes.
    type: dashboard
    owner: {name: ebb}
    config:
      enabled: "{{ (target.type != 'postgres' and ((var('ebb_events', none) is not none and var('ebb_members', false) | string | lower == 'true') or (target.name == 'demo' and project_name == 'ebb'))) | as_bool }}"
    depends_on:
      - ref('member_risk')

  - name: campaigns_dashboard
    label: "Dashboard: campaigns"
    description: How earlier contact lists did, in the file that `ebb report` writes.
    type: dashboard
    owner: {name: ebb}
    config:
      enabled: "{{ (target.type != 'postgres' and var('ebb_contacts', none) is not none) | as_bool }}"
    depends_on:
      - ref('report_campaign')
