"""One file an idea. A panel turns an analysis into blocks: its words, its table and its picture."""
