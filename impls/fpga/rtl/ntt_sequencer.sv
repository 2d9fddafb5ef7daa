// Walks the stages of Algorithm 3, or of its inverse, one pair of rows a cycle. The pipeline drains
// between stages, so no stage reads a row that is still being written and the modes hold still.
module ntt_sequencer
  import bd_pkg::*;
#(
    parameter  int LogN     = 16,
    parameter  int LogLanes = 2,
    localparam int RowBits  = LogN - LogLanes
) (
    input  logic                    clk_i,
    input  logic                    rst_ni,
    input  logic                    run_i,           // held until done_o
    input  logic                    inverse_i,
    output logic                    done_o,
    output logic [$clog2(LogN)-1:0] log_distance_o,
    output logic [     RowBits-2:0] step_o,
    output logic                    narrow_o,
    output logic [1:0][RowBits-1:0] read_rows_o,
    output logic                    write_o,
    output logic [1:0][RowBits-1:0] write_rows_o
);
  localparam int StageBits = $clog2(LogN);
  // Rows are read late, to meet their twiddles.
  localparam int ReadDelay = TwiddleLatency - CoreTwiddleLag - PairReadLatency;
  localparam int WriteDelay = ReadDelay + PairReadLatency + CoreLatency;

  logic started_q, stepping_q, stage_done, last_stage;
  logic [RowBits-1:0] partner_bit_q, lower;

  assign last_stage = log_distance_o == (inverse_i ? StageBits'(LogN - 1) : '0);
  assign done_o = stage_done && last_stage;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || !run_i) begin
      started_q  <= 1'b0;
      stepping_q <= 1'b0;
      step_o     <= '0;
    end else if (!started_q) begin
      started_q      <= 1'b1;
      stepping_q     <= 1'b1;
      log_distance_o <= inverse_i ? '0 : StageBits'(LogN - 1);
    end else if (stepping_q) begin
      stepping_q <= !(&step_o);
      step_o     <= step_o + 1'b1;
    end else if (stage_done && !last_stage) begin
      stepping_q     <= 1'b1;
      log_distance_o <= inverse_i ? log_distance_o + 1'b1 : log_distance_o - 1'b1;
    end
  end

  // The two rows differ in one bit; the step supplies the others.
  logic [RowBits-1:0] step_q, below;
  logic [LogN-1:0] distance;

  assign distance = LogN'(1) << log_distance_o;
  assign below = partner_bit_q - 1'b1;
  assign lower = ((step_q & ~below) << 1) | (step_q & below);

  always_ff @(posedge clk_i) begin
    step_q        <= RowBits'(step_o);
    narrow_o      <= log_distance_o <= StageBits'(LogLanes);
    partner_bit_q <= log_distance_o <= StageBits'(LogLanes) ? 1 : RowBits'(distance >> LogLanes);
  end

  delay_line #(.Width(2 * RowBits), .Cycles(ReadDelay - 1)) u_read_rows (
      .clk_i, .data_i({lower | partner_bit_q, lower}), .data_o(read_rows_o));
  delay_line #(.Width(2 * RowBits), .Cycles(WriteDelay - ReadDelay)) u_write_rows (
      .clk_i, .data_i(read_rows_o), .data_o(write_rows_o));
  valid_line #(.Cycles(WriteDelay)) u_write (
      .clk_i, .rst_ni, .valid_i(stepping_q), .valid_o(write_o));
  valid_line #(.Cycles(WriteDelay)) u_stage_done (
      .clk_i, .rst_ni, .valid_i(stepping_q && &step_o), .valid_o(stage_done));
endmodule
