// Three memories and their NTT cores, which carry out the scheduler's steps.
//
// A forward butterfly gives a + b w, so cores 0 and 1 also do a port's z + y x, a row each.
//
//   phase        memory 0         memory 1   memory 2    x
//   LoadMessage  <- Delta m + e0  <- v       <- e1
//   EmitC0       z                y                      pk0
//   EmitC1                        y          z           pk1
//   LoadKey                       <- sk
//   LoadC0       <- c0
//   LoadC1       z                y          <- z + y x  c1
//   EmitMessage                   y, odd     y, even     1/N
//
// In LoadC1, core 2 does the inverse's first stages, and leaves each odd row in memory 1, at the
// even row's place. From then on both have the same twiddles, so cores 1 and 2 share the work.
module tuned_engine
  import bd_pkg::*;
  import tuned_pkg::*;
#(
    parameter  int     LogN      = 16,
    parameter  int     LogLanes  = 2,
    parameter  coeff_t Psi       = 60'd1,
    localparam int     Lanes     = 2 ** LogLanes,
    localparam int     RowBits   = LogN - LogLanes,
    localparam int     StageBits = $clog2(LogN)
) (
    input  logic                        clk_i,
    input  logic                        rst_ni,
    input  phase_e                      phase_i,

    input  logic                        port_step_i,
    input  logic                        transform_step_i,
    input  logic   [StageBits-1:0]      log_distance_i,
    input  logic   [RowBits-2:0]        step_i,

    // FactorDelay cycles after a port's step: what a load stores in each memory; x is the first.
    input  coeff_t [2:0][2*Lanes-1:0]   gathered_i,
    output logic                        result_valid_o,  // after ResultDelay cycles, if it emits
    output coeff_t [2*Lanes-1:0]        result_o
);
  localparam int ReadDelay = OperandDelay - PairReadLatency;

  logic storing, emitting, inverse, narrow;

  assign storing = phase_i == LoadMessage || phase_i == LoadKey || phase_i == LoadC0;
  assign emitting = phase_i == EmitC0 || phase_i == EmitC1 || phase_i == EmitMessage;
  assign inverse = phase_i == LoadC1 || phase_i == Intt;
  assign narrow = emitting || phase_i == LoadC1;

  // The two rows differ in one bit; the step supplies the others.
  logic [RowBits-1:0] step_q, partner_bit_q, below, lower;
  logic [1:0][RowBits-1:0] read_rows, store_rows, result_rows;

  assign below = partner_bit_q - 1'b1;
  assign lower = ((step_q & ~below) << 1) | (step_q & below);

  always_ff @(posedge clk_i) begin
    step_q        <= RowBits'(step_i);
    partner_bit_q <= log_distance_i <= StageBits'(LogLanes) ? 1
        : RowBits'(LogN'(1) << log_distance_i >> LogLanes);
  end

  delay_line #(.Width(2 * RowBits), .Cycles(ReadDelay - 1)) u_read_rows (
      .clk_i, .data_i({lower | partner_bit_q, lower}), .data_o(read_rows));
  delay_line #(.Width(2 * RowBits), .Cycles(FactorDelay - ReadDelay)) u_store_rows (
      .clk_i, .data_i(read_rows), .data_o(store_rows));
  delay_line #(.Width(2 * RowBits), .Cycles(ResultDelay - FactorDelay)) u_result_rows (
      .clk_i, .data_i(store_rows), .data_o(result_rows));

  logic port_operands, port_factors, port_result, transform_result, store;

  valid_line #(.Cycles(OperandDelay)) u_port_operands (
      .clk_i, .rst_ni, .valid_i(port_step_i), .valid_o(port_operands));
  valid_line #(.Cycles(FactorDelay - OperandDelay)) u_port_factors (
      .clk_i, .rst_ni, .valid_i(port_operands), .valid_o(port_factors));
  valid_line #(.Cycles(ResultDelay - FactorDelay)) u_port_result (
      .clk_i, .rst_ni, .valid_i(port_factors && !storing), .valid_o(port_result));
  valid_line #(.Cycles(ResultDelay)) u_transform_result (
      .clk_i, .rst_ni, .valid_i(transform_step_i), .valid_o(transform_result));

  assign store = port_factors && storing;
  assign result_valid_o = port_result && emitting;

  coeff_t [Lanes-1:0] twiddles;

  twiddle_generator #(.LogN(LogN), .LogLanes(LogLanes), .Psi(Psi)) u_twiddles (
      .clk_i, .inverse_i(inverse), .log_distance_i, .step_i, .twiddles_o(twiddles));

  coeff_t [1:0][Lanes-1:0] stored[3], transformed[3], computed[3], x, y, z;
  logic [2:0] write;

  assign x = gathered_i[0];
  assign y = phase_i == EmitMessage ? {stored[1][0], stored[2][0]} : stored[1];
  assign z = phase_i == EmitMessage ? '0 : phase_i == EmitC1 ? stored[2] : stored[0];

  // A narrow forward step ends with a shuffle, which puts each butterfly's sum at an even place.
  for (genvar i = 0; i < 2 * Lanes; i++) begin : g_result
    localparam int Place = 2 * (i % Lanes);

    assign result_o[i] = transformed[i/Lanes][Place/Lanes][Place%Lanes];
  end

  assign computed[0] = transformed[0];
  assign computed[1][0] = phase_i == LoadC1 ? transformed[2][1] : transformed[1][0];
  assign computed[1][1] = transformed[1][1];
  assign computed[2] = port_result ? result_o : transformed[2];

  assign write[0] = (store && phase_i != LoadKey) || (transform_result && !inverse);
  assign write[1] = (store && phase_i != LoadC0) || transform_result;
  assign write[2] = (store && phase_i == LoadMessage) || transform_result
      || (port_result && phase_i == LoadC1);

  for (genvar i = 0; i < 3; i++) begin : g_polynomial
    localparam bit Multiplies = i < 2;

    pair_memory #(.LogN(LogN), .LogLanes(LogLanes)) u_memory (
        .clk_i, .read_rows_i(read_rows), .pair_o(stored[i]), .write_i(write[i]),
        .write_rows_i(store ? store_rows : result_rows), .from_port_i(store),
        .gathered_i(gathered_i[i]), .computed_i(computed[i]));

    ntt_core #(.Lanes(Lanes)) u_core (
        .clk_i, .inverse_i(Multiplies ? phase_i == Intt : inverse), .narrow_i(narrow),
        .pair_i(Multiplies && port_operands ? {y[i%2], z[i%2]} : stored[i]),
        .twiddles_i(Multiplies && port_factors ? x[i%2] : twiddles), .pair_o(transformed[i]));
  end
endmodule
