"""The transports stay true to the recorded runs of the real stacks.

After a change to the cell, record them again: python experiments/real_stacks.py --help
"""


def test_the_model_meets_its_targets(experiment):
    status, printed = experiment("real_stacks")
    assert (status, printed.count("holds")) == (0, 3), printed


def test_a_kernel_that_is_a_fifth_slower_would_miss_them(experiment, misprint):
    misprint("time_s", 1.2, stack="linux")
    status, printed = experiment("real_stacks")
    assert (status, printed.count("MISSED")) == (1, 2), printed
