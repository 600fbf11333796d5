"""Questions about all finite distributions, which the cone alone cannot settle."""
