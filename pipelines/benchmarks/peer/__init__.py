"""What a user would write in place of nsqa. It imports nothing of nsqa, whose start-up it must not pay."""
