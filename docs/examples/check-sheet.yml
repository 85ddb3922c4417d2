# For a student's repository: checks answers.yaml on each push, with no broker.
# Copy this file to .github/workflows/ in the template repository, and commit the zip that
# `keel bundle portable --out tools/keel.zip` writes.
name: Check the answer sheet

on: push

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: unzip -q tools/keel.zip -d "$RUNNER_TEMP"
      # Fails until a practice sheet is all right, or an assigned one can be read.
      - run: '"$RUNNER_TEMP"/keel-*/keel check answers.yaml'
