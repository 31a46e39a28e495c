def test_airtimes_are_exact_and_frames_follow_aloha(experiment):
    _, output = experiment("lpwan")
    assert "holds    18 of 18 LoRa airtimes are exact" in output
    assert "holds    without capture" in output
    assert "holds    with the draft's fragments" in output


def test_slower_transfers_would_be_a_miss(experiment, misprint):
    misprint("elapsed_mean_s", 2, induced_down_loss_pct="0")
    status, output = experiment("lpwan")
    assert status == 1
    assert "MISSED   the Sigfox times" in output
