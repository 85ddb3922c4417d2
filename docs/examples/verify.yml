# For a repository that holds a course: labs/, graders/ and chapters/.
# Copy this file to .github/workflows/, and commit the package that `npm pack` makes of keel as tools/keel-lab.tgz.
name: Verify the course

on: [push, pull_request]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    env:
      # The exact version that the course was written on. A new RabbitMQ then arrives as a commit, not as a surprise.
      KEEL_IMAGE: rabbitmq:4.3.6-management
      KEEL_LANG: en
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install --global ./tools/keel-lab.tgz
      - run: keel verify --course . --chapter chapters/01.md --broker container --junit verify.xml --rm
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: verify-report
          path: verify.xml
