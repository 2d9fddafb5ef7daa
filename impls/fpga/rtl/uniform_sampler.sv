// Uniform values modulo q0, by rejecting 60-bit words of q0 or more. Its output is public.
module uniform_sampler
  import bd_pkg::*;
(
    input  logic   clk_i,
    input  logic   clear_i,
    input  logic   random_valid_i,
    output logic   random_ready_o,
    input  coeff_t random_i,
    output logic   sample_valid_o,
    input  logic   sample_ready_i,
    output coeff_t sample_o
);
  assign random_ready_o = !sample_valid_o || sample_ready_i;

  always_ff @(posedge clk_i) begin
    if (random_ready_o) sample_o <= random_i;

    if (clear_i) sample_valid_o <= 1'b0;
    else if (random_ready_o) sample_valid_o <= random_valid_i && !at_least_q(random_i);
  end
endmodule
