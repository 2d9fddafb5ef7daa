// A memory with one write port and one registered read port. The core never uses a word that it
// reads in the cycle of writing it.
module ram #(
    parameter int AddressBits = 13,
    parameter int Width       = 60
) (
    input  logic                   clk_i,
    input  logic                   write_i,
    input  logic [AddressBits-1:0] write_address_i,
    input  logic [      Width-1:0] data_i,
    input  logic [AddressBits-1:0] read_address_i,
    output logic [      Width-1:0] data_o
);
  // A deep block RAM is full only at multiples of nine bits. Keeping the remainder apart, in narrow
  // half blocks, stores 8192 words of 60 bits in 13.5 blocks where one array would take 14.
  localparam int Remainder = AddressBits >= 13 ? Width % 9 : 0;

  (* no_rw_check *) logic [Width-1:Remainder] words[2**AddressBits];

  always_ff @(posedge clk_i) begin
    if (write_i) words[write_address_i] <= data_i[Width-1:Remainder];
    data_o[Width-1:Remainder] <= words[read_address_i];
  end

  if (Remainder > 0) begin : g_remainder
    (* no_rw_check *) logic [Remainder-1:0] rest[2**AddressBits];

    always_ff @(posedge clk_i) begin
      if (write_i) rest[write_address_i] <= data_i[Remainder-1:0];
      data_o[Remainder-1:0] <= rest[read_address_i];
    end
  end
endmodule
