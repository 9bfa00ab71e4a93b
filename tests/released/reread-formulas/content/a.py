low, high = 1200, 1500
