# A project that installs ebb as a package. consumer.py runs it for the tests.
name: retention
profile: retention

flags:
  send_anonymous_usage_stats: false
  require_ref_searches_node_package_before_root: true

vars:
  ebb_events: "{{ ref('community_events') }}"
  ebb_calls: "{{ source('raw', 'calls') }}"
  ebb_customers: everyone
