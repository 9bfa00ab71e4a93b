def mean(x):
    return sum(x) / len(x)


def never_called():
    pass
