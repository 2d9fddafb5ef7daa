// -1, 0 or 1 by the third of the 44-bit range that random_i falls in, after NoiseLatency cycles.
// Each is within 2^-44 of equally likely, and nothing is rejected, so the timing reveals nothing.
module ternary_sampler
  import bd_pkg::*;
(
    input  logic        clk_i,
    input  logic [43:0] random_i,
    output noise_t      sample_o
);
  logic lowest_q, highest_q;

  always_ff @(posedge clk_i) begin
    lowest_q  <= random_i <= 44'h555_5555_5555;
    highest_q <= random_i > 44'hAAA_AAAA_AAAA;
    sample_o  <= {{5{lowest_q}}, lowest_q || highest_q};
  end
endmodule
