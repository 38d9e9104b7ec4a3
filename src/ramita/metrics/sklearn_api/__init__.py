"""The functions named after scikit-learn's, with its signatures and its results."""
