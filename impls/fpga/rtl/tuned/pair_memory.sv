// A poly_memory that is only ever read and written in pairs of rows, from one of two sources.
module pair_memory
  import bd_pkg::*;
#(
    parameter  int LogN     = 16,
    parameter  int LogLanes = 2,
    localparam int Lanes    = 2 ** LogLanes,
    localparam int RowBits  = LogN - LogLanes
) (
    input  logic                      clk_i,
    input  logic   [1:0][RowBits-1:0] read_rows_i,
    output coeff_t [2*Lanes-1:0]      pair_o,  // after PairReadLatency cycles
    input  logic                      write_i,
    input  logic   [1:0][RowBits-1:0] write_rows_i,
    input  logic                      from_port_i,
    input  coeff_t [2*Lanes-1:0]      gathered_i,
    input  coeff_t [2*Lanes-1:0]      computed_i
);
  coeff_t unused_word;

  poly_memory #(.LogN(LogN), .LogLanes(LogLanes)) u_memory (
      .clk_i, .transform_i(1'b1), .read_rows_i, .pair_o, .write_pair_i(write_i), .write_rows_i,
      .pair_i(from_port_i ? gathered_i : computed_i), .read_index_i('0), .word_o(unused_word),
      .write_word_i(1'b0), .write_index_i('0), .word_i('0));
endmodule
