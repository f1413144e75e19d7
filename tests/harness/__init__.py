"""A headless stand-in for Foundry and the module, for the soak, the benchmarks and the tests."""
