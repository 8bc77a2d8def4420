"""`master`: a search, and the values that it learnt by self-play. The coach uses both."""
