// The first 2^AddressBits powers of Base, read in one cycle.
module power_rom
  import bd_pkg::*;
#(
    parameter int     AddressBits = 8,
    parameter coeff_t Base        = 60'd1
) (
    input  logic                   clk_i,
    input  logic [AddressBits-1:0] exponent_i,
    output coeff_t                 power_o
);
  localparam int Entries = 1 << AddressBits;

  function automatic logic [Entries*CoeffBits-1:0] all_powers(coeff_t base);
    coeff_t power;
    power = 60'd1;
    for (int i = 0; i < Entries; i++) begin
      all_powers[i*CoeffBits+:CoeffBits] = power;
      power = constant_mul(power, base);
    end
  endfunction

  localparam logic [Entries*CoeffBits-1:0] Powers = all_powers(Base);

  logic [CoeffBits-1:0] rom[Entries];

  initial for (int i = 0; i < Entries; i++) rom[i] = Powers[i*CoeffBits+:CoeffBits];

  always_ff @(posedge clk_i) power_o <= rom[exponent_i];
endmodule
