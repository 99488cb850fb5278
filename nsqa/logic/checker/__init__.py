"""The proof checker. It loads no model, and trusts nothing that the prover says."""
