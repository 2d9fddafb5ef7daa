// (a * b) mod q0 after MulLatency cycles, in 12 DSP48 slices.
//
// a is cut into three rows and b into four 17-bit digits. Along a row, each slice adds the upper
// part of its neighbour's sum, so that the slices' own adders do most of the accumulation.
module mod_mul
  import bd_pkg::*;
(
    input  logic   clk_i,
    input  coeff_t a_i,
    input  coeff_t b_i,
    output coeff_t product_o
);
  localparam int Rows = 3;
  localparam int Digits = 4;
  localparam int PartBits = CoeffBits / Rows;
  localparam int DigitBits = 17;
  localparam int RowBits = PartBits + CoeffBits;

  logic [RowBits-1:0] row[Rows];

  for (genvar k = 0; k < Digits; k++) begin : g_digit
    localparam bit Top = k == Digits - 1;
    localparam int Bits = Top ? CoeffBits - k * DigitBits : DigitBits;
    coeff_t a;
    logic [Bits-1:0] digit;

    delay_line #(.Width(CoeffBits + Bits), .Cycles(k + 1)) u_skew (
        .clk_i, .data_i({a_i, b_i[k*DigitBits+:Bits]}), .data_o({a, digit}));

    for (genvar r = 0; r < Rows; r++) begin : g_slice
      logic [PartBits+Bits-1:0] product_q, sum_q;

      always_ff @(posedge clk_i) product_q <= a[r*PartBits+:PartBits] * digit;

      if (k == 0) begin : g_first
        always_ff @(posedge clk_i) sum_q <= product_q;
      end else begin : g_next
        always_ff @(posedge clk_i) begin
          sum_q <= product_q + (PartBits + Bits)'(g_digit[k-1].g_slice[r].sum_q[DigitBits+:PartBits]);
        end
      end

      if (Top) begin : g_top
        assign row[r][RowBits-1:k*DigitBits] = sum_q;
      end else begin : g_settled
        delay_line #(.Width(DigitBits), .Cycles(Digits - 1 - k)) u_deskew (
            .clk_i, .data_i(sum_q[0+:DigitBits]), .data_o(row[r][k*DigitBits+:DigitBits]));
      end
    end
  end

  logic [RowBits+PartBits-1:0] two_rows_q;
  logic [RowBits-1:0] last_row_q;
  logic [2*CoeffBits-1:0] wide_q;

  always_ff @(posedge clk_i) begin
    two_rows_q <= {row[1] + RowBits'(row[0][RowBits-1:PartBits]), row[0][0+:PartBits]};
    last_row_q <= row[2];
    wide_q <= {last_row_q + RowBits'(two_rows_q[2*PartBits+:CoeffBits]), two_rows_q[0+:2*PartBits]};
  end

  mod_reduce u_reduce (.clk_i, .value_i(wide_q), .result_o(product_o));
endmodule
