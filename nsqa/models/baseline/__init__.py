"""Any three-class NLI model, run as it is, so that a user can put it beside ours."""
