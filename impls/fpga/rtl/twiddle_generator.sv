// Makes each lane's twiddle on the fly, TwiddleLatency cycles after the step that needs it.
//
// Algorithm 3 reads g[m + i], which is Psi to the power of m + i with its bits reversed. Here that
// power is the product of two small tables' entries, one for each half of the exponent. Lanes differ
// only in the exponent's upper half. With no running product, the multiplier's latency costs nothing.
module twiddle_generator
  import bd_pkg::*;
#(
    parameter int     LogN     = 16,
    parameter int     LogLanes = 2,
    parameter coeff_t Psi      = 60'd1
) (
    input  logic                       clk_i,
    input  logic                       inverse_i,
    input  logic   [ $clog2(LogN)-1:0] log_distance_i,
    input  logic   [LogN-LogLanes-2:0] step_i,
    output coeff_t [2**LogLanes-1:0]   twiddles_o
);
  // The shared table is the larger, so that only it takes block RAM, the scarcest resource.
  localparam int LowBits = LogN / 2 + 1 < LogN - LogLanes ? LogN / 2 + 1 : LogN - LogLanes;
  localparam int HighBits = LogN + 1 - LowBits;  // exponents run to 2N, for the inverse

  logic [LogN-1:0] group_q;  // m + i, for lane 0
  logic [LogN-1:0] lane_mask_q;  // in a narrow stage, the lane's low bits choose the group
  coeff_t low_power;

  always_ff @(posedge clk_i) begin
    group_q     <= (LogN'({1'b1, step_i}) << LogLanes) >> log_distance_i;
    lane_mask_q <= LogN'(2 ** LogLanes - 1) >> log_distance_i;
  end

  for (genvar lane = 0; lane < 2 ** LogLanes; lane++) begin : g_lane
    logic [LogN-1:0] group;
    logic [LogN:0] reversed, exponent;
    logic [HighBits-1:0] high_q;
    coeff_t high_power;

    assign group = group_q | (LogN'(lane) & lane_mask_q);
    assign reversed[LogN] = 1'b0;
    for (genvar i = 0; i < LogN; i++) begin : g_bit
      assign reversed[i] = group[LogN-1-i];
    end
    assign exponent = inverse_i ? -reversed : reversed;

    always_ff @(posedge clk_i) high_q <= HighBits'(exponent >> LowBits);

    if (lane == 0) begin : g_shared
      logic [LowBits-1:0] low_q;

      always_ff @(posedge clk_i) low_q <= exponent[0+:LowBits];

      power_rom #(.AddressBits(LowBits), .Base(Psi)) u_low (
          .clk_i, .exponent_i(low_q), .power_o(low_power));
    end

    power_rom #(.AddressBits(HighBits), .Base(constant_square(Psi, LowBits))) u_high (
        .clk_i, .exponent_i(high_q), .power_o(high_power));
    mod_mul u_mul (.clk_i, .a_i(low_power), .b_i(high_power), .product_o(twiddles_o[lane]));
  end
endmodule
