// Uniform values modulo q0, two from each block of a keystream. A block is left out whole if either
// of its values is q0 or more, so that the rest stay in step with the beats. Its output is public.
module block_sampler
  import bd_pkg::*;
#(
    parameter int Words = 2  // a beat: 1 or 2
) (
    input  logic               clk_i,
    input  logic               clear_i,
    input  logic               random_valid_i,
    output logic               random_taken_o,
    input  coeff_t [      1:0] random_i,
    output logic               sample_valid_o,
    input  logic               sample_ready_i,
    output coeff_t [Words-1:0] sample_o
);
  logic rejected, second_q, block_ends;

  assign rejected = at_least_q(random_i[0]) || at_least_q(random_i[1]);
  assign block_ends = Words == 2 || second_q;
  assign sample_valid_o = random_valid_i && !rejected;
  assign random_taken_o = random_valid_i && (rejected || (sample_ready_i && block_ends));
  assign sample_o = (Words * CoeffBits)'({random_i[1], random_i[second_q]});

  always_ff @(posedge clk_i) begin
    if (clear_i) second_q <= 1'b0;
    else if (sample_valid_o && sample_ready_i) second_q <= !block_ends;
  end
endmodule
