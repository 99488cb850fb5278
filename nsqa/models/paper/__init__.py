"""The systems of Kang, Khot, Sabharwal and Clark (2018): decomposable attention, and NSnet over it.

They depart from the paper's appendix in these ways:

- The appendix has GloVe for up to 30,000 words. Here it is spaCy's frozen table, pruned to 20,000 rows, with
  a random sign vector to keep words apart. The matchers use en_core_web_lg.
- It trains with Adam at 0.05, for up to 25 epochs. Here AdamW trains the base model for 4 epochs at 5e-4,
  NSnet's layers for one at 0.05, and both for one at 3e-4.
- The attention starts as a word matcher, and training mirrors random axes of the word vectors. The appendix
  states neither, and both help the model to generalise.
- It cuts premises at 40 words, and sub-facts at 25. Here longer ones are read in pieces.
- It encodes facts. Here they reach NSnet only as similarities.
- It uses ClausIE and the Aristo Tuple KB. Here they are our decomposer, which splits far less, and the
  science base.
"""
