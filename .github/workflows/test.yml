name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, node: 20 }
          - { os: ubuntu-latest, node: 24 }
          - { os: macos-latest, node: 22 }
          - { os: windows-latest, node: 22 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      # The tests that run an agent need namespaces, which Ubuntu keeps from ordinary users. The runner has Chromium,
      # Go and PowerShell. Here no suite may skip for want of a program.
      - if: runner.os == 'Linux'
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap iproute2 socat tmux python3-pip python3-pytest python3-setuptools python3-venv python3-wheel
          sudo mkdir -p /opt/pace-powershell/bin /opt/pace-runners/bin
          sudo ln -s /usr/bin/python3 /opt/pace-runners/bin/python
          sudo ln -s /usr/bin/pytest "$(command -v go)" /opt/pace-runners/bin/
          sudo ln -s "$(command -v pwsh)" /opt/pace-powershell/bin/pwsh
          echo PACE_TEST_REQUIRE_ALL=1 >> "$GITHUB_ENV"
      - run: npm ci
      # `npm ci` has built it again.
      - run: git diff --exit-code styles.css
      - run: npm run lint
      - run: npm test
      - run: node scripts/check-package.mjs git
