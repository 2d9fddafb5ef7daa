// A unified butterfly (Appendix 7.2), one a cycle:
//   forward, Cooley-Tukey:     (a + b w, a - b w)
//   inverse, Gentleman-Sande:  (a + b, (a - b) w)
// Both use the same adders before and after the multiplier, with the unused operands zeroed, so the
// latency is the same. The twiddle w is due AddLatency cycles after a and b. inverse_i must hold
// still while data is in flight.
module butterfly
  import bd_pkg::*;
(
    input  logic   clk_i,
    input  logic   inverse_i,
    input  coeff_t a_i,
    input  coeff_t b_i,
    input  coeff_t twiddle_i,
    output coeff_t a_o,
    output coeff_t b_o
);
  coeff_t kept, kept_late, factor, product;

  mod_add u_add_before (.clk_i, .a_i, .b_i(inverse_i ? b_i : '0), .result_o(kept));
  mod_add #(.Subtract(1'b1)) u_subtract_before (
      .clk_i, .a_i(b_i), .b_i(inverse_i ? a_i : '0), .result_o(factor));

  mod_mul u_mul (.clk_i, .a_i(factor), .b_i(twiddle_i), .product_o(product));
  delay_line #(.Width(CoeffBits), .Cycles(MulLatency)) u_wait (
      .clk_i, .data_i(kept), .data_o(kept_late));

  mod_add u_add_after (.clk_i, .a_i(kept_late), .b_i(inverse_i ? '0 : product), .result_o(a_o));
  mod_add #(.Subtract(1'b1)) u_subtract_after (
      .clk_i, .a_i(inverse_i ? '0 : kept_late), .b_i(product), .result_o(b_o));
endmodule
