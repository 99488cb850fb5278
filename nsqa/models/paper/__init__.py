"""The systems of Kang, Khot, Sabharwal and Clark (2018): decomposable attention, and NSnet over it."""
