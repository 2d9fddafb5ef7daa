// What the tuned core adds to bd_pkg.
package tuned_pkg;
  import bd_pkg::*;

  // A Kreyvium IV in the upper half and its 128-bit key in the lower.
  typedef logic [255:0] long_seed_t;

  // Cycles from a step's leaving the scheduler: to the cores' inputs, to their twiddle inputs, and
  // to their outputs.
  localparam int OperandDelay = TwiddleLatency - CoreTwiddleLag;
  localparam int FactorDelay = TwiddleLatency;
  localparam int ResultDelay = OperandDelay + CoreLatency;

  // From the cycle that takes a pair's last beat to its step.
  localparam int ScheduleLatency = 2;
endpackage
