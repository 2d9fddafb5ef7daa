// The cores' arithmetic and random parts side by side, for the unit tests.
module parts
  import bd_pkg::*;
  import tuned_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_ni,

    input  coeff_t       a_i,
    input  coeff_t       b_i,
    output coeff_t       sum_o,
    output coeff_t       difference_o,
    output coeff_t       product_o,
    output coeff_t       reduced_o,  // of a_i * 2^60 + b_i

    input  logic         load_i,
    input  seed_t        seed_i,
    output logic         narrow_valid_o,
    output logic [ 63:0] narrow_o,
    output logic         wide_valid_o,
    output logic [127:0] wide_o,

    output noise_t       e0_o,
    output noise_t       e1_o,
    output noise_t       v_o,
    output logic         noise_valid_o,
    output logic         pk1_valid_o,
    output coeff_t       pk1_o,

    output noise_t       ternary_o,  // of a_i
    output logic         uniform_ready_o,
    output logic         uniform_valid_o,
    output coeff_t       uniform_o,  // of a_i

    input  long_seed_t   long_seed_i,
    output logic [  1:0] kreyvium_valid_o,
    output logic [127:0] one_block_o,
    output logic [255:0] two_blocks_o,

    // Of the block a_i, b_i, at one word a beat and at two.
    output logic [  1:0] block_taken_o,
    output logic [  1:0] block_valid_o,
    output coeff_t       block_word_o,
    output coeff_t       block_first_o,
    output coeff_t       block_second_o
);
  mod_add u_add (.clk_i, .a_i, .b_i, .result_o(sum_o));
  mod_add #(.Subtract(1'b1)) u_subtract (.clk_i, .a_i, .b_i, .result_o(difference_o));
  mod_mul u_mul (.clk_i, .a_i, .b_i, .product_o);
  mod_reduce u_reduce (.clk_i, .value_i({a_i, b_i}), .result_o(reduced_o));

  trivium #(.Words(1)) u_narrow (
      .clk_i, .rst_ni, .load_i, .seed_i, .valid_o(narrow_valid_o), .advance_i(narrow_valid_o),
      .stream_o(narrow_o));
  trivium #(.Words(2)) u_wide (
      .clk_i, .rst_ni, .load_i, .seed_i, .valid_o(wide_valid_o), .advance_i(wide_valid_o),
      .stream_o(wide_o));

  randomness u_randomness (
      .clk_i, .rst_ni, .seed_i, .seed_noise_i(load_i), .noise_valid_o, .draw_noise_i(noise_valid_o),
      .e0_o, .e1_o, .v_o, .seed_pk1_i(load_i), .pk1_valid_o, .pk1_ready_i(1'b1), .pk1_o);

  ternary_sampler u_ternary (.clk_i, .random_i(a_i[43:0]), .sample_o(ternary_o));
  uniform_sampler u_uniform (
      .clk_i, .clear_i(!rst_ni), .random_valid_i(1'b1), .random_ready_o(uniform_ready_o),
      .random_i(a_i), .sample_valid_o(uniform_valid_o), .sample_ready_i(1'b1),
      .sample_o(uniform_o));

  kreyvium #(.Blocks(1)) u_one_block (
      .clk_i, .rst_ni, .load_i, .seed_i(long_seed_i), .valid_o(kreyvium_valid_o[0]),
      .advance_i(kreyvium_valid_o[0]), .stream_o(one_block_o));
  kreyvium #(.Blocks(2)) u_two_blocks (
      .clk_i, .rst_ni, .load_i, .seed_i(long_seed_i), .valid_o(kreyvium_valid_o[1]),
      .advance_i(kreyvium_valid_o[1]), .stream_o(two_blocks_o));

  block_sampler #(.Words(1)) u_by_word (
      .clk_i, .clear_i(!rst_ni), .random_valid_i(1'b1), .random_taken_o(block_taken_o[0]),
      .random_i({b_i, a_i}), .sample_valid_o(block_valid_o[0]), .sample_ready_i(1'b1),
      .sample_o(block_word_o));
  block_sampler #(.Words(2)) u_by_block (
      .clk_i, .clear_i(!rst_ni), .random_valid_i(1'b1), .random_taken_o(block_taken_o[1]),
      .random_i({b_i, a_i}), .sample_valid_o(block_valid_o[1]), .sample_ready_i(1'b1),
      .sample_o({block_second_o, block_first_o}));
endmodule
