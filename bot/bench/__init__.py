"""`fieldpost bench`: speed and memory, each as a ratio within one run."""
