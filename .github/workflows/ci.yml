name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update
      - run: cargo test --locked
      - if: startsWith(github.ref, 'refs/tags/')
        run: scripts/archive
        shell: bash
      - if: startsWith(github.ref, 'refs/tags/')
        uses: actions/upload-artifact@v7
        with:
          name: programs-${{ matrix.os }}
          path: dist/*.tar.gz

  entry:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: .ci/run
        env:
          CHROMIUM: /usr/bin/google-chrome
      - run: scripts/archive web
      - uses: actions/upload-artifact@v7
        with:
          name: entry-and-site
          path: |
            dist/fivefold.zip
            dist/*.tgz
            dist/*.tar.gz

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, entry]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Attach the programs, the site and the entry to the release
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" fivefold.zip ./*.tar.gz --clobber
