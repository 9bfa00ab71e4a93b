language: Français
theorem: Théorème
