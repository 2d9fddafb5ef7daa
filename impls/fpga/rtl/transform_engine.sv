// MEM1 to MEM3 of Figure 9, each with its NTT core, driven in step by one twiddle generator.
// The forward transform changes all three memories; the inverse changes only the first, and leaves
// the division by N to the caller.
module transform_engine
  import bd_pkg::*;
#(
    parameter int     LogN     = 16,
    parameter int     LogLanes = 2,
    parameter coeff_t Psi      = 60'd1
) (
    input  logic              clk_i,
    input  logic              rst_ni,
    input  logic              run_i,  // held until done_o; the word ports work while it is low
    input  logic              inverse_i,
    output logic              done_o,

    input  logic   [LogN-1:0] read_index_i,
    output coeff_t [     2:0] words_o,
    input  logic   [     2:0] write_i,
    input  logic   [LogN-1:0] write_index_i,
    input  coeff_t [     2:0] words_i
);
  localparam int Lanes = 2 ** LogLanes;
  localparam int RowBits = LogN - LogLanes;

  logic [$clog2(LogN)-1:0] log_distance;
  logic [RowBits-2:0] step;
  logic [1:0][RowBits-1:0] read_rows, write_rows;
  logic narrow, write_pair;
  coeff_t [Lanes-1:0] twiddles;

  ntt_sequencer #(.LogN(LogN), .LogLanes(LogLanes)) u_sequencer (
      .clk_i, .rst_ni, .run_i, .inverse_i, .done_o, .log_distance_o(log_distance), .step_o(step),
      .narrow_o(narrow), .read_rows_o(read_rows), .write_o(write_pair), .write_rows_o(write_rows));

  twiddle_generator #(.LogN(LogN), .LogLanes(LogLanes), .Psi(Psi)) u_twiddles (
      .clk_i, .inverse_i, .log_distance_i(log_distance), .step_i(step), .twiddles_o(twiddles));

  for (genvar i = 0; i < 3; i++) begin : g_polynomial
    coeff_t [2*Lanes-1:0] stored, transformed;

    poly_memory #(.LogN(LogN), .LogLanes(LogLanes)) u_memory (
        .clk_i, .transform_i(run_i), .read_rows_i(read_rows), .pair_o(stored),
        .write_pair_i(write_pair && (i == 0 || !inverse_i)), .write_rows_i(write_rows),
        .pair_i(transformed), .read_index_i, .word_o(words_o[i]), .write_word_i(write_i[i]),
        .write_index_i, .word_i(words_i[i]));

    ntt_core #(.Lanes(Lanes)) u_core (
        .clk_i, .inverse_i, .narrow_i(narrow), .pair_i(stored), .twiddles_i(twiddles),
        .pair_o(transformed));
  end
endmodule
