// Secret noise from one Kreyvium, and pk1 from another with a public seed, Words coefficients a
// cycle. The noise stream runs on from one encryption to the next, so no two share randomness.
module tuned_randomness
  import bd_pkg::*;
  import tuned_pkg::*;
#(
    parameter int Words = 2
) (
    input  logic               clk_i,
    input  logic               rst_ni,
    input  long_seed_t         seed_i,

    input  logic               seed_noise_i,
    output logic               noise_valid_o,
    input  logic               draw_noise_i,
    output noise_t [Words-1:0] e0_o,  // all three NoiseLatency cycles after draw_noise_i
    output noise_t [Words-1:0] e1_o,
    output noise_t [Words-1:0] v_o,

    input  logic               seed_pk1_i,
    output logic               pk1_valid_o,
    input  logic               pk1_ready_i,
    output coeff_t [Words-1:0] pk1_o
);
  logic [Words-1:0][127:0] secret;
  coeff_t [1:0] candidates;
  logic [1:0][3:0] unused_public_bits;
  logic public_valid, public_taken;

  kreyvium #(.Blocks(Words)) u_secret (
      .clk_i, .rst_ni, .load_i(seed_noise_i), .seed_i, .valid_o(noise_valid_o),
      .advance_i(draw_noise_i), .stream_o(secret));

  for (genvar i = 0; i < Words; i++) begin : g_word
    error_sampler u_e0 (.clk_i, .random_i(secret[i][41:0]), .sample_o(e0_o[i]));
    error_sampler u_e1 (.clk_i, .random_i(secret[i][83:42]), .sample_o(e1_o[i]));
    ternary_sampler u_v (.clk_i, .random_i(secret[i][127:84]), .sample_o(v_o[i]));
  end

  kreyvium #(.Blocks(1)) u_public (
      .clk_i, .rst_ni, .load_i(seed_pk1_i), .seed_i, .valid_o(public_valid),
      .advance_i(public_taken),
      .stream_o({unused_public_bits[1], candidates[1], unused_public_bits[0], candidates[0]}));
  block_sampler #(.Words(Words)) u_pk1 (
      .clk_i, .clear_i(seed_pk1_i), .random_valid_i(public_valid), .random_taken_o(public_taken),
      .random_i(candidates), .sample_valid_o(pk1_valid_o), .sample_ready_i(pk1_ready_i),
      .sample_o(pk1_o));
endmodule
