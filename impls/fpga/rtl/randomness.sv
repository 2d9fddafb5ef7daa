// The paper's PRNG block: secret noise from one Trivium, and pk1 from another with a public seed.
// The noise stream runs on from one encryption to the next, so no two share randomness.
module randomness
  import bd_pkg::*;
(
    input  logic   clk_i,
    input  logic   rst_ni,
    input  seed_t  seed_i,

    input  logic   seed_noise_i,
    output logic   noise_valid_o,
    input  logic   draw_noise_i,
    output noise_t e0_o,  // all three NoiseLatency cycles after draw_noise_i
    output noise_t e1_o,
    output noise_t v_o,

    input  logic   seed_pk1_i,
    output logic   pk1_valid_o,
    input  logic   pk1_ready_i,
    output coeff_t pk1_o
);
  logic [127:0] secret;
  coeff_t public_word;
  logic [3:0] unused_public_bits;
  logic public_valid, public_ready;

  trivium #(.Words(2)) u_secret (
      .clk_i, .rst_ni, .load_i(seed_noise_i), .seed_i, .valid_o(noise_valid_o),
      .advance_i(draw_noise_i), .stream_o(secret));
  error_sampler u_e0 (.clk_i, .random_i(secret[41:0]), .sample_o(e0_o));
  error_sampler u_e1 (.clk_i, .random_i(secret[83:42]), .sample_o(e1_o));
  ternary_sampler u_v (.clk_i, .random_i(secret[127:84]), .sample_o(v_o));

  trivium #(.Words(1)) u_public (
      .clk_i, .rst_ni, .load_i(seed_pk1_i), .seed_i, .valid_o(public_valid),
      .advance_i(public_valid && public_ready), .stream_o({unused_public_bits, public_word}));
  uniform_sampler u_pk1 (
      .clk_i, .clear_i(!rst_ni || seed_pk1_i), .random_valid_i(public_valid),
      .random_ready_o(public_ready), .random_i(public_word), .sample_valid_o(pk1_valid_o),
      .sample_ready_i(pk1_ready_i), .sample_o(pk1_o));
endmodule
