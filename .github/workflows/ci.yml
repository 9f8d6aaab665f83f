name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --component clippy,rustfmt --no-self-update
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/registry
            target
          key: cargo-${{ runner.os }}-${{ hashFiles('Cargo.lock') }}
      - run: .ci/run

  # `.ci/run` lints the cargo-fuzz targets and replays their corpus. This builds them with instrumentation, and runs them.
  fuzz:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --component clippy,rustfmt --no-self-update
      - run: cargo install --locked --debug cargo-fuzz
      - run: fuzz/smoke

  # The action as a user would call it, on the reference server.
  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          args: --json run.json -- mcproof serve
      - uses: ./
        with:
          verb: report
          args: run.json --html report.html
          working-directory: .
