"""Public sets of questions and claims, read in the layouts that their authors publish."""
