"""Every field of a seeded log, changed one at a time."""

from dataclasses import replace

import pytest

from golfcli import GolfError, audit, receipt
from golfcli.game.presets import PRESETS
from golfcli.logs.reader import log_from_json
from tests.logs.mutations import mutations
from tests.support import bot_log

# Another choice among cards that are then lost from sight can be as legal, with the same result.
CHOICES = ("slot", "owner")


@pytest.mark.parametrize("preset", ["six-card", "family-six", "cabo", "cambio"])
def test_no_change_passes_the_receipt_and_none_to_the_play_passes_the_audit(preset):
    honest = bot_log(replace(PRESETS[preset], holes=1), seed="tamper")
    plain, kept, caught = honest.to_json(), receipt(honest), 0
    del plain["meta"]
    for path, changed in mutations(plain):
        try:
            log = log_from_json(changed)
        except GolfError:
            continue
        findings = audit(log)
        caught += bool(findings)
        if not findings:
            assert receipt(log) != kept, path
            unchecked = path[0] in ("rules", "players") or log.deal is None
            assert unchecked or path[-1] in CHOICES, path
    assert caught > 200
