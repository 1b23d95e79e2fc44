name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    # Debian's packages are the ones that the tasks install, and Ubuntu's Chromium is only a snap.
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      # For actionlint, which Debian lacks.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  published:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: cargo xtask dist
      - uses: ./
        with:
          files: docs/POKETS.SFV
      - uses: ./
        with:
          files: |
            docs/pokets.png
            loader/assets/pokets.gif
          same-as: dist/POKETS.EXE
