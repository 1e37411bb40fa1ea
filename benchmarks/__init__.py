"""Speed and memory, each beside its baseline in the same run. See docs/performance.md."""
