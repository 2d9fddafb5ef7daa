// One polynomial, in rows of 2^LogLanes consecutive coefficients and two banks of such rows.
//
// A row's bank is the parity of its number. The two rows of a butterfly step differ in exactly one
// bit, so they never share a bank, and a pair is read and another written in every cycle.
// While transform_i is low, the ports carry single words instead.
module poly_memory
  import bd_pkg::*;
#(
    parameter  int LogN     = 16,
    parameter  int LogLanes = 2,
    localparam int Lanes    = 2 ** LogLanes,
    localparam int RowBits  = LogN - LogLanes
) (
    input  logic                      clk_i,
    input  logic                      transform_i,

    input  logic   [1:0][RowBits-1:0] read_rows_i,
    output coeff_t [2*Lanes-1:0]      pair_o,  // after PairReadLatency cycles
    input  logic                      write_pair_i,
    input  logic   [1:0][RowBits-1:0] write_rows_i,
    input  coeff_t [2*Lanes-1:0]      pair_i,

    input  logic   [LogN-1:0]         read_index_i,
    output coeff_t                    word_o,  // after WordReadLatency cycles
    input  logic                      write_word_i,
    input  logic   [LogN-1:0]         write_index_i,
    input  coeff_t                    word_i
);
  localparam int PairBits = LogLanes + 1;

  logic [1:0][RowBits-1:0] read_rows, write_rows;
  logic read_swap, write_swap, read_swap_late;
  logic [PairBits-1:0] read_lane;
  coeff_t [2*Lanes-1:0] banked;

  assign read_rows  = transform_i ? read_rows_i : {2{read_index_i[LogN-1:LogLanes]}};
  assign write_rows = transform_i ? write_rows_i : {2{write_index_i[LogN-1:LogLanes]}};
  assign read_swap  = ^read_rows[0];
  assign write_swap = ^write_rows[0];

  for (genvar bank = 0; bank < 2; bank++) begin : g_bank
    logic [RowBits-2:0] read_address_q, write_address_q;

    always_ff @(posedge clk_i) begin
      read_address_q  <= (RowBits - 1)'((read_swap ? read_rows[1-bank] : read_rows[bank]) >> 1);
      write_address_q <= (RowBits - 1)'((write_swap ? write_rows[1-bank] : write_rows[bank]) >> 1);
    end

    for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
      localparam int Own = bank * Lanes + lane;
      localparam int Other = Own ^ Lanes;
      logic holds_word, write_q;
      coeff_t data_q;

      assign holds_word = write_swap == 1'(bank) && (write_index_i & LogN'(Lanes - 1)) == lane;

      always_ff @(posedge clk_i) begin
        write_q     <= write_pair_i || (write_word_i && holds_word);
        data_q      <= !transform_i ? word_i : write_swap ? pair_i[Other] : pair_i[Own];
        pair_o[Own] <= read_swap_late ? banked[Other] : banked[Own];
      end

      ram #(.AddressBits(RowBits - 1), .Width(CoeffBits)) u_ram (
          .clk_i, .write_i(write_q), .write_address_i(write_address_q), .data_i(data_q),
          .read_address_i(read_address_q), .data_o(banked[Own]));
    end
  end

  delay_line #(.Width(1), .Cycles(PairReadLatency - 1)) u_read_swap (
      .clk_i, .data_i(read_swap), .data_o(read_swap_late));
  delay_line #(.Width(PairBits), .Cycles(PairReadLatency)) u_read_lane (
      .clk_i, .data_i(read_index_i[0+:PairBits]), .data_o(read_lane));

  coeff_t word;

  always_comb begin
    word = pair_o[0];
    for (int lane = 1; lane < Lanes; lane++) begin
      if ((read_lane & PairBits'(Lanes - 1)) == PairBits'(lane)) word = pair_o[lane];
    end
  end

  always_ff @(posedge clk_i) word_o <= word;
endmodule
