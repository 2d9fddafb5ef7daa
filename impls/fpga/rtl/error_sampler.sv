// A centred binomial sample of 21 coin pairs (standard deviation 3.24), after NoiseLatency cycles.
module error_sampler
  import bd_pkg::*;
(
    input  logic        clk_i,
    input  logic [41:0] random_i,
    output noise_t      sample_o
);
  logic [4:0] heads_q, tails_q;

  always_ff @(posedge clk_i) begin
    heads_q  <= 5'($countones(random_i[20:0]));
    tails_q  <= 5'($countones(random_i[41:21]));
    sample_o <= {1'b0, heads_q} - {1'b0, tails_q};
  end
endmodule
