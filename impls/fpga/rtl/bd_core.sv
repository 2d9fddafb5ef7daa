// The Boosted-Deflation client of Figure 9: Algorithms 4 and 5 modulo q0 = 2^60 - 2^18 + 1.
//
//   command    cmd_seed_i     words in                 words out
//   OpSeed     secret seed
//   OpEncrypt  seed of pk1    m, pk0                   c0 (while pk0 goes in), c1
//   OpDecrypt                 sk, c0, c1               m
//
// Each polynomial is one packet of N words. Keys and ciphertexts are in the NTT domain, in
// bit-reversed order; m is two's complement. Multiplication happens as words stream past, so only
// the transforms take time of their own:
//
//   phase        memory 0         memory 1   memory 2   multiply_add
//   LoadMessage  <- Delta m + e0  <- v       <- e1
//   EmitC0       z                y                     x = pk0
//   EmitC1                        y          z          x = pk1
//   LoadKey                       <- sk
//   LoadC0                                   <- c0
//   LoadC1       <- result        y          z          x = c1
//   EmitMessage  y                                      x = 1/N
module bd_core
  import bd_pkg::*;
#(
    parameter int          LogN        = 16,  // 6 to 17
    parameter int          Butterflies = 4,  // in each NTT core: 1, 2, 4 or 8
    parameter logic [63:0] Psi         = 64'd56809027156372148  // a primitive 2N-th root of unity
) (
    input  logic        clk_i,
    input  logic        rst_ni,  // synchronous; the core must be seeded again after it

    input  logic        cmd_valid_i,
    output logic        cmd_ready_o,
    input  logic [ 1:0] cmd_op_i,
    input  logic [ 5:0] cmd_shift_i,  // log2 of Delta
    input  seed_t       cmd_seed_i,

    input  logic        s_axis_tvalid_i,
    output logic        s_axis_tready_o,
    input  logic [63:0] s_axis_tdata_i,
    input  logic        s_axis_tlast_i,

    output logic        m_axis_tvalid_o,
    input  logic        m_axis_tready_i,
    output logic [63:0] m_axis_tdata_o,
    output logic        m_axis_tlast_o,

    output phase_e      phase_o,
    output error_t      error_o  // holds until the next command; if set, discard the words out
);
  localparam int LogLanes = $clog2(Butterflies);
  localparam int LogWindow = 5;  // covers the longest pipeline, so the ports run at full rate
  localparam int ResultLatency = WordReadLatency + 1 + MulLatency + AddLatency;
  localparam coeff_t InverseOfN = Q - (Q >> LogN);

  if (LogN < 6 || LogN > 17 || Butterflies > 8 || 2 ** LogLanes != Butterflies) begin : g_bad_size
    $error("LogN must be 6 to 17, and Butterflies 1, 2, 4 or 8");
  end
  if (constant_square(CoeffBits'(Psi), LogN) != Q - 1) begin : g_bad_root
    $error("Psi is not a primitive 2N-th root of unity modulo q0");
  end

  logic [5:0] shift;
  logic [LogN-1:0] issue_index, retire_index;
  logic issue, retire, transform_done, out_of_range;
  logic seed_noise, noise_valid, seed_pk1, pk1_valid, pk1_ready;

  controller #(.LogN(LogN), .LogWindow(LogWindow)) u_controller (
      .clk_i, .rst_ni, .cmd_valid_i, .cmd_ready_o, .cmd_op_i, .cmd_shift_i,
      .in_valid_i(s_axis_tvalid_i), .in_ready_o(s_axis_tready_o), .in_last_i(s_axis_tlast_i),
      .seed_noise_o(seed_noise), .noise_valid_i(noise_valid), .seed_pk1_o(seed_pk1),
      .pk1_valid_i(pk1_valid), .pk1_ready_o(pk1_ready), .phase_o, .shift_o(shift), .issue_o(issue),
      .issue_index_o(issue_index), .retire_i(retire), .retire_index_o(retire_index),
      .transform_done_i(transform_done), .out_of_range_i(out_of_range), .error_o);

  // The word issued in the previous cycle.
  logic issued_q, too_large;
  logic [63:0] word_q;
  coeff_t pk1;

  always_ff @(posedge clk_i) begin
    issued_q <= rst_ni && issue;
    case (phase_o)
      EmitC1:      word_q <= 64'(pk1);
      EmitMessage: word_q <= 64'(InverseOfN);
      default:     word_q <= s_axis_tdata_i;
    endcase
  end

  assign out_of_range = issued_q && (phase_o == LoadMessage ? too_large
      : |word_q[63:CoeffBits] || at_least_q(word_q[0+:CoeffBits]));

  noise_t e0, e1, v, e1_q, v_q;
  coeff_t scaled, e1_lifted_q, v_lifted_q, result;
  logic [63:0] message;

  randomness u_randomness (
      .clk_i, .rst_ni, .seed_i(cmd_seed_i), .seed_noise_i(seed_noise), .noise_valid_o(noise_valid),
      .draw_noise_i(issued_q && phase_o == LoadMessage), .e0_o(e0), .e1_o(e1), .v_o(v),
      .seed_pk1_i(seed_pk1), .pk1_valid_o(pk1_valid), .pk1_ready_i(pk1_ready), .pk1_o(pk1));

  scaler u_scaler (
      .clk_i, .shift_i(shift), .message_i(word_q), .too_large_o(too_large), .e0_i(e0),
      .scaled_o(scaled), .coeff_i(result), .message_o(message));

  always_ff @(posedge clk_i) begin
    e1_q        <= e1;
    v_q         <= v;
    e1_lifted_q <= add_q_once((CoeffBits + 1)'(e1_q));
    v_lifted_q  <= add_q_once((CoeffBits + 1)'(v_q));
  end

  coeff_t [2:0] stored, to_store;
  coeff_t x, x_q, y_q, z_q;

  delay_line #(.Width(CoeffBits), .Cycles(WordReadLatency - 1)) u_meet_memories (
      .clk_i, .data_i(word_q[0+:CoeffBits]), .data_o(x));

  always_ff @(posedge clk_i) begin
    x_q <= x;
    y_q <= phase_o == EmitMessage ? stored[0] : stored[1];
    z_q <= phase_o == EmitMessage ? '0 : phase_o == EmitC0 ? stored[0] : stored[2];
  end

  multiply_add u_multiply_add (.clk_i, .x_i(x_q), .y_i(y_q), .z_i(z_q), .result_o(result));

  // A phase's valid flags never enter a line that it does not wait for, so none outlives it.
  logic loading, load_valid, result_valid, message_valid, push;
  logic [2:0] write;

  assign loading = phase_o == LoadMessage || phase_o == LoadKey || phase_o == LoadC0;

  valid_line #(.Cycles(ScaleUpLatency)) u_load_valid (
      .clk_i, .rst_ni, .valid_i(issued_q && loading), .valid_o(load_valid));
  valid_line #(.Cycles(ResultLatency - 1)) u_result_valid (
      .clk_i, .rst_ni, .valid_i(issued_q && !loading), .valid_o(result_valid));
  valid_line #(.Cycles(ScaleDownLatency)) u_message_valid (
      .clk_i, .rst_ni, .valid_i(result_valid && phase_o == EmitMessage), .valid_o(message_valid));

  assign write[0] = (load_valid && phase_o == LoadMessage) || (result_valid && phase_o == LoadC1);
  assign write[1] = load_valid && phase_o != LoadC0;
  assign write[2] = load_valid && phase_o != LoadKey;
  assign to_store = phase_o == LoadMessage ? {e1_lifted_q, v_lifted_q, scaled} : {x_q, x_q, result};
  assign push = message_valid || (result_valid && (phase_o == EmitC0 || phase_o == EmitC1));
  assign retire = |write || (m_axis_tvalid_o && m_axis_tready_i);
  assign m_axis_tlast_o = &retire_index;

  transform_engine #(.LogN(LogN), .LogLanes(LogLanes), .Psi(CoeffBits'(Psi))) u_engine (
      .clk_i, .rst_ni, .run_i(phase_o == Ntt || phase_o == Intt), .inverse_i(phase_o == Intt),
      .done_o(transform_done), .read_index_i(issue_index), .words_o(stored), .write_i(write),
      .write_index_i(retire_index), .words_i(to_store));

  logic queue_valid;
  logic [63:0] queue_word;

  output_queue #(.LogDepth(LogWindow)) u_queue (
      .clk_i, .rst_ni, .push_i(push), .data_i(phase_o == EmitMessage ? message : 64'(result)),
      .valid_o(queue_valid), .ready_i(m_axis_tready_i), .data_o(queue_word));

  // An idle port must not show an earlier decryption that is still in the queue's memory.
  assign m_axis_tvalid_o = queue_valid;
  assign m_axis_tdata_o  = queue_valid ? queue_word : '0;
endmodule
