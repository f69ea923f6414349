name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      # A site without its finished sample must not be published.
      ROOMWRIGHT_SAMPLES: require
      ONNXRUNTIME_NODE_INSTALL: skip
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      # The runner has no GPU. With micromamba on the PATH, the next step installs lavapipe.
      - uses: mamba-org/setup-micromamba@v2
      - run: npm ci --ignore-scripts && node scripts/run.js scripts/install-adapter.ts
      - uses: actions/cache@v4
        with:
          path: .cache/samples
          key: samples-${{ github.sha }}
          restore-keys: samples-
      - run: npm run build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/studio

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
