def halve(x):
    return 1 / x
