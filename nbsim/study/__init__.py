"""Many runs: sweeps, statistics, stored results, capacity and advice."""
