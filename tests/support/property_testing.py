"""The size and the Hypothesis settings of the randomized tests."""

import os

from hypothesis import HealthCheck, settings

# Scales every randomized test. Set `UNNERVED_STEPS=100000` for a long run.
STEP_COUNT = int(os.environ.get("UNNERVED_STEPS", "900"))


def create_settings(**overrides):
    """Return settings that are deterministic, store nothing and do not depend on timing."""
    return settings(
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        **overrides,
    )
