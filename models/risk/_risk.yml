models:
  - name: risk_terms
    description: One row per population, risk model and term, with its sign and its shipped prior.
