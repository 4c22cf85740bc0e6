# Builds the recipe's model and fails if it has grown or lost accuracy.
# For your own project, copy this file and change the install line and the two variables.
name: gate
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
env:
  RECIPE: .ci/gate.yaml
  RESULTS: reports/gate
jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install .
      - run: slimlab run "$RECIPE"
      - run: slimlab gate "$RESULTS" --summary gate.md --junit gate.xml
      - if: ${{ !cancelled() && hashFiles('gate.md') != '' }}
        run: cat gate.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: gate
          path: |
            gate.xml
            ${{ env.RESULTS }}/results.json
