// Delays a valid flag by two cycles or more. Reset empties it, which abandons the data in flight.
module valid_line #(
    parameter int Cycles = 2
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic valid_i,
    output logic valid_o
);
  logic [Cycles-1:0] stage_q;

  always_ff @(posedge clk_i) stage_q <= rst_ni ? {stage_q[Cycles-2:0], valid_i} : '0;

  assign valid_o = stage_q[Cycles-1];
endmodule
