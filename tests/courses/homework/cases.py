CASES = [([9, 1, 2], 2), ([1, 2, 4, 9], 3)]  # SECRET-cases
