"""The papers that every account sees: adding, merging and reviewing them."""
