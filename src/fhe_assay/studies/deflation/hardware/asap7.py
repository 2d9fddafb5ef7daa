"""The standard-cell library of the ASIC row, where the user names none."""

DATASET = "asap7"
# What the timer puts in a flip-flop's place: a small inverter for its output, and the capacitance
# of the data pin of DFFHQx4, the one that Yosys chooses.
TIMING = {"driving_cell": "INVx1_ASAP7_75t_R", "load_femtofarads": 0.56}
