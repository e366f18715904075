models:
  - name: listed
    description: The lists' rows with their ids checked, and the leavers that are remembered. Never kept.
  - name: input_networks
    description: One row per described network.
  - name: input_cancellations
    description: One row per network and day on which it cancelled.
  - name: input_churn
    description: One row per subscriber and day on which they left.
  - name: input_subscribers
    description: One row per subscriber on the roster.
  - name: input_attributes
    description: One row per subscriber and attribute.
  - name: input_contacts
    description: One row per subscriber and day on which they were contacted.
