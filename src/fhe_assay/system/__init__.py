"""The ground: errors, atomic files, processes and their lifetime, and the machine."""
