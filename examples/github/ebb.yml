# Copy to .github/workflows/ in a private repository: whoever can read it can download the results.
# It expects settings.yml, which names the inputs, and requirements.txt, which pins ebb.
name: ebb

on:
  schedule:
    - cron: "17 6 3 * *"
  workflow_dispatch:
    inputs:
      as_of:
        description: Score the months that end before this day (YYYY-MM-DD). By default, the first of this month.
      start_over:
        description: Start with no history, as the first run must.
        type: boolean

permissions:
  actions: read
  contents: read

concurrency: ebb

jobs:
  refresh:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"
      - run: pip install --requirement requirements.txt

      # Add a step here that fetches the files that settings.yml names.

      # The database holds history that the inputs may no longer have, so a run that cannot find it fails.
      - name: Fetch the last results
        if: ${{ !inputs.start_over }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          last=$(gh run list --workflow "$GITHUB_WORKFLOW" --branch "$GITHUB_REF_NAME" --status success \
            --limit 1 --json databaseId --jq '.[].databaseId')
          if [ -z "$last" ] || ! gh run download "$last" --name ebb-output --dir ebb-output; then
            echo "::error::Found no earlier results on this branch. To start with no history, run with start_over."
            exit 1
          fi

      - name: Score
        env:
          AS_OF: ${{ inputs.as_of }}
        run: |
          ebb run --settings settings.yml --as-of "${AS_OF:-$(date -u +%Y-%m-01)}"
          ebb report

      - uses: actions/upload-artifact@v7
        with:
          name: ebb-output
          path: |
            ebb-output/ebb.duckdb
            ebb-output/report.html
          retention-days: 90
          overwrite: true
