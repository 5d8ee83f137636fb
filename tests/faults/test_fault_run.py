from harness.faults.run import FAULTS, fault_run


async def test_nothing_is_lost_under_any_fault(tmp_path, cache_dir):
    findings = await fault_run(tmp_path, cache_dir, seed=1, rounds=1, kills_a_round=5, groups=8)
    assert findings.wrong == []
    assert [fault for fault in FAULTS if not findings.injected[fault]] == []
    assert findings.figures["finished and rated"]
    assert findings.figures["boards seen"]
    assert findings.figures["fewest restarts during one channel's tournaments"]
    assert findings.figures["copies left on Slack by a kill, until pressed"]
    assert findings.figures["copies of a thread's heading left on Slack, for good"]
