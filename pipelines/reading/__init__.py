"""What the reading of passages is trained and calibrated on."""
