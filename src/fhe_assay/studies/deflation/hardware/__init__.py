"""The FPGA core and the microcontrollers: a software model, and their rows of the tables."""
