// Chooses each cycle's step: a pair of rows that goes through the cores, for a transform or a port.
//
// A port moves a pair in 2^LogBeats cycles and needs the memories in one of them. The other slots
// do stages of the transform. A pair passes along a line of taps, Gap cycles apart, and each tap
// issues one step for it. Gap is odd, so no two taps ever want the same slot.
//
//   phase        what enters the line          what its taps do
//   LoadMessage  each pair that has come in    the first stage, once the second half arrives
//   EmitC0       all pairs, ahead of the port  the last stages, which stay inside a pair
//   LoadC1       each pair that has come in    the inverse's first stages, which do too
module scheduler
  import bd_pkg::*;
  import tuned_pkg::*;
#(
    parameter  int LogN      = 16,
    parameter  int LogLanes  = 2,
    parameter  int LogBeats  = 2,  // of a pair
    localparam int StageBits = $clog2(LogN),
    localparam int StepBits  = LogN - LogLanes - 1
) (
    input  logic                         clk_i,
    input  logic                         rst_ni,
    input  phase_e                       phase_i,

    input  logic [StepBits+LogBeats-1:0] beat_index_i,
    output logic                         may_take_o,   // the input port may take that beat now
    input  logic                         beat_i,       // it is taken, or made without the port
    output logic                         loaded_o,     // a load's last step has been written
    output logic                         transformed_o,

    output logic                         port_step_o,  // ScheduleLatency after a pair's last beat
    output logic                         transform_step_o,
    output logic [        StageBits-1:0] log_distance_o,
    output logic [         StepBits-1:0] step_o
);
  localparam int Taps = LogLanes + 1;
  // A step may read what an earlier one wrote from this many cycles after it.
  localparam int Gap = (PairReadLatency + CoreLatency + 1) | 1;
  // The first stage takes two steps for each pair of the second half, and so two taps.
  localparam bit HidesFirstStage = Taps >= 2;

  if (Taps >= 2 ** LogBeats) begin : g_too_few_slots
    $error("the port is too wide for so few butterflies");
  end

  logic [LogBeats-1:0] slot_q;
  logic [StepBits-1:0] port_pair_q, lead_pair_q;
  logic last_beat, overlapping, loading, port_q, lead_q, all_led_q, ahead_q, settled;

  assign last_beat = &beat_index_i[0+:LogBeats];
  assign overlapping = phase_i == LoadMessage || phase_i == EmitC0 || phase_i == LoadC1;
  assign loading = phase_i == LoadMessage || phase_i == LoadKey || phase_i == LoadC0
      || phase_i == LoadC1;
  // Once behind the taps, the port cannot catch up with them: they never stall.
  assign may_take_o = !last_beat || !overlapping || (&slot_q && (ahead_q || phase_i != EmitC0));

  always_ff @(posedge clk_i) begin
    slot_q      <= overlapping ? slot_q + 1'b1 : '0;
    port_q      <= rst_ni && beat_i && last_beat;
    port_pair_q <= beat_index_i[LogBeats+:StepBits];

    if (!rst_ni || phase_i != EmitC0) begin
      {lead_q, all_led_q, ahead_q} <= '0;
      lead_pair_q                  <= '0;
    end else begin
      lead_q <= &slot_q && !all_led_q;
      if (lead_q) {all_led_q, lead_pair_q} <= {1'b0, lead_pair_q} + 1'b1;
      if (settled) ahead_q <= 1'b1;
    end
  end

  logic [Taps:0] at_tap;
  logic [Taps:0][StepBits-1:0] pair;
  logic last_settled;

  assign at_tap[0] = lead_q || (port_q && loading);
  assign pair[0] = loading ? port_pair_q : lead_pair_q;

  for (genvar k = 0; k < Taps; k++) begin : g_tap
    valid_line #(.Cycles(Gap)) u_valid (
        .clk_i, .rst_ni, .valid_i(at_tap[k]), .valid_o(at_tap[k+1]));
    delay_line #(.Width(StepBits), .Cycles(Gap)) u_pair (
        .clk_i, .data_i(pair[k]), .data_o(pair[k+1]));
  end

  valid_line #(.Cycles(ResultDelay + 1)) u_settled (
      .clk_i, .rst_ni, .valid_i(at_tap[Taps]), .valid_o(settled));
  delay_line #(.Width(1), .Cycles(ResultDelay + 1)) u_last (
      .clk_i, .data_i(&pair[Taps]), .data_o(last_settled));

  assign loaded_o = loading && settled && last_settled;

  logic walking;
  logic [StageBits-1:0] walked_distance;
  logic [StepBits-1:0] walked_step;

  stage_walker #(
      .LogN(LogN), .LogLanes(LogLanes), .FirstStage(HidesFirstStage ? LogN - 2 : LogN - 1)
  ) u_walker (
      .clk_i, .rst_ni, .run_i(phase_i == Ntt || phase_i == Intt), .inverse_i(phase_i == Intt),
      .done_o(transformed_o), .valid_o(walking), .log_distance_o(walked_distance),
      .step_o(walked_step));

  always_ff @(posedge clk_i) begin
    port_step_o      <= port_q;
    transform_step_o <= walking;
    log_distance_o   <= walking ? walked_distance : '0;
    step_o           <= walking ? walked_step : port_pair_q;

    for (int k = 0; k < Taps; k++) begin
      if (at_tap[k+1] && (phase_i == EmitC0 || phase_i == LoadC1)) begin
        transform_step_o <= 1'b1;
        log_distance_o   <= phase_i == LoadC1 ? StageBits'(k) : StageBits'(LogLanes - k);
        step_o           <= pair[k+1];
      end else if (at_tap[k+1] && phase_i == LoadMessage && HidesFirstStage && k < 2) begin
        transform_step_o <= pair[k+1][StepBits-1];
        log_distance_o   <= StageBits'(LogN - 1);
        step_o           <= {pair[k+1][StepBits-2:0], k == 1};
      end
    end

    if (!rst_ni) {port_step_o, transform_step_o} <= '0;
  end
endmodule
