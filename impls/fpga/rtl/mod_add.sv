// (a + b) mod q0, or (a - b) mod q0, after AddLatency cycles.
module mod_add
  import bd_pkg::*;
#(
    parameter bit Subtract = 1'b0
) (
    input  logic   clk_i,
    input  coeff_t a_i,
    input  coeff_t b_i,
    output coeff_t result_o
);
  logic [CoeffBits:0] raw_q;

  always_ff @(posedge clk_i) begin
    raw_q    <= Subtract ? {1'b0, a_i} - {1'b0, b_i} : {1'b0, a_i} + {1'b0, b_i};
    result_o <= Subtract ? add_q_once(raw_q) : subtract_q_once(raw_q);
  end
endmodule
