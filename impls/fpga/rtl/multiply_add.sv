// The coefficient-wise (x * y + z) mod q0, after MulLatency + AddLatency cycles.
module multiply_add
  import bd_pkg::*;
(
    input  logic   clk_i,
    input  coeff_t x_i,
    input  coeff_t y_i,
    input  coeff_t z_i,
    output coeff_t result_o
);
  coeff_t product, z_late;

  mod_mul u_mul (.clk_i, .a_i(x_i), .b_i(y_i), .product_o(product));
  delay_line #(.Width(CoeffBits), .Cycles(MulLatency)) u_wait (
      .clk_i, .data_i(z_i), .data_o(z_late));
  mod_add u_add (.clk_i, .a_i(product), .b_i(z_late), .result_o);
endmodule
