"""The test bench of the sentence encoders."""
