models:
  - name: network_flows
    description: One row per network, feature and month, with its members counted by role, previous role and gap. An empty feature is the whole network.

  - name: network_months
    description: One row per network and finished month, with its MAU, contributors and newcomers.

  - name: flow_numbers
    description: A number for each network and feature, and feature 0 for the whole network.

  - name: feature_members
    description: One row per network, feature, user and block, with the months in which they did each thing. Never stored.

  - name: member_counts
    description: One row per network, feature and month, with its members counted by role, previous role and gap.

  - name: activity_counts
    description: One row per network, feature and month, with its actions counted by their author's role.

  - name: feature_windows
    description: One row per network, feature and score month, with the look-back window's population, moves and activity.
