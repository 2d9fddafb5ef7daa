name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements/*.txt
      # An older cache is a good start: its entries are named by the hash of what made them.
      - uses: actions/cache@v6
        with:
          path: |
            ~/.cache/fhe-assay/builds
            ~/.cache/fhe-assay/downloads
            ~/.cache/fhe-assay/incremental
            ~/.cache/fhe-assay/libraries
            ~/.cache/fhe-assay/toolchains
            ~/.cargo/registry
          key: builds-${{ hashFiles('impls/**', 'datasets/**') }}
          restore-keys: builds-
      - name: Allow the private mounts that the tests of full disks use
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
        env:
          # The runner's image has it; apt's Chromium would be a stub for a snap.
          ASSAY_CHROMIUM: google-chrome
      - name: Regenerate the figures
        run: |
          rm -rf figures/reference
          ./assay report --name reference
          git add --intent-to-add figures/reference
          git diff --exit-code --stat
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          path: |
            figures/reference
            results/reference
      - run: ./assay clean --stale

  # Apart from `test`: an edit to a backend must be able to land before hours of measuring.
  stale:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: ./assay stale

  container:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v7
      - name: Make room for the toolchains
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet
      - run: docker build --file containers/Dockerfile --tag fhe-assay .
      - name: Run `quick` offline
        run: |
          mkdir work
          docker run --rm --network none --user "$(id -u):$(id -g)" --volume "$PWD/work:/work" \
            fhe-assay run --strict
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: quick
          path: |
            work/figures
            work/results
