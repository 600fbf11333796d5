"""Certificates: building, saving and explaining them."""
