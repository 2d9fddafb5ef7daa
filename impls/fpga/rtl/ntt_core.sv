// One NTT core (Figure 15): butterfly i always joins words i and i + Lanes of a pair of rows.
//
// Once the butterflies' distance is Lanes or less (narrow_i), a group lies inside one pair. Each
// such forward stage ends with a perfect shuffle, which brings the next stage's partners into
// position; after the last of them the words are back in order. The inverse undoes a shuffle before
// each stage. This takes one two-way multiplexer on each side in place of a crossbar.
module ntt_core
  import bd_pkg::*;
#(
    parameter int Lanes = 4
) (
    input  logic                 clk_i,
    input  logic                 inverse_i,
    input  logic                 narrow_i,
    input  coeff_t [2*Lanes-1:0] pair_i,
    input  coeff_t [  Lanes-1:0] twiddles_i,  // CoreTwiddleLag cycles after pair_i
    output coeff_t [2*Lanes-1:0] pair_o       // CoreLatency cycles after pair_i
);
  logic inverse_q, shuffle_q, unshuffle_q;
  coeff_t [Lanes-1:0] a_q, b_q;
  coeff_t [2*Lanes-1:0] straight, shuffled;

  always_ff @(posedge clk_i) begin
    inverse_q   <= inverse_i;
    shuffle_q   <= narrow_i && !inverse_i;
    unshuffle_q <= narrow_i && inverse_i;
    pair_o      <= shuffle_q ? shuffled : straight;
  end

  for (genvar i = 0; i < Lanes; i++) begin : g_lane
    coeff_t a, b;

    always_ff @(posedge clk_i) begin
      a_q[i] <= unshuffle_q ? pair_i[2*i] : pair_i[i];
      b_q[i] <= unshuffle_q ? pair_i[2*i+1] : pair_i[i+Lanes];
    end

    butterfly u_butterfly (
        .clk_i, .inverse_i(inverse_q), .a_i(a_q[i]), .b_i(b_q[i]), .twiddle_i(twiddles_i[i]),
        .a_o(a), .b_o(b));

    assign straight[i] = a;
    assign straight[i+Lanes] = b;
    assign shuffled[2*i] = a;
    assign shuffled[2*i+1] = b;
  end
endmodule
