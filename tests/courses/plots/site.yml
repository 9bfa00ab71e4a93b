title: Plots
