# Copy this to .github/workflows/ in your bot's repository. It fails a pull request unless
# mybot.py is shown to be no weaker than the one on the base branch.
name: bot gate
on: pull_request

permissions:
  contents: read

env:
  # Change this to where you get golfcli. Pin it, so that a new release cannot move the result.
  GOLFCLI: git+https://example.com/golfcli.git@v1.0.0

jobs:
  play:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          path: new
      - uses: actions/checkout@v4
        with:
          path: old
          ref: ${{ github.event.pull_request.base.sha }}
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "$GOLFCLI"
      - name: Play a quarter of the deals
        run: >
          golfcli match new=py:new/mybot.py:choose old=py:old/mybot.py:choose
          --seed ci --deals 4000 --shard ${{ matrix.shard }}/4 --fail-fast
          --logs shard-${{ matrix.shard }}.jsonl.gz
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.jsonl.gz

  gate:
    needs: play
    # A skipped job counts as passed, so this one runs after a failed shard too.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "$GOLFCLI"
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - name: Audit, merge and judge
        run: golfcli report shards --gate -0.25 --html report.html --markdown - >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report.html
