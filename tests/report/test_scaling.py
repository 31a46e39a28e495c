"""A sweep at the limit is reported in minutes only if no step compares all points with all."""

import cProfile

import nbsim


def calls(points, folder):
    losses_db = [120 + step / 10 for step in range(points)]
    scenario = {"sizes": "recorded", "handshake.flights_bytes": [9, 9], "limits.deadline_s": 1}
    scenario |= {"sweep.devices.coupling_loss_db": losses_db, "report.figures": []}
    with cProfile.Profile() as profile:
        nbsim.run(scenario, out=folder / str(points), jobs=1)
    own = (each for each in profile.getstats() if nbsim.__path__[0] + "/" in repr(each.code))
    return {each.code: each.callcount for each in own}


def test_the_work_grows_with_the_points_and_not_with_their_square(tmp_path):
    few, many = calls(10, tmp_path), calls(50, tmp_path)
    assert len(few) > 100
    assert [code for code, count in few.items() if many.get(code, 0) > 12 * count > 500] == []
