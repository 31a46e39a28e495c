from nbsim.study.explain.choice import follow
from tests.simulation.runs import plan_of


def story_of(device="median", **sections):
    return follow(plan_of(**sections), 0, device)
