// Reduces any 120-bit value modulo q0 with shifts and additions (the paper's Figure 16).
// Each fold replaces high * 2^60 by high * (2^18 - 1). One adder a stage, five stages.
module mod_reduce
  import bd_pkg::*;
(
    input  logic                   clk_i,
    input  logic [2*CoeffBits-1:0] value_i,
    output coeff_t                 result_o
);
  localparam int FoldedBits = CoeffBits + FoldBits;

  coeff_t high_q, low_q;
  logic signed [CoeffBits:0] difference_q;
  logic [FoldedBits-1:0] folded_q;
  logic [FoldBits-1:0] excess;
  logic [2*FoldBits-1:0] excess_folded_q;
  logic [CoeffBits:0] below_2q_q;

  assign excess = folded_q[CoeffBits+:FoldBits];

  always_ff @(posedge clk_i) begin
    high_q          <= value_i[CoeffBits+:CoeffBits];
    difference_q    <= {1'b0, value_i[0+:CoeffBits]} - {1'b0, value_i[CoeffBits+:CoeffBits]};

    folded_q        <= {high_q, FoldBits'(0)} + FoldedBits'(difference_q);

    low_q           <= folded_q[0+:CoeffBits];
    excess_folded_q <= {excess, FoldBits'(0)} - {FoldBits'(0), excess};

    below_2q_q      <= {1'b0, low_q} + (CoeffBits + 1)'(excess_folded_q);

    result_o        <= subtract_q_once(below_2q_q);
  end
endmodule
