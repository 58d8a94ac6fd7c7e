name: verify

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
    inputs:
      long:
        description: Run the long stress form, across JIT modes
        type: boolean
        default: false

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  verify:
    name: JDK ${{ matrix.jdk }} on ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        jdk: [17, 25]
        # arm64 reorders accesses that x64 keeps in order, so it can show faults that x64 hides.
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    env:
      MAVEN_ARGS: --batch-mode --no-transfer-progress
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          fetch-depth: 0 # The release is built from the history.

      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: ${{ matrix.jdk }}
          cache: maven

      - name: Install a font for the charts
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends fontconfig fonts-dejavu-core

      - name: Say whether the page tests have a browser
        run: |
          if ! command -v chromium || ! command -v chromedriver; then
            echo "::warning::No chromium and chromedriver on this runner: the page tests are skipped."
          fi

      - name: Test
        if: ${{ !inputs.long }}
        run: mvn verify -DexcludedGroups=none

      - name: Test, with the long stress form
        if: ${{ inputs.long }}
        run: mvn -Pstress verify

      # On one core the gate reports "unchecked" and lets the build go on. Here that is not enough.
      - name: Require that the stress gate passed
        run: jq --exit-status '.status == "passed"' jcstress/target/stress-summary.json

      - name: Compare the public API with the release
        if: ${{ matrix.jdk == 17 && matrix.runner == 'ubuntu-24.04' }}
        run: bash .ci/released-api

      - name: Compare the replay with the real engines
        if: ${{ matrix.jdk == 17 && matrix.runner == 'ubuntu-24.04' }}
        run: mvn -Pengines -pl engine-tests -am verify

      - name: Benchmark
        run: mvn -Pbench verify

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: results-jdk${{ matrix.jdk }}-${{ matrix.runner }}
          path: |
            target/report/
            jcstress/target/stress-summary.json
            */target/surefire-reports/
            */target/failsafe-reports/
