name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  all:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      # The runner has no GPU. With micromamba on the PATH, the tests' set-up installs lavapipe.
      - uses: mamba-org/setup-micromamba@v2
      - run: npm run test:all
      - run: npm run lint && npm run typecheck && training/check
