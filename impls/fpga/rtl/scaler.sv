// Scaling by Delta = 2^shift_i, between two's complement values and coefficients modulo q0.
// shift_i is at most 58 and holds still from a cycle before the first value.
module scaler
  import bd_pkg::*;
(
    input  logic               clk_i,
    input  logic        [ 5:0] shift_i,

    // Delta m + e0, after ScaleUpLatency cycles.
    input  logic        [63:0] message_i,
    output logic               too_large_o,  // at once: Delta m is outside [-2^58, 2^58)
    input  noise_t             e0_i,         // NoiseLatency cycles after message_i
    output coeff_t             scaled_o,

    // The centred coefficient over Delta, halves rounded up, after ScaleDownLatency cycles.
    input  coeff_t             coeff_i,
    output logic signed [63:0] message_o
);
  logic [63:0] sign_bits_q;
  logic [CoeffBits:0] coarse_q, fine_q, noisy_q;

  assign too_large_o = |((message_i ^ {64{message_i[63]}}) & sign_bits_q);

  always_ff @(posedge clk_i) begin
    sign_bits_q <= 64'(signed'(64'hFC00_0000_0000_0000) >>> shift_i);
    coarse_q    <= message_i[CoeffBits:0] << {shift_i[5:2], 2'b00};
    fine_q      <= coarse_q << shift_i[1:0];
    noisy_q     <= fine_q + (CoeffBits + 1)'(e0_i);
    scaled_o    <= add_q_once(noisy_q);
  end

  logic negative_q;
  coeff_t coeff_q;
  logic [CoeffBits:0] half_q, half_less_q_q;
  logic signed [CoeffBits:0] rounded_q;

  always_ff @(posedge clk_i) begin
    half_q        <= ((CoeffBits + 1)'(1) << shift_i) >> 1;
    half_less_q_q <= half_q - {1'b0, Q};
    negative_q    <= coeff_i > Q / 2;
    coeff_q       <= coeff_i;
    rounded_q     <= {1'b0, coeff_q} + (negative_q ? half_less_q_q : half_q);
    message_o     <= 64'(rounded_q) >>> shift_i;
  end
endmodule
