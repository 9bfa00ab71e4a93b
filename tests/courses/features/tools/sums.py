from pathlib import Path


def total():
    return sum(map(int, Path("heights.csv").read_text().split()))
