// bd_core with a 128-bit generator and fewer cycles. Commands, packets and errors are the same; a
// seed has 256 bits, and a beat has one word or two, the earlier in the lower half.
//
// Beats are gathered into pairs of rows. scheduler.sv says how the transforms overlap the packets,
// and tuned_engine.sv where each polynomial is kept.
module tuned_core
  import bd_pkg::*;
  import tuned_pkg::*;
#(
    parameter int          LogN        = 16,  // 6 to 17
    parameter int          Butterflies = 4,  // in each NTT core: 1, 2, 4 or 8
    parameter logic [63:0] Psi         = 64'd56809027156372148,  // a primitive 2N-th root of unity
    parameter int          PortBits    = 128  // 64, or 128 with 4 butterflies or more
) (
    input  logic                clk_i,
    input  logic                rst_ni,  // synchronous; the core must be seeded again after it

    input  logic                cmd_valid_i,
    output logic                cmd_ready_o,
    input  logic [         1:0] cmd_op_i,
    input  logic [         5:0] cmd_shift_i,  // log2 of Delta
    input  long_seed_t          cmd_seed_i,

    input  logic                s_axis_tvalid_i,
    output logic                s_axis_tready_o,
    input  logic [PortBits-1:0] s_axis_tdata_i,
    input  logic                s_axis_tlast_i,

    output logic                m_axis_tvalid_o,
    input  logic                m_axis_tready_i,
    output logic [PortBits-1:0] m_axis_tdata_o,
    output logic                m_axis_tlast_o,

    output phase_e              phase_o,
    output error_t              error_o  // holds until the next command; if set, discard the output
);
  localparam int Words = PortBits / 64;
  localparam int LogLanes = $clog2(Butterflies);
  localparam int PairWords = 2 * Butterflies;
  localparam int Beats = PairWords / Words;
  localparam int IndexBits = LogN - $clog2(Words);
  localparam int LogWindow = 6;  // covers the longest pipeline, so the ports run at full rate
  // Beats wait this long, to complete their pair just when its step needs it.
  localparam int BeatDelay = ScheduleLatency + FactorDelay - 1 - ScaleUpLatency;
  localparam coeff_t InverseOfN = Q - (Q >> LogN);

  if (LogN < 6 || LogN > 17 || Butterflies > 8 || 2 ** LogLanes != Butterflies) begin : g_bad_size
    $error("LogN must be 6 to 17, and Butterflies 1, 2, 4 or 8");
  end
  if (PortBits != 64 && PortBits != 128) begin : g_bad_port
    $error("PortBits must be 64 or 128");
  end
  if (constant_square(CoeffBits'(Psi), LogN) != Q - 1) begin : g_bad_root
    $error("Psi is not a primitive 2N-th root of unity modulo q0");
  end
  if ((ResultDelay - FactorDelay) % Beats != 0) begin : g_bad_latency
    $error("a load's early write must fall in the slot of its own step");
  end

  logic [5:0] shift;
  logic [IndexBits-1:0] issue_index, retire_index;
  logic issue, retire, ready, may_take, loaded, transformed, out_of_range;
  logic seed_noise, noise_valid, seed_pk1, pk1_valid, pk1_ready;

  // The controller counts beats where bd_core's counts words.
  controller #(.LogN(IndexBits), .LogWindow(LogWindow)) u_controller (
      .clk_i, .rst_ni, .cmd_valid_i, .cmd_ready_o, .cmd_op_i, .cmd_shift_i,
      .in_valid_i(s_axis_tvalid_i && may_take), .in_ready_o(ready), .in_last_i(s_axis_tlast_i),
      .seed_noise_o(seed_noise), .noise_valid_i(noise_valid), .seed_pk1_o(seed_pk1),
      .pk1_valid_i(pk1_valid), .pk1_ready_o(pk1_ready), .phase_o, .shift_o(shift), .issue_o(issue),
      .issue_index_o(issue_index), .retire_i(retire), .retire_index_o(retire_index),
      .transform_done_i(transformed), .out_of_range_i(out_of_range), .error_o);

  assign s_axis_tready_o = ready && may_take;

  logic port_step, transform_step;
  logic [$clog2(LogN)-1:0] log_distance;
  logic [LogN-LogLanes-2:0] step;

  scheduler #(.LogN(LogN), .LogLanes(LogLanes), .LogBeats($clog2(Beats))) u_scheduler (
      .clk_i, .rst_ni, .phase_i(phase_o), .beat_index_i(issue_index), .may_take_o(may_take),
      .beat_i(issue), .loaded_o(loaded), .transformed_o(transformed), .port_step_o(port_step),
      .transform_step_o(transform_step), .log_distance_o(log_distance), .step_o(step));

  logic arrived, lifted, message_in, message_out, emitting;
  noise_t [Words-1:0] e0, e1, v;
  coeff_t [Words-1:0] pk1;

  assign message_in = phase_o == LoadMessage;
  assign message_out = phase_o == EmitMessage;
  assign emitting = phase_o == EmitC0 || phase_o == EmitC1 || message_out;

  valid_line #(.Cycles(BeatDelay)) u_arrived (.clk_i, .rst_ni, .valid_i(issue), .valid_o(arrived));
  valid_line #(.Cycles(ScaleUpLatency)) u_lifted (
      .clk_i, .rst_ni, .valid_i(arrived), .valid_o(lifted));

  tuned_randomness #(.Words(Words)) u_randomness (
      .clk_i, .rst_ni, .seed_i(cmd_seed_i), .seed_noise_i(seed_noise), .noise_valid_o(noise_valid),
      .draw_noise_i(arrived && message_in), .e0_o(e0), .e1_o(e1), .v_o(v), .seed_pk1_i(seed_pk1),
      .pk1_valid_o(pk1_valid), .pk1_ready_i(pk1_ready), .pk1_o(pk1));

  coeff_t [2:0][Words-1:0] beat;
  coeff_t [2:0][PairWords-1:0] gathered_q;
  coeff_t [PairWords-1:0] result, scattered_q;
  logic [Beats-1:0] left_q;
  logic [Words-1:0] refused, queue_valid;
  logic result_valid, message_valid;

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < 3; i++) begin
      if (lifted) gathered_q[i] <= {beat[i], gathered_q[i][PairWords-1:Words]};
    end
    scattered_q <= result_valid ? result
        : {result[PairWords-1-:Words], scattered_q[PairWords-1:Words]};
    left_q <= !rst_ni ? '0 : result_valid ? '1 : left_q >> 1;
  end

  tuned_engine #(.LogN(LogN), .LogLanes(LogLanes), .Psi(CoeffBits'(Psi))) u_engine (
      .clk_i, .rst_ni, .phase_i(phase_o), .port_step_i(port_step),
      .transform_step_i(transform_step), .log_distance_i(log_distance), .step_i(step),
      .gathered_i(gathered_q), .result_valid_o(result_valid), .result_o(result));

  valid_line #(.Cycles(ScaleDownLatency)) u_message_valid (
      .clk_i, .rst_ni, .valid_i(left_q[0] && message_out), .valid_o(message_valid));

  for (genvar i = 0; i < Words; i++) begin : g_word
    logic [63:0] source, word, message, queue_word;
    logic too_large;
    noise_t e1_q, v_q;
    coeff_t scaled, unscaled, e1_lifted_q, v_lifted_q;

    assign source = phase_o == EmitC1 ? 64'(pk1[i]) : message_out ? 64'(InverseOfN)
        : s_axis_tdata_i[64*i+:64];

    delay_line #(.Width(64), .Cycles(BeatDelay)) u_word (.clk_i, .data_i(source), .data_o(word));
    delay_line #(.Width(CoeffBits), .Cycles(ScaleUpLatency)) u_unscaled (
        .clk_i, .data_i(word[0+:CoeffBits]), .data_o(unscaled));

    assign refused[i] = message_in ? too_large
        : |word[63:CoeffBits] || at_least_q(word[0+:CoeffBits]);

    scaler u_scaler (
        .clk_i, .shift_i(shift), .message_i(word), .too_large_o(too_large), .e0_i(e0[i]),
        .scaled_o(scaled), .coeff_i(scattered_q[i]), .message_o(message));

    always_ff @(posedge clk_i) begin
      e1_q        <= e1[i];
      v_q         <= v[i];
      e1_lifted_q <= add_q_once((CoeffBits + 1)'(e1_q));
      v_lifted_q  <= add_q_once((CoeffBits + 1)'(v_q));
    end

    assign beat[0][i] = message_in ? scaled : unscaled;
    assign beat[1][i] = message_in ? v_lifted_q : unscaled;
    assign beat[2][i] = e1_lifted_q;

    output_queue #(.LogDepth(LogWindow)) u_queue (
        .clk_i, .rst_ni, .push_i(message_out ? message_valid : left_q[0]),
        .data_i(message_out ? message : 64'(scattered_q[i])), .valid_o(queue_valid[i]),
        .ready_i(m_axis_tready_i), .data_o(queue_word));

    // An idle port must not show an earlier decryption that is still in the queue's memory.
    assign m_axis_tdata_o[64*i+:64] = queue_valid[i] ? queue_word : '0;
  end

  assign out_of_range = arrived && |refused;
  assign m_axis_tvalid_o = &queue_valid;
  assign m_axis_tlast_o = &retire_index;
  // A load's last beat, which ends the phase, retires only when the steps behind it have.
  assign retire = emitting ? m_axis_tvalid_o && m_axis_tready_i
      : (lifted && !(&retire_index)) || loaded;
endmodule
