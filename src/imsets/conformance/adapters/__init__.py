"""Built-in adapters. Only the worker imports one, in the environment that has its library."""
