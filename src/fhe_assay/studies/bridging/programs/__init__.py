"""The six benchmarks of §4.3, each written as a user would write a program."""
