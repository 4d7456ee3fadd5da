"""Where at the table a starting hand is worth playing."""

# The least exact equity against one random hand, from the best position down.
THRESHOLDS = {"any": 0.63, "middle": 0.60, "late": 0.57}
NEVER = "never"


def position_for(heads_up_equity: float) -> str:
    return next((name for name, least in THRESHOLDS.items() if heads_up_equity >= least), NEVER)
