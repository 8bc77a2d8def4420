# Copy this to .github/workflows/ in your bot's repository. It fails a pull request unless
# mybot.py is shown to be no weaker than the one on the base branch.
name: bot gate
on: pull_request

permissions:
  contents: read

env:
  # Change this to where you get golfcli. Pin it, so that a new release cannot move the result.
  GOLFCLI: git+https://example.com/golfcli.git@v1.1.0

jobs:
  seed:
    # A bot that knew the seed could work out the hidden cards, so each run makes a secret one.
    runs-on: ubuntu-latest
    steps:
      - run: openssl rand -hex 16 > seed.txt
      - uses: actions/upload-artifact@v7
        with:
          name: seed
          path: seed.txt

  play:
    needs: seed
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
        with:
          path: new
          persist-credentials: false
      - uses: actions/checkout@v5
        with:
          path: old
          ref: ${{ github.event.pull_request.base.sha }}
          persist-credentials: false
      - name: Let the first version of the bot play itself, which still finds its faults
        run: test -e old/mybot.py || { rm -rf old && cp -r new old; }
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install "$GOLFCLI"
      - name: Install the dependencies of each version apart
        run: |
          for side in new old; do
            python -m venv "$side/.venv"
            "$side/.venv/bin/pip" install "$GOLFCLI"
            if [ -e "$side/requirements.txt" ]; then
              (cd "$side" && .venv/bin/pip install -r requirements.txt)
            fi
          done
      - uses: actions/download-artifact@v8
        with:
          name: seed
      # env -C starts each bot in its own folder, so that it can open the files beside it.
      - name: Play a quarter of the deals
        run: >
          golfcli match
          "new=exec:env -C new .venv/bin/golfcli bot serve py:mybot.py:choose"
          "old=exec:env -C old .venv/bin/golfcli bot serve py:mybot.py:choose"
          --seed-file seed.txt --deals 4000 --shard ${{ matrix.shard }}/4 --fail-fast
          --logs shard-${{ matrix.shard }}.jsonl.gz
      - uses: actions/upload-artifact@v7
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
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install "$GOLFCLI"
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - name: Audit, merge and judge
        run: golfcli report shards --gate -0.25 --html report.html --markdown - >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report.html
