"""Measures the bridge's speed as ratios, each pair side by side. See docs/performance.md."""

from environment import enter

if __name__ == "__main__":
    enter(dev=True)

    from tests.harness.bench import main

    main()
