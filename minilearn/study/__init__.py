"""What a comparison means: whether a difference flatters, what it cannot show, when it arises."""
