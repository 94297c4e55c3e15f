"""What the lesson can do without: input checks, scikit-learn's protocol, and dealing folds."""
