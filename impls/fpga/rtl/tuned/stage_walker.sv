// Walks the stages that no packet hides, a step a cycle: distances N/4 down to 2 Lanes, or for the
// inverse 2 Lanes up to N/2. The pipeline drains between stages.
//
// The inverse takes only the even rows, since a second core does the odd ones beside them.
module stage_walker
  import tuned_pkg::*;
#(
    parameter  int LogN       = 16,
    parameter  int LogLanes   = 2,
    parameter  int FirstStage = LogN - 2,  // log2 of the forward transform's first distance here
    localparam int StageBits  = $clog2(LogN)
) (
    input  logic                     clk_i,
    input  logic                     rst_ni,
    input  logic                     run_i,  // held until done_o
    input  logic                     inverse_i,
    output logic                     done_o,
    output logic                     valid_o,
    output logic [    StageBits-1:0] log_distance_o,
    output logic [LogN-LogLanes-2:0] step_o
);
  localparam int StepBits = LogN - LogLanes - 1;
  localparam logic [StageBits-1:0] Nearest = StageBits'(LogLanes + 1);
  localparam logic [StageBits-1:0] Farthest = StageBits'(LogN - 1);

  logic started_q, last_step, last_stage, stage_done;

  assign last_step = &(step_o | StepBits'(inverse_i));
  assign last_stage = log_distance_o == (inverse_i ? Farthest : Nearest);
  assign done_o = stage_done && last_stage;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || !run_i) begin
      started_q <= 1'b0;
      valid_o   <= 1'b0;
      step_o    <= '0;
    end else if (!started_q) begin
      started_q      <= 1'b1;
      valid_o        <= 1'b1;
      log_distance_o <= inverse_i ? Nearest : StageBits'(FirstStage);
    end else if (valid_o) begin
      valid_o <= !last_step;
      step_o  <= (step_o | StepBits'(inverse_i)) + 1'b1;
    end else if (stage_done && !last_stage) begin
      valid_o        <= 1'b1;
      log_distance_o <= inverse_i ? log_distance_o + 1'b1 : log_distance_o - 1'b1;
    end
  end

  valid_line #(.Cycles(ResultDelay + 1)) u_stage_done (
      .clk_i, .rst_ni, .valid_i(valid_o && last_step), .valid_o(stage_done));
endmodule
