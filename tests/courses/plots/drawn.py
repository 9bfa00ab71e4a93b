import matplotlib.pyplot as plt
import numpy as np


def waves():
    figure, axes = plt.subplots(figsize=(6, 3))
    x = np.linspace(0, 6, 50)
    axes.plot(x, np.sin(x), label="sine")
    axes.scatter([1, 2], [0.25, -0.5])
    axes.set(title="A wave", xlabel="time")
    axes.legend()
    return figure
