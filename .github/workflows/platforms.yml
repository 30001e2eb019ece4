# Builds, tests and packages on Linux, macOS and Windows. docs/install.md#platforms says what has been run.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  posix:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-24.04, check: .ci/run }
          # The other suites lean on Linux: its word on who is calling, preloaded libraries, and namespaces.
          - { system: macos-15, check: scripts/test unit }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: ${{ matrix.check }}
      - run: scripts/package
      - name: Run the packed program
        run: |
          tar -xzf dist/*.tar.gz -C "$RUNNER_TEMP" --strip-components=1
          "$RUNNER_TEMP/bin/workspace-inspector" usage --demo --timezone Asia/Shanghai
      - uses: actions/upload-artifact@v4
        with:
          name: program-${{ runner.os }}
          path: dist/*.tar.gz

  windows-build:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates curl git
      - uses: actions/checkout@v4
      - run: scripts/test-windows
        env:
          PRESET: windows
      - run: scripts/package-windows
      - uses: actions/upload-artifact@v4
        with:
          name: program-Windows
          path: dist/*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: windows-unit-tests
          path: build/windows/unit-tests.exe

  windows:
    needs: windows-build
    runs-on: windows-2025
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: actions/download-artifact@v4
        with:
          pattern: "{program-Windows,windows-unit-tests}"
          merge-multiple: true
          path: dist
      - run: tar -xzf dist/*.tar.gz -C dist --strip-components=1 && mv dist/unit-tests.exe dist/bin/
      # The fuzz seeds are looked for where they were on the machine that built it.
      - run: dist/bin/unit-tests.exe --source-file-exclude='*seeds_test.cpp'
        env:
          RC_PARAMS: seed=1
      - run: node --test 'tests/windows/*.test.mjs'
        env:
          PROGRAM: ${{ github.workspace }}\dist\bin\workspace-inspector.exe

  plugin:
    needs: [posix, windows]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: program-*
          path: programs
      - run: scripts/package --with programs/program-macOS/*.tar.gz --with programs/program-Windows/*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: plugin
          path: dist/*.tgz
