"""South's share of the points between equal players. Written by `python -m benchmarks.edges`."""

SOUTH_SCORES: dict[str, float] = {
    "kalah": 0.66,
    "kalah:seeds=3": 0.46,
    "kalah:seeds=5": 0.64,
    "kalah:seeds=6": 0.51,
    "kalah:empty-capture": 0.63,
    "kalah:seeds=3,empty-capture": 0.47,
    "kalah:seeds=5,empty-capture": 0.64,
    "kalah:seeds=6,empty-capture": 0.49,
    "kihin": 0.53,
    "intermedium": 0.52,
    "intermedium:published": 0.47,
    "oware": 0.45,
    "oware:any-repetition": 0.42,
    "kalah fair": 0.49,
}
